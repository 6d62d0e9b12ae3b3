//! Finds the version that a sample is for, from its `apiVersion` and `kind`.

use crdbook_core::diagnostic::did_you_mean;
use crdbook_core::model::{
    CORE_GROUP, Catalog, Completeness, DefinedBy, Kind, Sample, Step, Version,
};

use super::excerpts::has_placeholder;
use super::kubernetes_kinds;
use crate::lint::finding::Finding;
use crate::lint::rule::Rule;
use crate::lint::rules::examples::{DEPRECATED, DOUBTFUL, INVALID};

/// A name that differs from ours by more edits than this is someone else's.
const MOST_SLIPS: usize = 2;

pub enum Match<'a> {
    Version(&'a Kind, &'a Version),
    /// The sample is meant for one of the kinds, but names it wrongly.
    Fault(Box<Finding>),
    /// Samples come with Deployments and other projects' objects.
    Foreign,
}

/// Whether no set judges the sample, since it is of another group.
pub fn is_foreign(catalog: &Catalog, sample: &Sample) -> bool {
    catalog.sets().all(|set| match find_version(set, sample) {
        Match::Version(..) => false,
        Match::Fault(finding) => finding.rule == DOUBTFUL.id,
        Match::Foreign => true,
    })
}

/// Warns of a deprecated version, as the server does.
pub fn deprecation(sample: &Sample, kind: &Kind, version: &Version) -> Option<Finding> {
    if !version.deprecated {
        return None;
    }

    let message = kind.deprecation_notice(version);
    let mut versions = kind.versions.iter();
    let help = match versions.find(|other| other.served && !other.deprecated) {
        Some(better) => format!("use {}", kind.api_version(better)),
        None => "the kind has no version that is not deprecated".to_owned(),
    };

    Some(DEPRECATED.finding_in_sample(sample, &Step::keys(["apiVersion"]), message, help))
}

pub fn find_version<'a>(catalog: &'a Catalog, sample: &Sample) -> Match<'a> {
    let is_left_open = has_placeholder(&sample.kind) || has_placeholder(&sample.version);
    if is_left_open && (sample.completeness == Completeness::Excerpt || sample.is_completed_later) {
        return Match::Foreign;
    }

    let key = sample.kind_key();
    if let Some(kind) = catalog.get(key) {
        return find_in_kind(kind, sample);
    }
    let Some(group) = catalog.group(key.group) else {
        return by_name_of_kind(catalog, sample);
    };

    if group.kinds[0].origin.defined_by.is_openapi() {
        if catalog.kinds().iter().any(|kind| kind.name == sample.kind) {
            return by_name_of_kind(catalog, sample);
        }
        // A kubeconfig or an Eviction is no resource, and other tools have a bare `v2` too.
        let is_of_another_tool = key.group == CORE_GROUP && sample.version != "v1";
        if is_of_another_tool || kubernetes_kinds::is_built_in(key.group, key.name) {
            return Match::Foreign;
        }
    }
    let known = group.kinds.iter().map(|kind| kind.name.as_str());
    // All users of kro or Gatekeeper share their groups, and so do the tools' own kinds.
    let is_shared = group
        .kinds
        .iter()
        .any(|kind| kind.origin.defined_by.is_recipe());
    if is_shared && !known.clone().any(|name| is_slip_for(name, &sample.kind)) {
        return Match::Foreign;
    }
    unknown_kind(sample, known, &group.kinds[0].origin.defined_by)
}

fn find_in_kind<'a>(kind: &'a Kind, sample: &Sample) -> Match<'a> {
    if sample.group == CORE_GROUP {
        let message = "the core group has no name in an `apiVersion`".to_owned();
        return wrong_api_version(sample, kind, message);
    }

    match kind
        .version(&sample.version)
        .filter(|version| version.served)
    {
        Some(version) => Match::Version(kind, version),
        None => {
            let message = format!("{} is not served as {}", kind.name, sample.version);
            wrong_api_version(sample, kind, message)
        }
    }
}

fn unknown_kind<'a, 'k>(
    sample: &Sample,
    known: impl Iterator<Item = &'k str>,
    defined_by: &DefinedBy,
) -> Match<'a> {
    let group = sample.kind_key().group;
    let message = match (sample.kind.as_str(), sample.completeness) {
        ("", Completeness::Excerpt) => return Match::Foreign,
        ("", Completeness::Whole) => format!("this object of {group} has no `kind`"),
        (kind, _) => format!("{group} has no kind {kind}"),
    };
    let help = did_you_mean(&sample.kind, known).unwrap_or_else(|| {
        let otherwise = if defined_by.is_openapi() {
            "since this one may be gone, or not there yet"
        } else {
            "or add its CRD to the sources"
        };
        format!("name one of the group's kinds, {otherwise}")
    });
    let finding = INVALID.finding_in_sample(sample, &Step::keys(["kind"]), message, help);
    Match::Fault(Box::new(finding))
}

