//! Turns a link such as `[the zones]`, whose address stands on a line of its own, into a plain one.
//!
//! That is how Go's doc comments write a link, and Markdown has the same form.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use pulldown_cmark::{Event, Parser, Tag};
use regex::{Captures, Regex, regex};

use super::mask::LINK_TARGET;
use crate::util::text::single_spaced;

/// A text whose addresses would make it more than this many times as long stays as it is.
const MOST_GROWTH: usize = 16;

/// Matches a whole line such as `[the zones]: https://example.com/zones`.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"(?m)^ {{0,3}}\[([^\[\]\n]+)\]:[ \t]*<?({LINK_TARGET})>?[ \t]*$\n?");
    Regex::new(&pattern).expect("a valid pattern")
});

struct Definition<'a> {
    line: Range<usize>,
    target: &'a str,
    is_used: bool,
}

/// Writes each reference as `[words](address)`, and drops the line that defined it.
///
/// A definition that nothing refers to stays, since its address would be lost. So does code.
pub fn with_inline_links(text: &str) -> Cow<'_, str> {
    if !text.contains("]:") {
        return Cow::Borrowed(text);
    }
    let code = code_in(text);
    let mut definitions = definitions_in(text, &code);

    // This matches `[words]`, `[words][]` and `[words][label]`.
    let references = regex!(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\])?");
    let mut edits = Vec::new();
    let mut added = 0;
    for reference in references.captures_iter(text) {
        let range = reference.get_match().range();
        if let Some(definition) = definitions.get_mut(&label_of(&reference))
            && can_be_link(&range, text)
            && !is_inside(&code, range.start)
        {
            added += definition.target.len();
            if added > MOST_GROWTH * text.len() {
                return Cow::Borrowed(text);
            }
            definition.is_used = true;
            edits.push((range, format!("[{}]({})", &reference[1], definition.target)));
        }
    }

    let used = definitions.into_values().filter(|own| own.is_used);
    edits.extend(used.map(|definition| (definition.line, String::new())));
    Cow::Owned(edited(text, edits))
}

/// Of two definitions with one label, the first counts.
fn definitions_in<'a>(text: &'a str, code: &[Range<usize>]) -> HashMap<String, Definition<'a>> {
    let mut definitions = HashMap::default();
    for found in DEFINITION.captures_iter(text) {
        let line = found.get_match().range();
        let (_, [label, target]) = found.extract();
        if !is_inside(code, line.start) {
            definitions.entry(key_of(label)).or_insert(Definition {
                line,
                target,
                is_used: false,
            });
        }
    }
    definitions
}

fn label_of(reference: &Captures<'_>) -> String {
    let second = reference.get(2).filter(|label| !label.is_empty());
    key_of(second.map_or(&reference[1], |label| label.as_str()))
}

/// A label matches in any case, and however its lines are wrapped.
fn key_of(label: &str) -> String {
    single_spaced(label).to_lowercase()
}

/// `ports[name]` is an index, `[a](b)` has its own address, and `[a]: b` is a definition.
fn can_be_link(reference: &Range<usize>, text: &str) -> bool {
    let before = &text[..reference.start];
    let after = &text[reference.end..];

    let indented = before.trim_end_matches(' ');
    let opens_line = indented.is_empty() || indented.ends_with('\n');
    let is_definition = opens_line && after.starts_with(':');
    let is_index = before.ends_with(|letter: char| letter.is_ascii_alphanumeric());
    !is_index && !is_definition && !after.starts_with('(')
}

/// Returns the sorted byte ranges of the code spans and code blocks.
fn code_in(text: &str) -> Vec<Range<usize>> {
    Parser::new(text)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, range)| range)
        .collect()
}

fn is_inside(ranges: &[Range<usize>], offset: usize) -> bool {
    let next = ranges.partition_point(|range| range.end <= offset);
    ranges.get(next).is_some_and(|range| range.start <= offset)
}

/// Replaces each range with its text. One that overlaps an earlier range is passed over.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);

    let mut result = String::with_capacity(text.len());
    let mut copied_up_to = 0;
    for (range, replacement) in edits {
        if let Some(between) = text.get(copied_up_to..range.start) {
            result.extend([between, &replacement]);
            copied_up_to = range.end;
        }
    }
    result + &text[copied_up_to..]
}
