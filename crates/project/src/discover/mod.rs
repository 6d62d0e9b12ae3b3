//! Finds the few sources that hold all of a repository's CRDs, among copies, charts and test data.
//!
//! `old_tool` and `old_site` find what documents them today.

mod channels;
mod go_types;
pub mod old_site;
pub mod old_tool;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_analysis::diff;
use crdbook_core::decode::decode;
use crdbook_core::definition::{self, OpenApiOf};
use crdbook_core::diagnostic::{Diagnostic, Failure};
use crdbook_core::model::{Catalog, KindKey};
use rayon::prelude::*;

use crate::load::Loader;
use crate::load::copies::Descriptions;
use crate::source::{self, folder};

use channels::{Proposal, add_channels_inside, channel_beside};
use go_types::GoTypes;

/// CRDs in a folder with one of these names count only where there are no others.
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
    /// The paths start at the folder that was searched.
    pub sources: Vec<String>,
    pub channels: Proposal,
    /// The other places that define some of the same kinds, and define them differently.
    pub rivals: Vec<String>,
    /// The places that hold only groups without Go types, where others have some.
    pub of_other_projects: Vec<String>,
    /// The number of kinds is 0 if the sources are charts that need values.
    pub kinds: usize,
    /// The folder that holds the Go types of the kinds, if they have any.
    pub go_folder: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// A file, folder or chart that holds CRDs.
struct Candidate {
    name: String,
    is_chart: bool,
    /// Whether it is in a chart or an OLM bundle, into which projects copy their CRDs.
    is_packaged: bool,
    catalog: Catalog,
    /// How many kinds of other projects it holds beside those of `catalog`.
    other_kinds: usize,
}

/// How good a candidate is as the next source. An earlier member counts more than any later one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    new_kinds: usize,
    descriptions: usize,
    few_other_kinds: Reverse<usize>,
    is_original: bool,
    needs_no_helm: bool,
    is_kubebuilder_output: bool,
    is_named_after_crds: bool,
    shortness: Reverse<usize>,
}

pub fn discover(root: &Path) -> Discovery {
    let (others, product): (Vec<PathBuf>, Vec<PathBuf>) = paths_that_mention_definitions(root)
        .into_iter()
        .partition(|path| is_not_the_product(path, root));

    let mut discovery = Discovery::default();
    discovery.choose_among(&product, root);
    if discovery.sources.is_empty() {
        discovery.choose_among(&others, root);
    }
    discovery
}

fn paths_that_mention_definitions(root: &Path) -> BTreeSet<PathBuf> {
    folder::list(root)
        .files
        .par_iter()
        .filter(|file| folder::has_manifest_extension(file) && may_hold_definition(file))
        .map(|file| source_for(file, root))
        .collect()
}

fn may_hold_definition(file: &Path) -> bool {
    let text = decode(&source::read_file(file).unwrap_or_default()).text;
    definition::mentions_definition(&text) && OpenApiOf::text(&text) != Some(OpenApiOf::Kubernetes)
}

/// Returns the chart of a template, and the folder of any other file that is not at the root.
fn source_for(file: &Path, root: &Path) -> PathBuf {
    let mut folders = file
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(root));
    let chart = folders
        .find(|folder| source::is_chart(folder) && file.starts_with(folder.join("templates")));
    let own_folder = file.parent().filter(|folder| *folder != root);
    chart.or(own_folder).unwrap_or(file).to_owned()
}

fn is_not_the_product(path: &Path, root: &Path) -> bool {
    folder::display_below_or_dot(root, path)
        .split('/')
        .any(|name| NOT_THE_PRODUCT.contains(&name))
}

fn is_packaged(path: &Path, name: &str) -> bool {
    let is_in_bundle = name.split('/').any(|folder| folder == "bundle");
    is_in_bundle || source::is_chart(path) || source::is_in_chart(path)
}

impl Discovery {
    fn choose_among(&mut self, paths: &[PathBuf], root: &Path) {
        let loader = Loader::default().for_survey();
        let mut candidates = Vec::new();
        let mut charts_that_failed = Vec::new();
        for path in paths {
            let name = folder::display_below_or_dot(root, path);
            let is_chart = source::is_chart(path);
            match loader.load_path(path) {
                Ok(catalog) => candidates.push(Candidate {
                    is_packaged: is_packaged(path, &name),
                    name,
                    is_chart,
                    catalog,
                    other_kinds: 0,
                }),
                Err(failure) if is_chart => {
                    self.warn_of(failure);
                    charts_that_failed.push(name);
                }
                Err(failure) if failure.blames_a_file() => self.warn_of(failure),
                // Patches and mentions hold no CRD, and are not worth a word.
                Err(_) => {}
            }
        }

        if candidates.is_empty() {
            self.sources = charts_that_failed;
        } else {
            let kinds = candidates.iter().flat_map(|found| found.catalog.kinds());
            if let Some(go_types) = GoTypes::find(kinds.map(|kind| &**kind), root) {
                self.take_out_other_projects(&mut candidates, &go_types.groups);
                self.go_folder = Some(go_types.folder);
            }
            self.take_out_channels(&mut candidates);
            self.cover_all_kinds(&candidates);
            self.find_channels_inside_sources(&loader, root);
            self.warn_of_rivals_inside_sources(root);
        }
    }

