//! What a page says, worked out once for HTML, Markdown and the terminal. The sole owner of URLs and anchors.

mod conditions;
pub mod facts;
pub mod fields;
pub mod headings;
pub mod kinds;
pub mod tables;
pub mod urls;

use crate::prose::Inline;
use crate::text::visible_line;

/// A name, pattern or value from a CRD, as code on one line.
pub fn code(text: &str) -> Inline {
    Inline::code(visible_line(text))
}

/// The phrases with commas between them, and `last` before the final one.
fn listed(
    phrases: impl IntoIterator<Item = Vec<Inline>>,
    separator: &str,
    last: &str,
) -> Vec<Inline> {
    let (mut joined, mut phrases) = (Vec::new(), phrases.into_iter().peekable());
    while let Some(phrase) = phrases.next() {
        if !joined.is_empty() {
            joined.push(Inline::text(if phrases.peek().is_some() {
                separator
            } else {
                last
            }));
        }
        joined.extend(phrase);
    }
    joined
}