/// The group is none of ours. It may be missing or misspelt, if the kind has one of our names.
fn by_name_of_kind<'a>(catalog: &'a Catalog, sample: &Sample) -> Match<'a> {
    let all = catalog.kinds().iter().map(|kind| &**kind);
    let (served_by_code, namesakes): (Vec<&Kind>, Vec<&Kind>) = all
        .filter(|kind| kind.name == sample.kind)
        .partition(|kind| kind.origin.defined_by.is_openapi());
    if let (Some(kind), []) = (served_by_code.first(), &namesakes[..]) {
        return as_kind_of_kubernetes(kind, sample);
    }
    let stated = sample.value["apiVersion"].as_str().unwrap_or_default();
    let stated_group = stated.split('/').next().unwrap_or_default();
    let resembling = namesakes
        .iter()
        .find(|kind| resembles(stated_group, &kind.group));
    let Some(kind) = resembling.or(namesakes.first()) else {
        return Match::Foreign;
    };

    if stated.is_empty() {
        return without_api_version(sample, &namesakes);
    }
    let is_left_open = sample.completeness == Completeness::Excerpt && has_placeholder(stated);
    if is_left_open || kubernetes_kinds::is_built_in(&sample.group, &sample.kind) {
        return Match::Foreign;
    }

    if kind.group == stated {
        wrong_api_version(sample, kind, format!("`{stated}` lacks its version"))
    } else if !stated.contains(['.', '/']) {
        wrong_api_version(sample, kind, format!("`{stated}` lacks its group"))
    } else if !stated_group.contains('.') && resembling.is_none() {
        // The group of a CRD has a dot, so this can only be one of Kubernetes itself.
        let message = format!("{stated_group} has no kind {}", kind.name);
        wrong_api_version(sample, kind, message)
    } else {
        let message = format!(
            "this {} is not checked, since its group is {stated_group}",
            kind.name
        );
        let mut finding = at_api_version(&DOUBTFUL, sample, kind, message);
        finding.help += ", unless it is another project's kind of the same name";
        Match::Fault(Box::new(finding))
    }
}

/// Many projects have a Service or a Role of their own. But no CRD has a group without a dot.
fn as_kind_of_kubernetes<'a>(kind: &Kind, sample: &Sample) -> Match<'a> {
    let stated = sample.value["apiVersion"].as_str().unwrap_or_default();
    let is_left_open = !sample.is_whole() && (stated.is_empty() || has_placeholder(stated));
    if is_left_open || sample.group.contains('.') {
        return Match::Foreign;
    }

    let message = match stated {
        "" => format!("this {} has no `apiVersion`", kind.name),
        _ => format!("{} is not served as {stated}", kind.name),
    };
    wrong_api_version(sample, kind, message)
}

fn without_api_version<'a>(sample: &Sample, namesakes: &[&'a Kind]) -> Match<'a> {
    match (namesakes, sample.completeness) {
        ([only], Completeness::Excerpt) => Match::Version(only, only.default_version()),
        ([first, ..], Completeness::Whole) => {
            let message = format!("this {} has no `apiVersion`", first.name);
            wrong_api_version(sample, first, message)
        }
        _ => Match::Foreign,
    }
}

/// Whether the start of an `apiVersion` is more likely our group, misremembered, than another.
fn resembles(stated: &str, group: &str) -> bool {
    is_slip_for(group, stated) || last_two_labels(stated) == last_two_labels(group)
}

fn is_slip_for(ours: &str, stated: &str) -> bool {
    strsim::damerau_levenshtein(ours, stated) <= MOST_SLIPS
}

fn last_two_labels(group: &str) -> &str {
    let start = group
        .rmatch_indices('.')
        .nth(1)
        .map_or(0, |(dot, _)| dot + 1);
    &group[start..]
}

fn wrong_api_version<'a>(sample: &Sample, kind: &Kind, message: String) -> Match<'a> {
    Match::Fault(Box::new(at_api_version(&INVALID, sample, kind, message)))
}

fn at_api_version(rule: &Rule, sample: &Sample, kind: &Kind, message: String) -> Finding {
    let help = format!("use {}", kind.api_version(kind.default_version()));
    rule.finding_in_sample(sample, &Step::keys(["apiVersion"]), message, help)
}