    /// A project in Go has the types of its own groups. Other CRDs are those that it depends on.
    fn take_out_other_projects(
        &mut self,
        candidates: &mut Vec<Candidate>,
        own_groups: &BTreeSet<String>,
    ) {
        for candidate in candidates.iter_mut() {
            let own = candidate
                .catalog
                .only(|kind| own_groups.contains(&kind.group));
            if own.kinds().is_empty() {
                self.of_other_projects.push(candidate.name.clone());
            }
            candidate.other_kinds = candidate.catalog.kinds().len() - own.kinds().len();
            candidate.catalog = own;
        }
        candidates.retain(|candidate| !candidate.catalog.kinds().is_empty());
    }

    /// A channel has more kinds than its main set, and would otherwise be taken in its place.
    fn take_out_channels(&mut self, candidates: &mut Vec<Candidate>) {
        for main in candidates.iter() {
            for other in candidates.iter() {
                if let Some(name) = channel_beside(&main.name, &other.name)
                    && share_a_kind(&main.catalog, &other.catalog)
                {
                    let sources = self.channels.entry(name.to_owned()).or_default();
                    sources.insert(other.name.clone());
                }
            }
        }
        candidates.retain(|candidate| {
            let mut sources = self.channels.values();
            !sources.any(|sources| sources.contains(&candidate.name))
        });
    }

    fn find_channels_inside_sources(&mut self, loader: &Loader, root: &Path) {
        let catalog_of = |file: &Path| loader.load_path(file).unwrap_or_default();
        let are_rivals = |a: &Path, b: &Path| share_a_kind(&catalog_of(a), &catalog_of(b));
        for source in &self.sources {
            add_channels_inside(source, root, are_rivals, &mut self.channels);
        }
    }

    /// Every command refuses a source whose files disagree, and only the user knows which is right.
    fn warn_of_rivals_inside_sources(&mut self, root: &Path) {
        for source in self.sources.clone() {
            let mut of_channels = self.channels.values().flatten();
            if of_channels.any(|files| Path::new(files).starts_with(&source)) {
                continue;
            }
            if let Err(failure) = Loader::default().load_path(&root.join(&source)) {
                self.warn_of(failure);
            }
        }
    }

    fn warn_of(&mut self, failure: Failure) {
        self.warnings
            .extend(failure.into_first_error().map(Diagnostic::into_warning));
    }

    /// Takes the best candidate again and again, until none adds a kind.
    fn cover_all_kinds(&mut self, candidates: &[Candidate]) {
        let mut covered = BTreeSet::new();
        let mut chosen = Vec::new();
        while let Some(best) = candidates
            .iter()
            .max_by_key(|candidate| candidate.merit(&covered))
            && best.merit(&covered).new_kinds > 0
        {
            chosen.push(best);
            covered.extend(best.catalog.kinds().iter().map(|kind| kind.key()));
        }
        // Of two differing copies the first counts, so the originals go before the packages.
        chosen.sort_by_key(|source| (source.is_packaged, &source.name));
        self.sources = chosen.iter().map(|source| source.name.clone()).collect();
        let other_kinds: usize = chosen.iter().map(|source| source.other_kinds).sum();
        self.kinds = covered.len() + other_kinds;

        for candidate in candidates {
            let is_rival = chosen.iter().any(|source| candidate.differs_from(source));
            if is_rival && !self.sources.contains(&candidate.name) {
                self.rivals.push(candidate.name.clone());
            }
        }
    }
}

fn share_a_kind(a: &Catalog, b: &Catalog) -> bool {
    a.kinds().iter().any(|kind| b.get(kind.key()).is_some())
}

impl Candidate {
    /// Whether the two disagree about a kind that both have. A stripped copy is no other API.
    fn differs_from(&self, other: &Self) -> bool {
        !diff::mean_the_same(&self.shared_with(other), &other.shared_with(self))
    }

    fn shared_with(&self, other: &Self) -> Catalog {
        self.catalog
            .only(|kind| other.catalog.get(kind.key()).is_some())
    }

    fn merit(&self, covered: &BTreeSet<KindKey<'_>>) -> Merit {
        let new_kinds: Vec<_> = self
            .catalog
            .kinds()
            .iter()
            .filter(|kind| !covered.contains(&kind.key()))
            .collect();

        let counts = new_kinds.iter().map(|kind| Descriptions::of(kind).count);
        let mut descriptions: usize = counts.sum();
        // A stale copy still has the fields that are gone, so a few more descriptions prove nothing.
        if self.is_packaged {
            descriptions = descriptions * 2 / 3;
        }

        Merit {
            new_kinds: new_kinds.len(),
            descriptions,
            is_original: !self.is_packaged,
            few_other_kinds: Reverse(self.other_kinds),
            needs_no_helm: !self.is_chart,
            is_kubebuilder_output: self.name.ends_with("crd/bases"),
            is_named_after_crds: self.name.contains("crd"),
            shortness: Reverse(self.name.len()),
        }
    }
}
