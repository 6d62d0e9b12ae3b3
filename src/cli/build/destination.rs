//! The folder that `build` writes.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::{Config, DEFAULT_SITE};

use crate::cli::console::Console;
use crate::cli::summary;
use crate::output::{Folder, guard};
use crate::site::Parts;
use crate::theme::Theme;

pub struct Destination {
    pub path: PathBuf,
    /// Whether a flag or the config names it. The default may be another tool's.
    is_named: bool,
}

impl Destination {
    pub fn new(flag: Option<&PathBuf>, config: &Config) -> Self {
        let named = flag.or(config.site.output.as_ref());
        Self {
            path: named.cloned().unwrap_or(config.beside(DEFAULT_SITE)),
            is_named: named.is_some(),
        }
    }

    pub fn open<'a>(
        &self,
        theme: &Theme,
        all_parts: impl IntoIterator<Item = &'a Parts>,
    ) -> Result<Folder, Diagnostic> {
        let mut originals = theme.copied_files.clone();
        originals.extend(all_parts.into_iter().flat_map(Parts::copied_files));
        Folder::for_site(&self.path, &originals)
    }

    /// Moves the files in, and sums up the run. `extent` says what the site holds.
    pub fn commit(&self, folder: Folder, extent: &str, console: &Console) -> Result<()> {
        if !self.is_named && !folder.has_earlier_output() && guard::holds_other_files(&self.path) {
            folder.refuse_conflicts()?;
            return Err(taken_by_another_tool(&self.path).into());
        }

        let written = folder.commit()?;
        console.diagnostics(&summary::spared(&written.spared));
        console.summary(&format!(
            "Built {} ({extent}): {}",
            self.path.display(),
            summary::written(&written)
        ));
        Ok(())
    }
}

fn taken_by_another_tool(default: &Path) -> Diagnostic {
    let message = format!(
        "{} holds files that crdbook did not write",
        default.display()
    );
    Diagnostic::error(message).hint(
        "name the folder for the site with --output or `site.output`; \
         if you name this one, its files are kept",
    )
}
