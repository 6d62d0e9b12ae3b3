//! Finds the few sources that hold all of a repository's CRDs, among its copies, charts and test data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Loader;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Failure};
use crate::model::Catalog;
use crate::source::{self, Source, folder};

const NOT_THE_PRODUCT: [&str; 10] =
    ["test", "tests", "testdata", "e2e", "fixtures", "vendor", "third_party", "node_modules", "examples", "hack"];

#[derive(Default)]
pub struct Discovery {
    /// Relative to the folder that was searched.
    pub sources: Vec<String>,
    pub kinds: usize,
    pub warnings: Vec<Diagnostic>,
}

pub fn discover(root: &Path) -> Discovery {
    let mentions_definition = |file: &PathBuf| {
        source::read_file(file).is_ok_and(|bytes| memchr::memmem::find(&bytes, b"ResourceDefinition").is_some())
    };
    let files = folder::list(root)
        .files
        .into_par_iter()
        .filter(|file| folder::has_manifest_extension(file) && mentions_definition(file));
    let places: BTreeSet<PathBuf> = files.map(|file| place_of(&file, root)).collect();
    let relative = |place: &Path| {
        Some(folder::display(place.strip_prefix(root).unwrap_or(place)))
            .filter(|path| !path.is_empty())
            .unwrap_or(".".to_owned())
    };
    let is_aside = |place: &Path| relative(place).split('/').any(|name| NOT_THE_PRODUCT.contains(&name));

    // Plain files come before charts, which need Helm, and both before test data.
    let (mut discovery, loader) = (Discovery::default(), Loader::default());
    for tier in [(false, false), (false, true), (true, false), (true, true)] {
        let mut candidates = Vec::new();
        for place in places.iter().filter(|place| (is_aside(place), source::is_chart(place)) == tier) {
            match loader.load(&[Source::Path(place.clone())], &Config::default()) {
                Ok(loaded) => candidates.push((relative(place), loaded.catalog)),
                // Patches and mentions hold no CRD, and are not worth a word.
                Err(Failure(errors)) if !tier.1 && errors.iter().all(|error| error.file.is_none()) => {}
                Err(Failure(errors)) => {
                    discovery.warnings.extend(errors.into_iter().take(1).map(Diagnostic::into_warning))
                }
            }
        }
        if !candidates.is_empty() {
            (discovery.sources, discovery.kinds) = cover(&candidates);
            break;
        }
    }
    discovery
}

/// The chart that renders a template, and otherwise the file's folder. A file at the root stands alone.
fn place_of(file: &Path, root: &Path) -> PathBuf {
    let inside = || file.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
    let chart = inside().find(|folder| source::is_chart(folder) && file.starts_with(folder.join("templates")));
    chart.or(inside().next().filter(|folder| *folder != root)).unwrap_or(file).to_owned()
}

/// Takes the candidate that adds the most kinds, until none adds any. Of equals, the best described wins.
fn cover(candidates: &[(String, Catalog)]) -> (Vec<String>, usize) {
    let (mut chosen, mut covered) = (Vec::new(), BTreeSet::new());
    loop {
        let merit = |(path, catalog): &(String, Catalog)| {
            let new = || catalog.kinds().iter().filter(|kind| !covered.contains(&kind.key()));
            let described: usize = new().map(|kind| super::merge::described_fields(kind).0).sum();
            (new().count(), described, path.ends_with("crd/bases"), path.contains("crd"), std::cmp::Reverse(path.len()))
        };
        let Some((path, catalog)) =
            candidates.iter().max_by_key(|candidate| merit(candidate)).filter(|best| merit(best).0 > 0)
        else {
            chosen.sort();
            return (chosen, covered.len());
        };
        chosen.push(path.clone());
        covered.extend(catalog.kinds().iter().map(|kind| kind.key()));
    }
}
