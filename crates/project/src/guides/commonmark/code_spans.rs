//! Tells the prose of a line from its inline code.

use std::ops::Range;

use regex::{Captures, Regex, regex};

pub struct CodeSpans(Vec<Range<usize>>);

impl CodeSpans {
    pub fn of(text: &str) -> Self {
        let backticks_pattern = regex!("`+");

        let mut spans = Vec::new();
        let mut runs = backticks_pattern.find_iter(text);
        while let Some(opening) = runs.next() {
            // A span that this line does not close goes on in the next.
            let closing = runs.find(|run| run.len() == opening.len());
            spans.push(opening.start()..closing.map_or(text.len(), |run| run.end()));
        }
        Self(spans)
    }

    pub fn hold(&self, offset: usize) -> bool {
        let next = self
            .0
            .get(self.0.partition_point(|span| span.end <= offset));
        next.is_some_and(|span| span.contains(&offset))
    }
}

/// Lists the matches that do not start in inline code.
pub fn matches_in_prose<'t>(
    text: &'t str,
    wanted: &'t Regex,
) -> impl Iterator<Item = Captures<'t>> {
    let spans = CodeSpans::of(text);
    wanted
        .captures_iter(text)
        .filter(move |found| !spans.hold(found.get_match().start()))
}

/// Replaces the matches that do not start in inline code.
pub fn replace_in_prose(
    text: &str,
    wanted: &Regex,
    mut replacement: impl FnMut(&Captures<'_>) -> String,
) -> String {
    let spans = CodeSpans::of(text);
    let replaced = wanted.replace_all(text, |found: &Captures<'_>| {
        if spans.hold(found.get_match().start()) {
            found[0].to_owned()
        } else {
            replacement(found)
        }
    });
    replaced.into_owned()
}
