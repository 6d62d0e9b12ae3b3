//! Gathers changes into the lines that a person reads: the worst first, and each repetition once.

use std::collections::BTreeMap;

use super::{Change, DESCRIPTION_LOST, Impact};
use crate::model::FieldPath;
use crate::prose::{self, Inline};
use crate::text::{count, thousands};

/// More changes of wording than this become one line.
const MOST_LISTED_WORDINGS: usize = 8;

pub struct Section<'a> {
    pub impact: Impact,
    /// The number of changes before folding.
    pub total: usize,
    pub lines: Vec<Line<'a>>,
}

pub struct Line<'a> {
    /// Group and kind. A summary over many kinds has none.
    pub kind: Option<(&'a str, &'a str)>,
    pub versions: Vec<&'a str>,
    /// Empty for the kind or the version itself.
    pub paths: Vec<&'a FieldPath>,
    pub message: Vec<Inline>,
}

impl Section<'_> {
    pub fn title(&self) -> &'static str {
        match self.impact {
            Impact::Breaking => "Breaking",
            Impact::Risky => "Risky",
            Impact::Compatible => "Compatible",
            Impact::Docs => "Documentation",
        }
    }
}

pub fn sections<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Vec<Section<'a>> {
    let mut by_impact = BTreeMap::<Impact, Vec<&Change>>::new();
    changes
        .into_iter()
        .for_each(|change| by_impact.entry(change.impact).or_default().push(change));
    by_impact
        .into_iter()
        .map(|(impact, changes)| Section {
            impact,
            total: changes.len(),
            lines: lines(changes),
        })
        .collect()
}

fn lines(mut changes: Vec<&Change>) -> Vec<Line<'_>> {
    let mut summaries = Vec::new();
    for (class, verb) in [
        (DESCRIPTION_LOST, "lost"),
        ("description-added", "added"),
        ("description-changed", "reworded"),
    ] {
        if changes
            .iter()
            .filter(|change| change.change == class)
            .count()
            > MOST_LISTED_WORDINGS
        {
            summaries.push(summary(
                verb,
                changes.extract_if(.., |change| change.change == class),
            ));
        }
    }
    // First gather the versions in which the same thing happened to a field, and then the fields.
    let same_field = gather(changes, |change| {
        (
            &change.group,
            &change.kind,
            &change.path,
            prose::plain(&change.message),
        )
    });
    let fields = same_field.into_iter().map(|changes| {
        let versions: Vec<_> = changes
            .iter()
            .map(|change| change.version.as_str())
            .filter(|name| !name.is_empty())
            .collect();
        (changes[0], versions)
    });
    let same_story = gather(fields, |(change, versions)| {
        (
            &change.group,
            &change.kind,
            change.path.is_root(),
            versions.clone(),
            prose::plain(&change.message),
        )
    });
    let listed = same_story.into_iter().map(|fields| {
        let (first, versions) = &fields[0];
        let paths = fields
            .iter()
            .map(|(change, _)| &change.path)
            .filter(|path| !path.is_root())
            .collect();
        Line {
            kind: Some((&first.group, &first.kind)),
            versions: versions.clone(),
            paths,
            message: first.message.clone(),
        }
    });
    summaries.into_iter().chain(listed).collect()
}

/// Groups by key, in the order in which the keys first appear.
fn gather<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut index, mut groups) = (BTreeMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let slot = *index.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(slot + 1), Vec::new);
        groups[slot].push(item);
    }
    groups
}

fn summary<'a>(verb: &str, changes: impl Iterator<Item = &'a Change>) -> Line<'a> {
    const MOST_KINDS: usize = 6;
    let mut kinds = gather(changes, |change| (&change.group, &change.kind));
    kinds.sort_by_key(|changes| std::cmp::Reverse(changes.len()));
    let mut places: Vec<_> = kinds
        .iter()
        .take(MOST_KINDS)
        .map(|changes| format!("{} ({})", changes[0].kind, thousands(changes.len())))
        .collect();
    places.extend((kinds.len() > MOST_KINDS).then(|| count(kinds.len() - MOST_KINDS, "more kind")));
    let message = format!(
        "{} {verb}, in {}",
        count(kinds.iter().map(Vec::len).sum(), "description"),
        places.join(", ")
    );
    Line {
        kind: None,
        versions: Vec::new(),
        paths: Vec::new(),
        message: vec![Inline::Text(message)],
    }
}
