//! Reads manifests: the maintainer's own samples, those in guides, and those to be validated.

mod block;
mod code_blocks;
mod elisions;
mod objects;
mod olm;
mod reader;
mod shown;

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::{CORE_GROUP, Catalog, Outline, Sample, Samples};
use crdbook_core::util::paths;
use crdbook_core::{definition, yaml};
use foldhash::HashSet;
use rayon::prelude::*;
use regex::regex;

use crate::config::Config;
use crate::guides::{self, GuideSources};
use crate::source::{self, Input, folder};

pub(crate) use objects::outline_of;
pub use reader::{SampleReader, in_code_block};
pub(crate) use shown::ShownSamples;

/// Reads every object in the config's `examples`.
pub fn read(config: &Config) -> Result<Samples> {
    let mut samples = Samples::default();
    if config.examples.is_empty() {
        return Ok(samples);
    }

    let reader = SampleReader::new(config);
    let mut errors = Vec::new();
    for path in &config.examples {
        for file in folder::samples_at(path, config)?.files {
            let mut found = reader.of_file(&file);
            // A block in Markdown is like a file in a folder: nobody has named it.
            if !path.is_dir() && !folder::is_prose(path) {
                errors.extend(found.unreadable.drain(..).map(|skipped| skipped.error));
            }
            samples.append(found);
        }
    }
    Failure::unless_empty(errors)?;
    Ok(samples.without_repeats())
}

/// Reads the manifests that the pages show, with those that they include.
pub fn of_guides(config: &Config) -> Result<Samples, Diagnostic> {
    Ok(of_files(&guide_files(config)?, &SampleReader::new(config)))
}

/// Lists the Markdown files among the pages that `excludeFiles` does not name.
fn guide_files(config: &Config) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    for root in config.site.page_roots() {
        files.extend(folder::documents_at(root, config)?.files);
    }

    let pages: HashSet<PathBuf> = guides::not_excluded(config)?.into_values().collect();
    files.retain(|file| folder::is_prose(file) && pages.contains(file));
    Ok(files)
}

/// The manifests that may show a field in use. None is of `examples`, a draft or an excluded page.
pub(crate) struct UsageSamples {
    /// Those of `site.usage`.
    pub named: Samples,
    pub in_guides: Samples,
}

pub(crate) fn for_usage(
    config: &Config,
    guides: &GuideSources,
    catalog: &Catalog,
) -> Result<UsageSamples, Diagnostic> {
    let mut named = Vec::new();
    for path in &config.site.usage {
        named.extend(folder::documents_at(path, config)?.files);
    }
    let mut of_guides = guide_files(config)?;

    let withheld = guides
        .withheld
        .values()
        .map(|page| folder::display(&page.file));
    let withheld = HashSet::from_iter(withheld);
    for files in [&mut named, &mut of_guides] {
        files.retain(|file| !withheld.contains(&folder::display(file)));
    }
    let included = guides.included();
    of_guides.extend(included.filter(|file| folder::is_document(file)).cloned());

    let mut seen = HashSet::default();
    for path in &config.examples {
        seen.extend(folder::samples_at(path, config)?.files);
    }
    named.retain(|file| seen.insert(file.clone()));
    of_guides.retain(|file| seen.insert(file.clone()));

    let reader = SampleReader::new(config);
    Ok(UsageSamples {
        named: of_files(&worth_reading(named, catalog), &reader),
        in_guides: of_files(&worth_reading(of_guides, catalog), &reader),
    })
}

fn worth_reading(files: Vec<PathBuf>, catalog: &Catalog) -> Vec<PathBuf> {
    files
        .into_par_iter()
        .filter(|file| may_hold_own_kind(file, catalog) && !guides::is_draft(file))
        .collect()
}

/// Whether a YAML or Markdown file holds an object of one of the catalog's kinds.
pub fn holds_own_kind(file: &Path, catalog: &Catalog, reader: &SampleReader<'_>) -> bool {
    let is_own = |sample: &Sample| catalog.get(sample.kind_key()).is_some();
    may_hold_own_kind(file, catalog) && reader.of_file(file).readable.iter().any(is_own)
}

fn of_files(files: &[PathBuf], reader: &SampleReader<'_>) -> Samples {
    let found: Vec<Samples> = files.par_iter().map(|file| reader.of_file(file)).collect();

    let mut samples = Samples::default();
    for part in found {
        samples.append(part);
    }
    samples.without_repeats()
}

/// This spares parsing the many files that are about something else, such as the CRDs themselves.
fn may_hold_own_kind(file: &Path, catalog: &Catalog) -> bool {
    let text = source::read_text(file).unwrap_or_default();
    let mut headers = text.lines().filter(|line| line.contains("apiVersion"));
    let has_core = catalog.group(CORE_GROUP).is_some();
    headers.any(|line| has_core || catalog.groups().any(|group| line.contains(group.name)))
}

/// Tells where the keys stand in the text that shows a sample, which may differ from its file.
pub fn outlines_in_text(sample: &Sample) -> Vec<Outline> {
    let text = objects::parsable(&sample.text, sample.completeness);
    let documents = yaml::readable_documents(&text);
    let roots = documents.iter().map(|document| &document.root);
    roots
        .map(|root| objects::outline_of(root, root.position, &Some))
        .collect()
}

/// Lists the names of the files that the kustomizations among the inputs use as patches.
pub(crate) fn patches_among(inputs: &[Input]) -> HashSet<String> {
    let mut patches = HashSet::default();
    for input in inputs
        .iter()
        .filter(|input| definition::is_kustomization(&input.name))
    {
        if let Ok(decoded) = input.decoded() {
            patches.extend(patches_in_comments(&input.name, &decoded.text));
            patches.extend(definition::patches_named_in(&input.name, &decoded.text));
        }
    }
    patches
}

/// Kubebuilder lists its optional patches as `#- path: patches/a.yaml`.
fn patches_in_comments(kustomization: &str, text: &str) -> Vec<String> {
    let entries = regex!(r"(?m)^ *# *- +(?:path: +(\S+)|(\S*patch\S*))").captures_iter(text);
    let names = entries.filter_map(|entry| Some(entry.get(1).or(entry.get(2))?.as_str()));
    names
        .filter_map(|name| paths::beside(kustomization, name))
        .collect()
}
