//! Reads the user's style sheets, and makes assets of the files that they name in `url()`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::util::fingerprint::stable_digest;
use crdbook_core::util::paths;
use crdbook_project::source::{WorkTree, folder, read_file};
use percent_encoding::percent_decode;
use regex::bytes::{Captures, Regex};

use super::{ThemeFiles, asset_url};
use crate::view::urls;

/// Sheets that import each other would have no end.
const DEEPEST_IMPORT: usize = 3;

pub struct SheetReader<'a> {
    pub assets: &'a mut ThemeFiles,
    pub work_tree: WorkTree,
    /// The files that the sheets name.
    pub named_files: Vec<PathBuf>,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl SheetReader<'_> {
    /// Returns the sheet with the addresses that its files have in the site.
    pub fn read(&mut self, sheet: &Path, depth: usize) -> Result<Vec<u8>, Diagnostic> {
        static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
            let comment = r"/\*.*?\*/";
            let data = r#""data:[^"]*"|'data:[^']*'"#;
            let address = r#"(url\(\s*["']?|@import\s*["'])([^"'()?#:]+)([?#"')])"#;
            Regex::new(&format!("(?is-u){comment}|{data}|{address}")).expect("a valid pattern")
        });

        let css = read_file(sheet)?;
        let rewritten = ADDRESS.replace_all(&css, |found: &Captures<'_>| {
            let Some(written) = found.get(2) else {
                return found[0].to_vec();
            };
            let path = percent_decode(written.as_bytes()).decode_utf8_lossy();
            match self.address_of(path.trim(), sheet, depth) {
                Ok(Some(address)) => [&found[1], address.as_bytes(), &found[3]].concat(),
                Ok(None) => found[0].to_vec(),
                Err(fault) => {
                    let before = String::from_utf8_lossy(&css[..written.start()]);
                    let warning = fault.into_warning().in_file(folder::display(sheet));
                    self.warnings.push(warning.at(Position::after(&before)));
                    found[0].to_vec()
                }
            }
        });
        Ok(rewritten.into_owned())
    }

    /// Returns `None` for an address that works as it is, from the site's `assets/`.
    fn address_of(
        &mut self,
        path: &str,
        sheet: &Path,
        depth: usize,
    ) -> Result<Option<String>, Diagnostic> {
        let in_site = paths::normalized(&format!("assets/{path}")).unwrap_or_default();
        if path.is_empty() || path.starts_with('/') || self.assets.contains_key(&in_site) {
            return Ok(None);
        }

        let file = folder::parent_of(sheet).join(path);
        if !file.is_file() {
            if in_site.starts_with(urls::GUIDES) {
                return Ok(None);
            }
            return Err(Diagnostic::warning(format!(
                "the project has no file `{path}`"
            )));
        }

        let verdict = self.work_tree.public.check(&file);
        verdict.map_err(|reason| reason.warning(path))?;

        let bytes = if path.ends_with(".css") && depth < DEEPEST_IMPORT {
            self.read(&file, depth + 1)?
        } else {
            read_file(&file)?
        };
        let name = path.rsplit('/').next().unwrap_or(path);
        let asset = format!("assets/{}-{name}", stable_digest(&bytes));
        let url = asset_url(&asset, &bytes);

        self.assets.insert(asset, bytes);
        self.named_files.push(file);
        Ok(Some(
            urls::encode(url.trim_start_matches("assets/")).into_owned(),
        ))
    }
}
