//! The files that a folder does not yield: those of `excludeFiles`, and those of another channel.

use std::path::Path;

use globset::{Glob, GlobBuilder, GlobMatcher, GlobSet, GlobSetBuilder};

use crate::config::Config;
use crate::diagnostic::Diagnostic;

/// A pattern matches at any depth, and one that matches a folder excludes all that it holds.
pub struct Excluded {
    patterns: GlobSet,
    /// See [`Config::only_files`].
    only_names: Option<GlobMatcher>,
}

impl Excluded {
    pub fn new(config: &Config) -> Result<Self, Diagnostic> {
        let mut set = GlobSetBuilder::new();
        for pattern in &config.exclude_files {
            let anywhere = format!("**/{}", pattern.trim_start_matches("./").trim_matches('/'));
            let glob = GlobBuilder::new(&anywhere).literal_separator(true).build();
            set.add(glob.map_err(invalid_pattern)?);
        }

        let only_names = config.only_files.as_deref().map(Glob::new).transpose();
        let only_names = only_names.map_err(|error| Diagnostic::error(error.to_string()))?;
        Ok(Self {
            patterns: set.build().map_err(invalid_pattern)?,
            only_names: only_names.map(|glob| glob.compile_matcher()),
        })
    }

    pub fn covers(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let has_other_name = self.only_names.iter().any(|glob| !glob.is_match(name));
        let mut ancestors = path.ancestors();
        has_other_name
            || (!self.patterns.is_empty() && ancestors.any(|part| self.patterns.is_match(part)))
    }

    /// Whether a pattern matches `path`, which lies in `folder`, or a folder between the two.
    pub fn covers_below(&self, folder: &Path, path: &Path) -> bool {
        let mut parts = path.ancestors().filter(|part| !part.as_os_str().is_empty());
        parts.any(|part| self.patterns.is_match(folder.join(part)))
    }
}

fn invalid_pattern(error: globset::Error) -> Diagnostic {
    Diagnostic::error(format!("invalid pattern in `excludeFiles`: {error}"))
}
