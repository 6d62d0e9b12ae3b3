//! Finds the version that a sample is for, from its `apiVersion` and `kind`.

use super::excerpts::has_placeholder;
use super::fault::SampleFault;
use crate::diagnostic::did_you_mean;
use crate::model::{Catalog, Completeness, Kind, Sample, Step, Version};

/// A group that differs from ours by more edits than this is someone else's.
const MOST_SLIPS_IN_A_GROUP: usize = 2;

pub enum Match<'a> {
    Version(&'a Kind, &'a Version),
    /// The sample is meant for one of the kinds, but names it wrongly.
    Fault(Box<SampleFault>),
    /// Samples come with Deployments and other projects' objects.
    Foreign,
}

pub fn is_foreign(catalog: &Catalog, sample: &Sample) -> bool {
    let mut sets = catalog.sets();
    sets.all(|set| matches!(find_version(set, sample), Match::Foreign))
}

pub fn find_version<'a>(catalog: &'a Catalog, sample: &Sample) -> Match<'a> {
    let is_left_open = has_placeholder(&sample.kind) || has_placeholder(&sample.version);
    if is_left_open && sample.completeness == Completeness::Excerpt {
        return Match::Foreign;
    }

    if let Some(kind) = catalog.get(sample.kind_key()) {
        return match kind
            .version(&sample.version)
            .filter(|version| version.served)
        {
            Some(version) => Match::Version(kind, version),
            None => {
                let message = format!("{} is not served as {}", kind.name, sample.version);
                wrong_api_version(sample, kind, message)
            }
        };
    }
    match catalog.group(&sample.group) {
        Some(group) => unknown_kind(sample, group.kinds.iter().map(|kind| kind.name.as_str())),
        None => by_name_of_kind(catalog, sample),
    }
}

fn unknown_kind<'a, 'k>(sample: &Sample, known: impl Iterator<Item = &'k str>) -> Match<'a> {
    let message = match (sample.kind.as_str(), sample.completeness) {
        ("", Completeness::Excerpt) => return Match::Foreign,
        ("", Completeness::Whole) => format!("this object of {} has no `kind`", sample.group),
        (kind, _) => format!("{} has no kind {kind}", sample.group),
    };
    let help = did_you_mean(&sample.kind, known).unwrap_or_else(|| {
        "name one of the group's kinds, or add its CRD to the sources".to_owned()
    });
    Match::Fault(Box::new(SampleFault::new(
        sample,
        &Step::keys(["kind"]),
        message,
        help,
    )))
}

/// The group is none of ours. It may be missing or misspelt, if the kind has one of our names.
fn by_name_of_kind<'a>(catalog: &'a Catalog, sample: &Sample) -> Match<'a> {
    let namesakes: Vec<&Kind> = catalog
        .kinds()
        .iter()
        .map(|kind| &**kind)
        .filter(|kind| kind.name == sample.kind)
        .collect();
    let stated = sample.value["apiVersion"].as_str().unwrap_or_default();
    let stated_group = stated.split('/').next().unwrap_or_default();
    let meant = namesakes
        .iter()
        .find(|kind| resembles(stated_group, &kind.group));

    match (meant, &namesakes[..], sample.completeness) {
        (Some(kind), ..) if kind.group == stated => {
            wrong_api_version(sample, kind, format!("`{stated}` lacks its version"))
        }
        (Some(kind), ..) => {
            let message = format!(
                "this {} is not checked, since its group is {stated_group}",
                kind.name
            );
            let mut fault = fault_in_api_version(sample, kind, message);
            fault.is_certain = false;
            Match::Fault(Box::new(fault))
        }
        // Of the groups that Kubernetes has, only the core one has no name, and it is at v1.
        (None, [only], _) if stated != "v1" && only.version(stated).is_some() => {
            wrong_api_version(sample, only, format!("`{stated}` lacks its group"))
        }
        (None, [only], Completeness::Excerpt) if stated.is_empty() => {
            Match::Version(only, only.default_version())
        }
        (None, [first, ..], Completeness::Whole) if stated.is_empty() => wrong_api_version(
            sample,
            first,
            format!("this {} has no `apiVersion`", first.name),
        ),
        _ => Match::Foreign,
    }
}

/// Whether the start of an `apiVersion` is more likely our group, misremembered, than another.
fn resembles(stated: &str, group: &str) -> bool {
    let domain = last_two_labels(group);
    // Many projects share these domains, and some names of kinds too.
    let is_own_domain = !["k8s.io", "x-k8s.io"].contains(&domain);
    strsim::damerau_levenshtein(group, stated) <= MOST_SLIPS_IN_A_GROUP
        || (is_own_domain && last_two_labels(stated) == domain)
}

fn last_two_labels(group: &str) -> &str {
    let start = group
        .rmatch_indices('.')
        .nth(1)
        .map_or(0, |(dot, _)| dot + 1);
    &group[start..]
}

fn wrong_api_version<'a>(sample: &Sample, kind: &Kind, message: String) -> Match<'a> {
    Match::Fault(Box::new(fault_in_api_version(sample, kind, message)))
}

fn fault_in_api_version(sample: &Sample, kind: &Kind, message: String) -> SampleFault {
    let help = format!("use {}", kind.api_version(kind.default_version()));
    SampleFault::new(sample, &Step::keys(["apiVersion"]), message, help)
}
