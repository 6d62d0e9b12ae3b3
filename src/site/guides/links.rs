//! Works out where the links of a guide lead in the site.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::files::{Mention, PageFile};
use crate::diagnostic::Diagnostic;
use crate::model::{Catalog, FieldPath};
use crate::view::urls;
use crate::{lookup, paths};

/// All that a guide can link to.
pub struct LinkTargets<'a> {
    catalog: &'a Catalog,
    /// The path in the site of each file, by its path in the pages folder.
    files: BTreeMap<&'a str, String>,
}

impl<'a> LinkTargets<'a> {
    pub fn new(files: &'a [PageFile<'_>], catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            files: files
                .iter()
                .map(|file| (file.name.as_str(), file.path_in_site()))
                .collect(),
        }
    }

    /// Rewrites a link that stands in `from`, so that it works on that file's page.
    pub fn resolve(&self, link: &str, from: &PageFile<'_>) -> Result<String, Diagnostic> {
        let from_root = match link.strip_prefix("crd:") {
            Some(reference) => {
                self.field_url(&percent_decode_str(reference).decode_utf8_lossy())?
            }
            None if is_relative(link) => self.file_url(link, from)?,
            None => return Ok(link.to_owned()),
        };
        Ok(urls::root_from(&from.path_in_site()) + &from_root)
    }

    /// Reads `[GROUP/]Kind[/VERSION][#FIELD.PATH]`.
    fn field_url(&self, reference: &str) -> Result<String, Diagnostic> {
        let (subject, path) = reference.split_once('#').unwrap_or((reference, ""));
        let Mention { kind, version } = Mention::parse(subject, self.catalog)?;
        let version = lookup::version(kind, version)?;
        lookup::check_field(kind, version, &FieldPath::split(path))?;
        Ok(urls::field(kind, version, path))
    }

    fn file_url(&self, link: &str, from: &PageFile<'_>) -> Result<String, Diagnostic> {
        let (file, query_or_anchor) = split_after_file(link);
        let Some(name) = paths::beside(&from.name, &percent_decode_str(file).decode_utf8_lossy())
        else {
            let message = format!(
                "the link to `{link}` leaves the pages folder, so it may not work in the site"
            );
            return Err(Diagnostic::warning(message).hint("use a full address"));
        };

        let Some(path) = self.files.get(name.as_str()) else {
            let error = Diagnostic::error(format!("the pages folder has no `{name}`"));
            return Err(error.suggest(&name, self.files.keys().copied()));
        };
        Ok(format!("{}{query_or_anchor}", urls::encode(path)))
    }
}

/// Whether a link names a file, and neither starts at a host's root nor has a scheme.
fn is_relative(link: &str) -> bool {
    let (file, _) = split_after_file(link);
    let first_name = file.split('/').next().unwrap_or_default();
    !first_name.is_empty() && !first_name.contains(':')
}

fn split_after_file(link: &str) -> (&str, &str) {
    link.split_at(link.find(['#', '?']).unwrap_or(link.len()))
}
