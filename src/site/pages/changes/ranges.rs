//! Gives a release its lines for a reader who has chosen two releases, beside its own.

use std::collections::BTreeSet;

use crdbook_analysis::diff::fold::{self, FoldedChange};
use crdbook_analysis::diff::{Change, Impact};
use crdbook_analysis::history::{LastingChange, Span};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::grouping::group_by;
use foldhash::HashMap;
use serde::Serialize;

/// When the page shows a line.
#[derive(Clone, Default, Serialize)]
pub struct Showing {
    /// The upgrades that have it, as in `0-2:3-5 4-4:5-5`. Without this, all that pass its release do.
    spans: Option<String>,
    /// Whether it is no change from the release before, and so only for an upgrade.
    pub is_for_upgrades: bool,
}

pub struct ShownLine<'a> {
    pub impact: Impact,
    pub line: FoldedChange<'a>,
    pub showing: Showing,
}

/// `lasting` holds what the release has brought, and `usual` is the span of all upgrades past it.
pub fn lines<'a>(
    steps: &'a [Change],
    lasting: &[&'a LastingChange],
    usual: &Span,
) -> Vec<ShownLine<'a>> {
    let mut for_upgrades = Vec::new();
    for same in group_by(lasting, |own| written(&own.spans)) {
        let is_usual = same[0].spans == std::slice::from_ref(usual);
        let showing = Showing {
            spans: (!is_usual).then(|| written(&same[0].spans)),
            is_for_upgrades: true,
        };
        for_upgrades.extend(folded(same.iter().map(|own| &own.change), &showing));
    }

    let mut lines = folded(steps, &Showing::default());
    let mut by_words = HashMap::default();
    for (index, shown) in lines.iter_mut().enumerate() {
        if shown.impact != Impact::Docs {
            shown.showing.spans = Some(String::new());
            by_words.insert(words_of(shown), index);
        }
    }

    // Most lines are the same for both readers, and stand in the page once.
    for shown in for_upgrades {
        match by_words.remove(&words_of(&shown)) {
            Some(index) => lines[index].showing.spans = shown.showing.spans,
            None => lines.push(shown),
        }
    }
    lines
}

pub fn folded<'a>(
    changes: impl IntoIterator<Item = &'a Change>,
    showing: &Showing,
) -> Vec<ShownLine<'a>> {
    let mut lines = Vec::new();
    for section in fold::sections_by_kind(changes) {
        lines.extend(section.lines.into_iter().map(|line| ShownLine {
            impact: section.impact,
            line,
            showing: showing.clone(),
        }));
    }
    lines
}

fn words_of(shown: &ShownLine<'_>) -> Fingerprint {
    let line = &shown.line;
    let places = BTreeSet::from_iter(
        line.changes
            .iter()
            .map(|own| (&own.version, own.path.as_str())),
    );
    Fingerprint::of(&(
        shown.impact,
        line.kind,
        places,
        &line.message,
        line.remarks(),
    ))
}

fn written(spans: &[Span]) -> String {
    let all = spans.iter().map(|Span { from, to }| {
        format!(
            "{}-{}:{}-{}",
            from.start,
            from.end - 1,
            to.start,
            to.end - 1
        )
    });
    Vec::from_iter(all).join(" ")
}
