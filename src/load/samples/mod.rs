//! Reads manifests: the maintainer's own samples, those in guides, and those to be validated.

mod block;
mod elisions;
mod fences;
mod objects;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::pages;
use crate::config::Config;
use crate::crd;
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::model::{Catalog, Completeness, Sample, Samples};
use crate::source::{self, Input, WorkTree, folder};

use block::Block;

/// Reads every object in the config's `examples`.
pub fn read(config: &Config) -> Result<Samples> {
    let mut samples = Samples::default();
    let mut errors = Vec::new();
    for path in &config.examples {
        for file in folder::samples_at(path, config)?.files {
            let mut found = of_file(&file, Completeness::Whole);
            // A block in Markdown is like a file in a folder: nobody has named it.
            if !path.is_dir() && !folder::is_markdown(path) {
                errors.extend(found.unreadable.drain(..).map(|skipped| skipped.error));
            }
            samples.append(found);
        }
    }
    Failure::unless_empty(errors)?;
    Ok(samples)
}

/// Reads the manifests in the pages and in the files that those include, if not among `examples`.
pub fn of_guides(config: &Config) -> Result<Samples, Diagnostic> {
    let mut files = guide_files(config)?;
    let work_tree = WorkTree::of(config);
    let texts = files
        .par_iter()
        .filter_map(|file| pages::read(file, config, &work_tree).ok());
    let included: BTreeSet<PathBuf> = texts.flat_map(|text| text.body.included.clone()).collect();
    files.extend(
        included
            .into_iter()
            .filter(|file| folder::is_document(file)),
    );

    let mut seen = HashSet::default();
    for path in &config.examples {
        let examples = folder::samples_at(path, config)?.files;
        seen.extend(examples.iter().map(|file| file.canonicalize().ok()));
    }
    files.retain(|file| seen.insert(file.canonicalize().ok()));

    let found: Vec<Samples> = files
        .par_iter()
        .map(|file| of_file(file, Completeness::Excerpt))
        .collect();
    let mut samples = Samples::default();
    for part in found {
        samples.append(part);
    }
    Ok(samples)
}

/// Lists the Markdown files among the pages that `excludeFiles` does not name.
fn guide_files(config: &Config) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    for root in config.site.page_roots() {
        files.extend(folder::documents_at(root, config)?.files);
    }

    let pages: HashSet<PathBuf> = pages::list(config)?.into_values().collect();
    files.retain(|file| folder::is_markdown(file) && pages.contains(file));
    Ok(files)
}

/// Reads the objects of the catalog's kinds in `site.usage` and in the guides, if not in `examples`.
///
/// These folders hold much else, so what cannot be read is passed over.
pub fn for_usage(
    config: &Config,
    included_by_guides: &[PathBuf],
    catalog: &Catalog,
) -> Result<Vec<Sample>, Diagnostic> {
    let mut files = Vec::new();
    for path in &config.site.usage {
        files.extend(folder::documents_at(path, config)?.files);
    }
    files.extend(guide_files(config)?);
    let included = included_by_guides
        .iter()
        .filter(|file| folder::is_document(file));
    files.extend(included.cloned());

    let mut seen = HashSet::default();
    for path in &config.examples {
        seen.extend(folder::samples_at(path, config)?.files);
    }
    files.retain(|file| seen.insert(file.clone()));
    Ok(of_own_kinds(&files, catalog))
}

/// Reads the objects of the catalog's kinds in YAML and Markdown files.
pub fn of_own_kinds(files: &[PathBuf], catalog: &Catalog) -> Vec<Sample> {
    let samples = files
        .par_iter()
        .filter(|file| may_hold_own_kind(file, catalog))
        .flat_map_iter(|file| of_file(file, Completeness::Whole).readable);
    samples
        .filter(|sample| catalog.get(sample.kind_key()).is_some())
        .collect()
}

/// This spares parsing the many files that are about something else, such as the CRDs themselves.
fn may_hold_own_kind(file: &Path, catalog: &Catalog) -> bool {
    let text = source::read_text(file).unwrap_or_default();
    let mut headers = text.lines().filter(|line| line.contains("apiVersion"));
    headers.any(|line| catalog.groups().any(|group| line.contains(group.name)))
}

/// Returns the sample's text as YAML can read it, with each key in its line and column.
pub fn parsable_text(sample: &Sample) -> Cow<'_, str> {
    objects::parsable(&sample.text, sample.completeness)
}

/// Lists the names of the files that the kustomizations among the inputs use as patches.
pub fn patches_among(inputs: &[Input]) -> HashSet<String> {
    let mut patches = HashSet::default();
    for input in inputs
        .iter()
        .filter(|input| crd::is_kustomization(&input.name))
    {
        if let Ok(decoded) = input.decoded() {
            patches.extend(crd::patches_named_in(&input.name, &decoded.text));
        }
    }
    patches
}

fn of_file(file: &Path, completeness: Completeness) -> Samples {
    let input = folder::input_for(file.to_owned(), false);
    of_input(&input, completeness)
        .unwrap_or_else(|error| Samples::of_unreadable(error.in_file(&*input.name), String::new()))
}

/// Fails only if the input cannot be opened. `completeness` does not apply to Markdown.
pub fn of_input(input: &Input, completeness: Completeness) -> Result<Samples, Diagnostic> {
    let is_markdown = folder::is_markdown(Path::new(&*input.name));
    let decoded = input.decoded()?;

    let samples = match decoded.fault {
        Some(fault) => Samples::of_unreadable(fault.in_file(&*input.name), decoded.text),
        None if is_markdown => in_markdown(&decoded.text, &input.name),
        None => {
            let whole_file = objects::Passage {
                text: &decoded.text,
                lines_before: 0,
                indent: 0,
                completeness,
            };
            objects::read(&whole_file, &input.name)
        }
    };
    Ok(if input.named && !is_markdown {
        samples.demanded()
    } else {
        samples
    })
}

/// Reads the objects in one code block. Their positions start at its first line.
pub fn in_code_block(code: &str, info: &str) -> Vec<Sample> {
    let block = Block {
        text: code.to_owned(),
        lines_before: 0,
        indent: 0,
        is_fenced: true,
        is_yaml: fences::names_yaml(info),
        mark: None,
    };
    let parts = block.into_yaml_parts().into_iter();
    parts.flat_map(|part| part.samples("").readable).collect()
}

fn in_markdown(text: &str, file: &str) -> Samples {
    let mut samples = Samples::default();
    for block in fences::yaml_blocks(text) {
        samples.append(block.samples(file));
    }
    samples
}
