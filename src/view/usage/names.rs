//! Names the samples of one kind so that a reader can tell them apart.

use std::path::Path;

use crdbook_core::model::Sample;
use crdbook_core::util::text::one_line;
use foldhash::HashMap;

/// A file or folder with one of these names says nothing about what it holds.
const BLAND_NAMES: [&str; 13] = [
    "",
    "_index",
    "cr",
    "docs",
    "example",
    "examples",
    "index",
    "manifest",
    "manifests",
    "readme",
    "resources",
    "sample",
    "samples",
];

pub struct Nameless<'a> {
    pub sample: &'a Sample,
    /// The path of its file in the project.
    pub source: &'a str,
    /// The title of the README beside it.
    pub folder_title: Option<String>,
}

/// Takes the name of a sample's file, or else that of its folder. Where two are still alike, their
/// `metadata.name` follows, and at last a number.
pub fn titles(samples: &[Nameless<'_>]) -> Vec<String> {
    let mut sources: Vec<&str> = samples.iter().map(|one| one.source).collect();
    sources.sort_unstable();
    sources.dedup();
    let files_by_stem = tally(sources.into_iter().map(stem_of));

    let places: Vec<Option<String>> = samples
        .iter()
        .map(|one| place_of(one, &files_by_stem))
        .collect();
    let uses_of_place = tally(places.iter().flatten().map(String::as_str));

    let mut titles = Vec::new();
    for (one, place) in samples.iter().zip(&places) {
        let name = one.sample.value["metadata"]["name"].as_str();
        titles.push(one_line(&match (place, name) {
            (Some(place), Some(name)) if uses_of_place[&**place] > 1 => format!("{place}: {name}"),
            (Some(place), _) => place.clone(),
            (None, name) => name.unwrap_or(stem_of(one.source)).to_owned(),
        }));
    }
    with_repeats_numbered(titles)
}

fn place_of(one: &Nameless<'_>, files_by_stem: &HashMap<&str, usize>) -> Option<String> {
    let stem = stem_of(one.source);
    if files_by_stem[stem] == 1 && !is_bland(stem, one.sample) {
        return Some(stem.to_owned());
    }

    let folder = one.source.rsplit('/').nth(1).unwrap_or_default();
    if is_bland(folder, one.sample) {
        return None;
    }
    Some(one.folder_title.clone().unwrap_or(folder.to_owned()))
}

/// kubebuilder names a sample after its kind, as in `batch_v1_cronjob.yaml`.
fn is_bland(name: &str, sample: &Sample) -> bool {
    let name = name.to_lowercase();
    let kind = sample.kind.to_lowercase();
    BLAND_NAMES.contains(&name.as_str())
        || name == kind
        || name.ends_with(&format!("_{}_{kind}", sample.version))
}

fn stem_of(source: &str) -> &str {
    let stem = Path::new(source).file_stem().unwrap_or_default();
    stem.to_str().unwrap_or_default()
}

fn tally<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::default();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}

fn with_repeats_numbered(titles: Vec<String>) -> Vec<String> {
    let mut counts = HashMap::<String, usize>::default();
    let distinct = titles.into_iter().map(|title| {
        let count = counts.entry(title.clone()).or_default();
        *count += 1;
        if *count == 1 {
            title
        } else {
            format!("{title} ({count})")
        }
    });
    distinct.collect()
}
