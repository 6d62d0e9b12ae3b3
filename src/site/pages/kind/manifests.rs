//! The project's own manifests on the page of a kind: whole samples, and the use of each field.

use std::path::Path;

use crdbook_core::known_types;
use crdbook_core::model::{Sample, Schema};
use crdbook_core::validate::{self, Budget};
use crdbook_project::loaded::Extras;
use crdbook_project::source::folder;
use foldhash::HashSet;
use serde::Serialize;

use super::example::{self, LineVariables};
use super::sample;
use crate::guides::Guide;
use crate::markup::html::Html;
use crate::site::edition::{SchemaFile, Subject};
use crate::site::parts::Parts;
use crate::view::usage::names::{Nameless, titles};
use crate::view::usage::{self, Usage, groups};

/// A longer manifest from `site.usage` shows how fields are used, but is not offered whole.
const MOST_LINES_TO_OFFER: usize = 200;
/// With more samples than this, the chooser has groups, and says what each sample shows.
const MOST_IN_PLAIN_LIST: usize = 10;

#[derive(Default, Serialize)]
pub struct ManifestVariables<'a> {
    samples: Vec<SampleVariables<'a>>,
    usages: Vec<UsageVariables>,
}

#[derive(Serialize)]
struct SampleVariables<'a> {
    /// The name of its file.
    name: &'a str,
    /// No other sample of the page has the same.
    title: String,
    /// Among many samples, the heading under which it stands. Those of one group follow each other.
    group: Option<String>,
    /// Among many samples, a field that it sets and few others do.
    feature: Option<String>,
    source: String,
    html: Html,
}

#[derive(Serialize)]
struct UsageVariables {
    /// The field whose use it shows.
    path: String,
    source: String,
    /// The address of the guide that it is from.
    url: Option<String>,
    /// The API version that the sample was written for, if it is not that of the page.
    other_version: Option<String>,
    lines: Vec<LineVariables>,
}

/// `shown` is the schema of the page.
pub fn variables<'a>(
    subject: &'a Subject,
    extras: &Extras<'a>,
    shown: &Schema,
) -> ManifestVariables<'a> {
    let Some(parts) = &subject.edition.parts else {
        return ManifestVariables::default();
    };

    let named = &extras.samples;
    let mut found = Vec::from_iter(&parts.project.usage.samples);
    found.retain(|sample| sample.is_of(&subject.kind, subject.version()));
    // A reference in Markdown among the guides holds the generated example.
    found.retain(|sample| sample.value != extras.example.value);
    found.sort_by_key(|sample| Path::new(&sample.file).file_name());

    let mut offered = named.to_vec();
    offered.extend(found.iter().filter(|sample| is_worth_offering(sample)));
    let mut seen = HashSet::default();
    offered.retain(|sample| seen.insert(&sample.text));

    let borrowed = from_other_versions(parts, subject);
    let mut all = named.to_vec();
    all.extend(found);
    all.extend(&borrowed);
    // A template would teach the reader something wrong.
    all.retain(|sample| sample.is_whole() || !sample.text.contains("{{"));
    let usages = usage::usages(&all, &subject.version().name, shown).into_iter();
    ManifestVariables {
        samples: sample_variables(&offered, parts, shown),
        usages: Vec::from_iter(usages.map(|usage| usage_variables(usage, parts, subject, shown))),
    }
}

/// Lists the whole samples of the kind's other versions that are valid here with this `apiVersion`.
fn from_other_versions(parts: &Parts, subject: &Subject) -> Vec<Sample> {
    let (kind, version) = (&subject.kind, subject.version());
    let all = parts
        .project
        .content
        .samples()
        .iter()
        .chain(&parts.project.usage.samples);
    let others = all.filter(|sample| {
        sample.kind_key() == kind.key() && sample.version != version.name && sample.is_whole()
    });

    let sets = subject.schemas();
    let mut valid = Vec::new();
    for sample in others {
        let mut sample = sample.clone();
        sample.value["apiVersion"] = kind.api_version(version).into();
        if sets.iter().any(|set| is_valid_in(set, &sample)) {
            valid.push(sample);
        }
    }
    valid
}

fn is_valid_in(&SchemaFile { kind, version, .. }: &SchemaFile<'_>, sample: &Sample) -> bool {
    let version = known_types::as_installed(kind, version);
    let budget = Budget::for_value(&sample.value);
    validate::manifest(kind, &version, &sample.value, &budget).is_empty()
}

fn is_worth_offering(sample: &Sample) -> bool {
    sample.is_whole()
        && !folder::is_prose(Path::new(&sample.file))
        && sample.text.lines().count() <= MOST_LINES_TO_OFFER
}

fn sample_variables<'a>(
    samples: &[&'a Sample],
    parts: &Parts,
    shown: &Schema,
) -> Vec<SampleVariables<'a>> {
    let sources = Vec::from_iter(samples.iter().map(|sample| source_of(sample, parts)));
    let nameless = samples
        .iter()
        .zip(&sources)
        .map(|(sample, source)| Nameless {
            sample,
            source,
            folder_title: parts.project.usage.folder_title(sample).map(str::to_owned),
        });
    let titles = titles(&Vec::from_iter(nameless));

    let mut all = Vec::new();
    for ((sample, source), title) in samples.iter().zip(&sources).zip(titles) {
        all.push(SampleVariables {
            name: sample.file.rsplit('/').next().unwrap_or_default(),
            title,
            group: None,
            feature: None,
            source: source.clone(),
            html: sample::with_links(sample, shown),
        });
    }

    if samples.len() > MOST_IN_PLAIN_LIST {
        let features = groups::rarest_fields(samples, shown);
        for ((sample, group), feature) in
            all.iter_mut().zip(groups::folders(&sources)).zip(features)
        {
            sample.group = group;
            sample.feature = feature;
        }
        // The first sample is the one that the page opens with, so its group stays first.
        let first = all[0].group.clone();
        all.sort_by_cached_key(|sample| (sample.group != first, sample.group.clone()));
    }
    all
}

fn usage_variables(
    usage: Usage<'_>,
    parts: &Parts,
    subject: &Subject,
    shown: &Schema,
) -> UsageVariables {
    let written_for = &usage.sample.version;
    let guide = parts.guides.made_from(&usage.sample.file);
    UsageVariables {
        path: usage.path.to_string(),
        source: match guide {
            Some(guide) => guide.title.clone(),
            None => source_of(usage.sample, parts),
        },
        url: guide.map(Guide::url),
        other_version: (*written_for != subject.version().name).then(|| written_for.clone()),
        lines: example::usage_lines(usage, shown),
    }
}

/// Returns the path of the sample's file from the config. No path of the machine may be published.
fn source_of(sample: &Sample, parts: &Parts) -> String {
    let file = Path::new(&sample.file);
    let project = folder::display(&parts.project.config.folder);
    let from_project = file.strip_prefix(project).unwrap_or(file);

    if from_project.has_root() {
        let grandparent = file.ancestors().nth(2).unwrap_or(file);
        folder::display_below(grandparent, file)
    } else {
        folder::display(from_project).replace("../", "")
    }
}
