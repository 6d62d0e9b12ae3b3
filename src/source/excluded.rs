//! The config's `excludeFiles`.

use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::config::Config;
use crate::diagnostic::Diagnostic;

/// A pattern matches at any depth, and one that matches a folder excludes all that it holds.
pub struct Excluded(GlobSet);

impl Excluded {
    pub fn new(config: &Config) -> Result<Self, Diagnostic> {
        let mut set = GlobSetBuilder::new();
        for pattern in &config.exclude_files {
            let anywhere = format!("**/{}", pattern.trim_start_matches("./").trim_matches('/'));
            let glob = GlobBuilder::new(&anywhere).literal_separator(true).build();
            set.add(glob.map_err(invalid_pattern)?);
        }
        set.build().map(Self).map_err(invalid_pattern)
    }

    pub fn covers(&self, path: &Path) -> bool {
        !self.0.is_empty() && path.ancestors().any(|ancestor| self.0.is_match(ancestor))
    }

    /// Whether a pattern matches `path`, which lies in `folder`, or a folder between the two.
    pub fn covers_below(&self, folder: &Path, path: &Path) -> bool {
        let mut parts = path.ancestors().filter(|part| !part.as_os_str().is_empty());
        parts.any(|part| self.0.is_match(folder.join(part)))
    }
}

fn invalid_pattern(error: globset::Error) -> Diagnostic {
    Diagnostic::error(format!("invalid pattern in `excludeFiles`: {error}"))
}
