//! A file from another host, as the cache holds it.

use std::fmt;
use std::path::PathBuf;

use crdbook_core::diagnostic::Diagnostic;

use super::{Found, cache, helm, read_file};
use crate::config::{Helm, IfDown};

#[derive(Clone, Debug, Hash)]
pub struct Fetched {
    /// What messages call it.
    name: String,
    pub(super) file: PathBuf,
}

impl Fetched {
    /// Says where the file for `key` is, or will be.
    pub(super) fn file(name: String, key: &str) -> Result<Self, Diagnostic> {
        let file = cache::path("files", key)?;
        Ok(Self { name, file })
    }

    pub(super) fn chart(name: String, key: &str) -> Result<Self, Diagnostic> {
        let file = cache::path("charts", key)?.with_extension("tgz");
        Ok(Self { name, file })
    }

    pub fn is_there(&self) -> bool {
        self.file.is_file()
    }

    /// Fetches it anew, since the host may have changed it.
    pub(super) fn refresh(
        self,
        if_down: IfDown,
        warnings: &mut Vec<Diagnostic>,
        fetch: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let ask = || cache::save(&self.file, &fetch()?);
        let recall = || self.is_there().then_some(());
        cache::ask_or_recall(&self, if_down, warnings, ask, recall)?;
        Ok(self)
    }

    pub(super) fn open(&self, settings: &Helm) -> Result<Found, Diagnostic> {
        if helm::is_chart(&self.file) {
            return helm::render(&self.file, &self.name, settings);
        }
        Ok(Found::whole(self.name.clone(), read_file(&self.file)?))
    }
}

impl fmt::Display for Fetched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
