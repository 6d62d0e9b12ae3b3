//! The files that a folder does not yield: those of `excludeFiles`, and those of another set.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::config::Config;

/// A pattern that matches a folder excludes all that it holds.
pub struct Excluded {
    /// These match at any depth.
    patterns: GlobSet,
    /// See [`crate::config::FilesOfSet`] for these two.
    names_of_set: GlobSet,
    channel_paths: GlobSet,
}

impl Excluded {
    pub fn new(config: &Config) -> Result<Self, Diagnostic> {
        let anywhere = config
            .exclude_files
            .iter()
            .map(|pattern| format!("**/{}", pattern.trim_start_matches("./").trim_matches('/')));
        let of_set = &config.files_of_set;
        Ok(Self {
            patterns: glob_set(anywhere, "excludeFiles")?,
            names_of_set: glob_set(of_set.name_pattern.clone(), "channels")?,
            channel_paths: glob_set(of_set.channel_paths.clone(), "channels")?,
        })
    }

    pub fn covers(&self, path: &Path) -> bool {
        matches_an_ancestor(&self.patterns, path)
    }

    /// Whether a pattern matches `path`, which lies in `folder`, or a folder between the two.
    pub fn covers_below(&self, folder: &Path, path: &Path) -> bool {
        let mut parts = path.ancestors().filter(|part| !part.as_os_str().is_empty());
        parts.any(|part| self.patterns.is_match(folder.join(part)))
    }

    /// `path` starts at the folder of the source.
    pub fn is_of_another_set(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let has_another_name = !self.names_of_set.is_empty() && !self.names_of_set.is_match(name);
        has_another_name || matches_an_ancestor(&self.channel_paths, path)
    }
}

fn matches_an_ancestor(patterns: &GlobSet, path: &Path) -> bool {
    !patterns.is_empty() && path.ancestors().any(|ancestor| patterns.is_match(ancestor))
}

/// `key` is the setting that an error names.
fn glob_set(patterns: impl IntoIterator<Item = String>, key: &str) -> Result<GlobSet, Diagnostic> {
    let invalid = |error| Diagnostic::error(format!("invalid pattern in `{key}`: {error}"));
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
        set.add(glob.map_err(invalid)?);
    }
    set.build().map_err(invalid)
}
