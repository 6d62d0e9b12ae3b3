//! Finds the folders whose manifests and guides show the project's kinds in use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_core::model::Catalog;
use crdbook_project::config::Config;
use crdbook_project::samples::{self, SampleReader};
use crdbook_project::source::folder;

/// Folders with these names are written for readers, unlike those of tests or proposals.
const FOR_READERS: [&str; 9] = [
    "doc",
    "docs",
    "documentation",
    "example",
    "examples",
    "samples",
    "site",
    "site-src",
    "website",
];

/// A folder for readers is at the root of the repository, or in one of these.
const USUAL_PARENTS: [&str; 4] = ["config", "deploy", "manifests", "contrib"];

/// Returns the paths for `site.usage`, which start at `here`. `taken` is under `examples` already.
///
/// The `pages` count anyway, and the folder around them holds copies for other releases or languages.
pub fn find(here: &Path, catalog: &Catalog, taken: &str, pages: Option<&str>) -> Vec<String> {
    let is_free = |place: String| {
        place != taken && !pages.is_some_and(|pages| Path::new(pages).starts_with(place))
    };
    let place_of = |file: &Path| place_for_readers(&folder::display_below(here, file));

    let mut files: Vec<PathBuf> = folder::list(here).files;
    files.retain(|file| folder::is_document(file) && place_of(file).is_some_and(is_free));

    let config = Config::in_folder(here);
    let reader = SampleReader::new(&config);
    let mut places = BTreeSet::new();
    for file in files {
        let Some(place) = place_of(&file).filter(|place| !places.contains(place)) else {
            continue;
        };
        if samples::holds_own_kind(&file, catalog, &reader) {
            places.insert(place);
        }
    }
    places.into_iter().collect()
}

/// Gives `docs` for `docs/a/b.md`, and `deploy/examples` for `deploy/examples/a.yaml`.
fn place_for_readers(path: &str) -> Option<String> {
    let is_for_readers = |name: &str| FOR_READERS.contains(&name.to_lowercase().as_str());
    match path.split('/').collect::<Vec<_>>()[..] {
        ["README.md"] => Some(path.to_owned()),
        [first, _, ..] if is_for_readers(first) => Some(first.to_owned()),
        [first, second, _, ..] if USUAL_PARENTS.contains(&first) && is_for_readers(second) => {
            Some(format!("{first}/{second}"))
        }
        _ => None,
    }
}
