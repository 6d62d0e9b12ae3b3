//! Gathers changes into the lines that a person reads: the worst first, and each repetition once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crdbook_core::model::{FieldPath, KindKey};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{count, thousands};

use super::change::Change;
use super::class::{Class, Impact};
use super::message::Message;
use super::witness::Witness;

/// If more descriptions than this changed in the same way, they become one line.
const MOST_LISTED_DESCRIPTIONS: usize = 8;
/// That line names at most this many kinds.
const MOST_NAMED_KINDS: usize = 6;

const DESCRIPTION_VERBS: [(Class, &str); 3] = [
    (Class::DescriptionLost, "lost"),
    (Class::DescriptionAdded, "added"),
    (Class::DescriptionChanged, "reworded"),
];

/// The changes that have one impact.
pub struct ImpactSection<'a> {
    pub impact: Impact,
    /// The number of changes before folding.
    pub total: usize,
    pub lines: Vec<FoldedChange<'a>>,
}

/// One thing that happened, with all the versions and fields of a kind to which it happened.
pub struct FoldedChange<'a> {
    /// A summary over many kinds has no kind.
    pub kind: Option<KindKey<'a>>,
    pub versions: Vec<&'a str>,
    /// There is no path for a change to the kind or the version itself.
    pub paths: Vec<&'a FieldPath>,
    pub message: Message,
    /// The changes for which it stands.
    pub changes: Vec<&'a Change>,
}

impl<'a> FoldedChange<'a> {
    pub fn class(&self) -> Option<Class> {
        Some(self.changes.first()?.class)
    }

    /// Returns words such as "no failing manifest was found", and the reason for accepting it.
    pub fn remarks(&self) -> Vec<String> {
        self.changes
            .first()
            .map_or(Vec::new(), |first| first.remarks())
    }

    /// One manifest speaks for all its fields and versions.
    pub fn witness(&self) -> Option<&'a Witness> {
        let mut changes = self.changes.iter();
        changes.find_map(|change| change.evidence.witness())
    }
}

/// Many reworded descriptions become one line, whatever their kinds.
pub fn sections<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Vec<ImpactSection<'a>> {
    sections_of(changes, |changes| lines(changes, summary_across_kinds))
}

/// Each line is about one kind, so that a reader can choose lines by their kinds.
pub fn sections_by_kind<'a>(
    changes: impl IntoIterator<Item = &'a Change>,
) -> Vec<ImpactSection<'a>> {
    sections_of(changes, |changes| {
        let by_kind = group_by(changes, |change| change.kind_key()).into_iter();
        Vec::from_iter(by_kind.flat_map(|changes| lines(changes, summary_of_one_kind)))
    })
}

fn sections_of<'a>(
    changes: impl IntoIterator<Item = &'a Change>,
    lines: impl Fn(Vec<&'a Change>) -> Vec<FoldedChange<'a>>,
) -> Vec<ImpactSection<'a>> {
    let mut by_impact = BTreeMap::<Impact, Vec<&Change>>::new();
    for change in changes {
        by_impact.entry(change.impact).or_default().push(change);
    }

    by_impact
        .into_iter()
        .map(|(impact, changes)| ImpactSection {
            impact,
            total: changes.len(),
            lines: lines(changes),
        })
        .collect()
}

fn lines<'a>(
    mut changes: Vec<&'a Change>,
    summary: fn(Vec<&'a Change>, &str) -> FoldedChange<'a>,
) -> Vec<FoldedChange<'a>> {
    let mut lines = Vec::new();
    for (class, verb) in DESCRIPTION_VERBS {
        if changes
            .iter()
            .filter(|change| change.class == class)
            .count()
            > MOST_LISTED_DESCRIPTIONS
        {
            let of_class = changes.extract_if(.., |change| change.class == class);
            let by_reason = group_by(of_class, |change| change.remarks());
            lines.extend(by_reason.into_iter().map(|same| summary(same, verb)));
        }
    }

    lines.extend(gather_fields(gather_versions(changes)));
    lines
}

/// Makes one line of the same change to the same field in several versions.
fn gather_versions(changes: Vec<&Change>) -> Vec<FoldedChange<'_>> {
    let mut lines = Vec::new();
    for same in group_by(changes, |change| {
        (
            change.kind_key(),
            &change.path,
            &change.message,
            change.remarks(),
        )
    }) {
        let first = same[0];
        let versions = same.iter().map(|change| change.version.as_str());
        lines.push(FoldedChange {
            kind: Some(first.kind_key()),
            versions: versions.filter(|name| !name.is_empty()).collect(),
            paths: if first.path.is_root() {
                Vec::new()
            } else {
                vec![&first.path]
            },
            message: first.message.clone(),
            changes: same,
        });
    }
    lines
}

/// Makes one line of those that differ only in their field.
fn gather_fields(lines: Vec<FoldedChange<'_>>) -> Vec<FoldedChange<'_>> {
    let groups = group_by(lines, |line| {
        (
            line.kind,
            line.versions.clone(),
            line.paths.is_empty(),
            line.message.clone(),
            line.remarks(),
        )
    });

    let mut gathered = Vec::new();
    for mut same in groups {
        let paths = same.iter().flat_map(|line| line.paths.clone()).collect();
        let changes = same.iter().flat_map(|line| line.changes.clone()).collect();
        gathered.push(FoldedChange {
            paths,
            changes,
            ..same.swap_remove(0)
        });
    }
    gathered
}

/// Words a line such as "20 descriptions lost".
fn summary_of_one_kind<'a>(changes: Vec<&'a Change>, verb: &str) -> FoldedChange<'a> {
    let versions = group_by(&changes, |change| &change.version);
    let fields = group_by(&changes, |change| &change.path);
    FoldedChange {
        kind: Some(changes[0].kind_key()),
        versions: Vec::from_iter(versions.iter().map(|same| same[0].version.as_str())),
        paths: Vec::new(),
        message: Message::Plain(format!("{} {verb}", count(fields.len(), "description"))),
        changes,
    }
}

/// Words a line such as "30 descriptions lost, in Widget (20), Gadget (10)".
fn summary_across_kinds<'a>(changes: Vec<&'a Change>, verb: &str) -> FoldedChange<'a> {
    let total = count(changes.len(), "description");
    let mut by_kind = group_by(&changes, |change| change.kind_key());
    by_kind.sort_by_key(|changes| Reverse(changes.len()));

    let mut places = Vec::new();
    for changes in by_kind.iter().take(MOST_NAMED_KINDS) {
        places.push(format!(
            "{} ({})",
            changes[0].kind,
            thousands(changes.len())
        ));
    }
    if by_kind.len() > MOST_NAMED_KINDS {
        places.push(count(by_kind.len() - MOST_NAMED_KINDS, "more kind"));
    }

    let message = Message::Plain(format!("{total} {verb}, in {}", places.join(", ")));
    FoldedChange {
        kind: None,
        versions: Vec::new(),
        paths: Vec::new(),
        message,
        changes,
    }
}
