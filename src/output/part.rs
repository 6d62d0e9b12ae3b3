//! Finds the part of a document that its authors have marked for crdbook to write.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::decode::decode;
use crate::diagnostic::{Diagnostic, Position};
use crate::source;

/// Matches a marker as a comment of HTML, MDX or AsciiDoc, and captures `start` or `end`.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let html = r"<!--\s*crdbook:\s*(start|end)\s*-->";
    let mdx = r"\{/\*\s*crdbook:\s*(start|end)\s*\*/\}";
    let asciidoc = r"(?mR:^\x{feff}?//[ \t]*crdbook:[ \t]*(start|end)[ \t]*$)";
    Regex::new(&[html, mdx, asciidoc].join("|")).expect("a valid pattern")
});

/// Only a file that crdbook wrote whole has this line.
const WRITTEN_WHOLE: &str = "Written by `crdbook markdown`.";

/// A document without the part between its markers. It is kept byte for byte.
pub struct Frame {
    /// The text up to and including the first marker.
    before: String,
    /// The text from the second marker on.
    after: String,
}

struct Marker {
    range: Range<usize>,
    is_start: bool,
}

impl Frame {
    /// Returns `None` if there is no such file, or if it has no markers.
    pub fn of(path: &Path) -> Result<Option<Self>, Diagnostic> {
        if !path.is_file() {
            return Ok(None);
        }
        // Whether a file that cannot be read may be replaced is for the guard to say.
        let Ok(bytes) = source::read_file(path) else {
            return Ok(None);
        };
        if !MARKER.is_match(&decode(&bytes).text) {
            return Ok(None);
        }

        let frame = match str::from_utf8(&bytes) {
            Ok(text) => Self::in_text(text),
            Err(_) => Err(Diagnostic::error(
                "the file has crdbook's markers, but is not UTF-8 text",
            )
            .hint("save it as UTF-8")),
        };
        frame.map_err(|error| error.in_file(path.display().to_string()))
    }

    fn in_text(text: &str) -> Result<Option<Self>, Diagnostic> {
        let code = code_ranges(text);
        let (quoted, markers): (Vec<Marker>, Vec<Marker>) = all_markers(text)
            .into_iter()
            .partition(|marker| is_quoted(marker, &code, text));

        let (culprit, cause) = match &markers[..] {
            [start, end] if start.is_start && !end.is_start => {
                return Ok(Some(Self {
                    before: text[..start.range.end].to_owned(),
                    after: text[end.range.start..].to_owned(),
                }));
            }
            [] => match quoted.first().filter(|_| !text.contains(WRITTEN_WHOLE)) {
                Some(first) => (first, "crdbook's markers stand only inside code"),
                None => return Ok(None),
            },
            [first, ..] if !first.is_start => {
                (first, "`crdbook:end` has no `crdbook:start` before it")
            }
            [start] => (start, "`crdbook:start` has no `crdbook:end` after it"),
            [_, second] => (second, "this is a second `crdbook:start`"),
            [_, _, third, ..] => (
                third,
                "the file has more than one pair of crdbook's markers",
            ),
        };
        let error = Diagnostic::error(cause).at(Position::after(&text[..culprit.range.start]));
        Err(error.hint(
            "put one <!-- crdbook:start --> and then one <!-- crdbook:end --> around the place \
             for the reference",
        ))
    }

    /// Lists the document's own headings, whose anchors the reference must leave alone.
    pub fn headings(&self) -> Vec<String> {
        let mut headings = headings_in(&self.before);
        headings.extend(headings_in(&self.after));
        headings
    }

    /// Returns the whole document, with the line ends that it had.
    pub fn around(&self, part: &str) -> String {
        let mut part = format!("\n\n{}\n\n", part.trim_matches('\n'));
        if self.before.contains("\r\n") || self.after.contains("\r\n") {
            part = part.replace('\n', "\r\n");
        }
        [&self.before, &part, &self.after]
            .map(String::as_str)
            .concat()
    }
}

fn all_markers(text: &str) -> Vec<Marker> {
    let markers = MARKER.captures_iter(text).map(|captures| {
        let (_, [word]) = captures.extract();
        Marker {
            range: captures.get_match().range(),
            is_start: word == "start",
        }
    });
    markers.collect()
}

/// A README may well show the markers, to explain them. The ranges are sorted.
fn is_quoted(marker: &Marker, code: &[Range<usize>], text: &str) -> bool {
    let start = marker.range.start;
    let next = code.partition_point(|range| range.end <= start);
    text[..start].ends_with('\\') || code.get(next).is_some_and(|range| range.contains(&start))
}

fn code_ranges(text: &str) -> Vec<Range<usize>> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, range)| range)
        .collect()
}

fn headings_in(text: &str) -> Vec<String> {
    let mut headings = Vec::new();
    let mut words = String::new();
    for event in Parser::new(text.trim_start_matches('\u{feff}')) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::End(TagEnd::Heading(_)) => headings.push(std::mem::take(&mut words)),
            _ => {}
        }
    }
    headings
}
