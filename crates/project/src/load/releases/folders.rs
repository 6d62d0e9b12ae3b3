//! Lists the releases of `releases.folders`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Release;
use glob::{MatchOptions, Pattern};

use super::listed::{Listing, Place};
use crate::source::{self, Source, folder};

const WILDCARDS: [char; 3] = ['*', '?', '['];

pub(super) fn add_to(listing: &mut Listing<'_>) -> Result<(), Diagnostic> {
    let config = &listing.project.config;
    let Some(pattern) = &config.releases.folders else {
        return Ok(());
    };

    let paths = matches_of(pattern, &config.folder).map_err(|error| config.place(error))?;
    let mut found = Vec::from_iter(
        paths
            .into_iter()
            .map(|path| (name_of(&path, pattern), path)),
    );
    if found.is_empty() {
        let warning = Diagnostic::warning(format!(
            "nothing matches `{pattern}` under `releases.folders`"
        ));
        listing.warnings.push(config.place(warning));
    }

    // A name such as `main` has no number, and is most likely the newest.
    found.sort_by_cached_key(|(name, _)| {
        let version = Release::version_in(name);
        (version.is_none(), version)
    });
    found.retain(|(name, _)| !listing.has(name));
    for (name, path) in found {
        if listing.offer(&name) {
            listing.add(&name, Place::Found(Source::Path(path)));
        }
    }
    Ok(())
}

/// Lists the folders that match, and the files that may hold CRDs. The pattern starts at `home`.
pub fn matches_of(pattern: &str, home: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let home = Pattern::escape(&home.to_string_lossy());
    let whole = Path::new(&home).join(pattern.trim_end_matches('/'));
    let options = MatchOptions {
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let matches = glob::glob_with(&whole.to_string_lossy(), options).map_err(|error| {
        Diagnostic::error(format!(
            "invalid pattern in `releases.folders`: {}",
            error.msg
        ))
    })?;

    let mut paths = Vec::new();
    for found in matches {
        let path = found.map_err(|error| Diagnostic::io("read", error.path(), error.error()))?;
        if path.is_dir() || folder::has_manifest_extension(&path) || source::is_chart(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Returns the folder in which a new release would appear: `vendor` for `vendor/*/crds`.
pub fn folder_above(pattern: &str, home: &Path) -> PathBuf {
    let fixed_parts = Path::new(pattern).iter().take_while(|part| is_fixed(part));
    Path::new(".")
        .join(home)
        .join(PathBuf::from_iter(fixed_parts))
}

fn is_fixed(part: &OsStr) -> bool {
    !part.to_string_lossy().contains(WILDCARDS)
}

/// The last part of the pattern that has a wildcard names the release: `v1` for `vendor/*/crds`.
fn name_of(path: &Path, pattern: &str) -> String {
    let parts = Path::new(pattern).iter().rev();
    let fixed_parts = parts.take_while(|part| is_fixed(part));
    let named = path.ancestors().nth(fixed_parts.count()).unwrap_or(path);

    if named.is_dir() {
        return named.file_name().unwrap_or_default().display().to_string();
    }
    let stem = named.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_end_matches(".tar").to_owned()
}
