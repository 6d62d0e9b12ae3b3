//! Finds the few sources that hold all of a repository's CRDs, among its copies, charts and test data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Loader;
use crate::config::Config;
use crate::crd;
use crate::decode::decode;
use crate::diagnostic::{Diagnostic, Failure};
use crate::model::Catalog;
use crate::source::{self, Source, folder};

const NOT_THE_PRODUCT: [&str; 10] = [
    "test",
    "tests",
    "testdata",
    "e2e",
    "fixtures",
    "vendor",
    "third_party",
    "node_modules",
    "examples",
    "hack",
];

#[derive(Default)]
pub struct Discovery {
    /// Relative to the folder that was searched.
    pub sources: Vec<String>,
    /// 0 if the sources are charts that need values.
    pub kinds: usize,
    pub warnings: Vec<Diagnostic>,
}

pub fn discover(root: &Path) -> Discovery {
    let mentions_definition = |file: &PathBuf| {
        source::read_file(file).is_ok_and(|bytes| crd::mentions_definition(&decode(&bytes).text))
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
    let is_aside = |place: &Path| {
        relative(place)
            .split('/')
            .any(|name| NOT_THE_PRODUCT.contains(&name))
    };

    let (mut discovery, loader) = (Discovery::default(), Loader::default());
    // Test data counts only where there is nothing else.
    for aside in [false, true] {
        let (mut candidates, mut unrendered) = (Vec::new(), Vec::new());
        for place in places.iter().filter(|place| is_aside(place) == aside) {
            let is_chart = source::is_chart(place);
            match loader.load(&[Source::Path(place.clone())], &Config::default()) {
                Ok(loaded) => candidates.push(Candidate {
                    path: relative(place),
                    is_chart,
                    catalog: loaded.catalog,
                }),
                // Patches and mentions hold no CRD, and are not worth a word.
                Err(Failure(errors))
                    if !is_chart
                        && errors
                            .iter()
                            .all(|error| error.file.is_none() || !error.is_error()) => {}
                Err(Failure(errors)) => {
                    discovery.warnings.extend(
                        errors
                            .into_iter()
                            .find(Diagnostic::is_error)
                            .map(Diagnostic::into_warning),
                    );
                    unrendered.extend(is_chart.then(|| relative(place)));
                }
            }
        }
        (discovery.sources, discovery.kinds) = if candidates.is_empty() {
            (unrendered, 0)
        } else {
            cover(&candidates)
        };
        if !discovery.sources.is_empty() {
            break;
        }
    }
    discovery
}

struct Candidate {
    path: String,
    is_chart: bool,
    catalog: Catalog,
}

/// The chart that renders a template, and otherwise the file's folder. A file at the root stands alone.
fn place_of(file: &Path, root: &Path) -> PathBuf {
    let inside = || {
        file.ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(root))
    };
    let chart = inside()
        .find(|folder| source::is_chart(folder) && file.starts_with(folder.join("templates")));
    chart
        .or(inside().next().filter(|folder| *folder != root))
        .unwrap_or(file)
        .to_owned()
}

/// Takes the candidate that adds the most kinds, until none adds any. Of equals, the best described wins,
/// and then one that needs no Helm.
fn cover(candidates: &[Candidate]) -> (Vec<String>, usize) {
    let (mut chosen, mut covered) = (Vec::new(), BTreeSet::new());
    loop {
        let merit = |Candidate {
                         path,
                         is_chart,
                         catalog,
                     }: &Candidate| {
            let new = || {
                catalog
                    .kinds()
                    .iter()
                    .filter(|kind| !covered.contains(&kind.key()))
            };
            let described: usize = new()
                .map(|kind| super::merge::described_fields(kind).0)
                .sum();
            (
                new().count(),
                described,
                !is_chart,
                path.ends_with("crd/bases"),
                path.contains("crd"),
                std::cmp::Reverse(path.len()),
            )
        };
        let Some(Candidate { path, catalog, .. }) = candidates
            .iter()
            .max_by_key(|candidate| merit(candidate))
            .filter(|best| merit(best).0 > 0)
        else {
            chosen.sort();
            return (chosen, covered.len());
        };
        chosen.push(path.clone());
        covered.extend(catalog.kinds().iter().map(|kind| kind.key()));
    }
}
