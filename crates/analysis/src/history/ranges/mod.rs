//! Finds what `diff` would say between any two releases, without comparing each pair.
//!
//! The steps in between do not add up to that. A later release may take a change back, and a rule
//! about a value that came later breaks nothing for someone who is further behind.
//!
//! But each field changes in only a few releases. Those cut the history into runs, and all pairs of
//! releases from the same two runs have the same changes to that field.

mod influence;
mod steps;

use std::collections::BTreeMap;
use std::ops::Range;

use crdbook_core::model::KindKey;
use crdbook_core::util::grouping::group_by;
use rayon::prelude::*;

use super::ReleaseChanges;
use crate::diff::{self, Change, Places};

use steps::{Steps, Subject};

/// The upgrades from any of some releases to any of some later ones. The oldest has the number 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub from: Range<usize>,
    pub to: Range<usize>,
}

/// A change, and the upgrades that have it. Changes to words alone are left out.
pub struct LastingChange {
    pub change: Change,
    /// The number of the release that brought it.
    pub release: usize,
    pub spans: Vec<Span>,
}

/// Each of the entries has the changes since the one before it.
pub fn lasting_changes(entries: &[&ReleaseChanges]) -> Vec<LastingChange> {
    let kinds = Vec::from_iter(steps::by_kind(entries));
    let kinds = kinds.into_par_iter();
    kinds
        .flat_map_iter(|(key, steps)| of_kind(key, &steps, entries))
        .collect()
}

fn of_kind(key: KindKey<'_>, steps: &Steps, entries: &[&ReleaseChanges]) -> Vec<LastingChange> {
    // The two releases that are nearest to each other stand for their span.
    let mut spans_by_pair = BTreeMap::<(usize, usize), BTreeMap<&Subject, Span>>::new();
    for subject in steps.subjects() {
        for span in steps.spans_of(subject, key, entries) {
            let pair = (span.from.end - 1, span.to.start);
            spans_by_pair.entry(pair).or_default().insert(subject, span);
        }
    }

    let found = spans_by_pair
        .par_iter()
        .flat_map_iter(|(&(from, to), spans)| {
            let changes = if to == from + 1 {
                Vec::from_iter(
                    spans
                        .keys()
                        .flat_map(|subject| steps.own_of(subject, to))
                        .cloned(),
                )
            } else {
                let (old, new) = (&entries[from].release.catalog, &entries[to].release.catalog);
                let mut places = Places::default();
                for Subject { version, path } in spans.keys() {
                    places.add(version, path);
                }
                diff::of_kind(key, old, new, Some(&places))
            };
            changes.into_iter().map(move |change| {
                let span = &spans[&Subject::of(&change)];
                traced(change, span, steps)
            })
        });
    merged(found.collect())
}

/// Gives a change the release, and the reason for accepting it, of the step that is most like it.
fn traced(mut change: Change, span: &Span, steps: &Steps) -> LastingChange {
    let within = steps.within(&Subject::of(&change), span);
    let likest = within.max_by_key(|step| {
        let other = &step.change;
        (
            other.message == change.message,
            other.new == change.new,
            other.class == change.class,
        )
    });

    change.accepted = likest
        .filter(|step| step.change.class == change.class)
        .and_then(|step| step.change.accepted.clone());
    LastingChange {
        release: likest.map_or(span.to.start, |step| step.release),
        change,
        spans: vec![span.clone()],
    }
}

/// Makes one of those that differ only in their spans.
fn merged(all: Vec<LastingChange>) -> Vec<LastingChange> {
    let groups = group_by(all, |own| {
        let change = &own.change;
        (
            own.release,
            Subject::of(change),
            change.impact,
            change.message.clone(),
            change.remarks(),
        )
    });

    let mut merged = Vec::new();
    for mut same in groups {
        let spans = joined(same.iter().flat_map(|own| own.spans.clone()).collect());
        // The witness of the oldest start has no field that a later start lacks, as a rule.
        merged.push(LastingChange {
            spans,
            ..same.swap_remove(0)
        });
    }
    merged
}

/// Joins spans that lie side by side: first along `to`, and then along `from`.
fn joined(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| (span.from.start, span.to.start));
    spans.dedup_by(|later, earlier| {
        let is_next = earlier.from == later.from && earlier.to.end == later.to.start;
        if is_next {
            earlier.to.end = later.to.end;
        }
        is_next
    });

    spans.sort_by_key(|span| (span.to.start, span.to.end, span.from.start));
    spans.dedup_by(|later, earlier| {
        let is_next = earlier.to == later.to && earlier.from.end == later.from.start;
        if is_next {
            earlier.from.end = later.from.end;
        }
        is_next
    });
    spans
}
