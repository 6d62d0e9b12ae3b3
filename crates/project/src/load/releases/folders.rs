//! Lists the releases of `releases.folders`.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Release;
use glob::{MatchOptions, Pattern, PatternError};

use super::listed::{Listing, Place};
use crate::config::ReleaseSettings;
use crate::source::git::{Repository, Tag, Tree, path_from_root};
use crate::source::{self, Source, folder};

const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

pub(super) fn add_to(listing: &mut Listing<'_>) -> Result<(), Diagnostic> {
    let config = &listing.project.config;
    let Some(pattern) = &config.releases.folders else {
        return Ok(());
    };

    let mut found = named_by(pattern, &config.folder).map_err(|error| config.place(error))?;
    if found.is_empty() {
        let warning = Diagnostic::warning(format!(
            "nothing matches `{pattern}` under `releases.folders`"
        ));
        listing.warnings.push(config.place(warning));
    }

    found.retain(|(name, _)| !listing.has(name));
    for (name, path) in found {
        listing.note_offered(&name);
        if listing.wants(&name) {
            listing.add(&name, Place::Found(Source::Path(path)));
        }
    }
    Ok(())
}

/// Lists the name and the path of each release. The oldest comes first.
pub(crate) fn named_by(pattern: &str, home: &Path) -> Result<Vec<(String, PathBuf)>, Diagnostic> {
    let paths = matches_of(pattern, home)?.into_iter();
    let mut found =
        Vec::from_iter(paths.map(|path| (name_of(&path, path.is_dir(), pattern), path)));
    found.sort_by_cached_key(|(name, _)| age_of(name));
    Ok(found)
}

/// Lists the folders that match, and the files that may hold CRDs. The pattern starts at `home`.
pub fn matches_of(pattern: &str, home: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let home = Pattern::escape(&home.to_string_lossy());
    let whole = Path::new(&home).join(pattern.trim_end_matches('/'));
    let matches = glob::glob_with(&whole.to_string_lossy(), OPTIONS).map_err(invalid)?;

    let mut paths = Vec::new();
    for found in matches {
        let path = found.map_err(|error| Diagnostic::io("read", error.path(), error.error()))?;
        if path.is_dir() || may_hold_crds(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Lists the releases that a commit of the repository at `root` had, as sources. The oldest comes first.
pub(crate) fn at_commit(
    pattern: &str,
    home: &Path,
    root: &Path,
    commit: &Tag,
) -> Result<Vec<(String, Source)>, Diagnostic> {
    let Some(above) = path_from_root(&folder_above(pattern, home), root) else {
        return Ok(Vec::new());
    };
    let below = PathBuf::from_iter(Path::new(pattern).iter().skip_while(|part| is_fixed(part)));
    let whole = Path::new(&Pattern::escape(&above)).join(below);
    let glob = Pattern::new(&folder::display(&whole)).map_err(invalid)?;

    let mut found = BTreeMap::new();
    for file in Repository::around(home).files_at(commit, &above)? {
        let file = Path::new(&file);
        let Some(path) = file
            .ancestors()
            .find(|path| glob.matches_path_with(path, OPTIONS))
        else {
            continue;
        };
        if path != file || may_hold_crds(file) {
            let tree = Tree::at_tag(home, commit, &folder::display(path));
            found.insert(name_of(path, path != file, pattern), Source::Git(tree));
        }
    }

    let mut found = Vec::from_iter(found);
    found.sort_by_cached_key(|(name, _)| age_of(name));
    Ok(found)
}

/// A name such as `main` has no number, and is most likely the newest.
fn age_of(name: &str) -> impl Ord + use<> {
    let version = Release::version_in(name);
    (version.is_none(), version)
}

fn may_hold_crds(file: &Path) -> bool {
    folder::has_manifest_extension(file) || source::is_archive(&file.to_string_lossy())
}

fn invalid(error: PatternError) -> Diagnostic {
    Diagnostic::error(format!(
        "invalid pattern in `releases.folders`: {}",
        error.msg
    ))
}

/// Returns the folder in which a new release would appear: `vendor` for `vendor/*/crds`.
pub fn folder_above(pattern: &str, home: &Path) -> PathBuf {
    let fixed_parts = Path::new(pattern).iter().take_while(|part| is_fixed(part));
    Path::new(".")
        .join(home)
        .join(PathBuf::from_iter(fixed_parts))
}

fn is_fixed(part: &OsStr) -> bool {
    !part.to_string_lossy().contains(ReleaseSettings::WILDCARDS)
}

/// The last part of the pattern that has a wildcard names the release: `v1` for `vendor/*/crds`.
fn name_of(path: &Path, is_folder: bool, pattern: &str) -> String {
    let parts = Path::new(pattern).iter().rev();
    let fixed_parts = parts.take_while(|part| is_fixed(part));
    let named = path.ancestors().nth(fixed_parts.count()).unwrap_or(path);

    if is_folder || named != path {
        return named.file_name().unwrap_or_default().display().to_string();
    }
    let stem = named.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_end_matches(".tar").to_owned()
}
