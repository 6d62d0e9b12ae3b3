//! Finds the part of a document that its authors have marked for crdbook to write.

mod outline;

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_project::config::Flavor;
use crdbook_project::source;
use regex::Regex;

use outline::DocumentOutline;

/// Matches a marker as a comment of HTML, MDX or AsciiDoc, and captures `start` or `end`.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let html = r"<!--\s*crdbook:\s*(start|end)\s*-->";
    let mdx = r"\{/\*\s*crdbook:\s*(start|end)\s*\*/\}";
    let asciidoc = r"(?mR:^\x{feff}?//[ \t]*crdbook:[ \t]*(start|end)[ \t]*$)";
    Regex::new(&[html, mdx, asciidoc].join("|")).expect("a valid pattern")
});

/// A document without the part between its markers. It is kept byte for byte.
pub struct AroundMarkers {
    /// The text up to and including the first marker.
    before: String,
    /// The text from the second marker on.
    after: String,
    /// The headings and ids of the document, whose anchors the reference must leave alone.
    pub anchors: Vec<String>,
    /// The depth of the last heading before the part, or 1 for the title.
    pub depth: usize,
}

/// What the markers of a file say.
pub enum Marking {
    /// There is no such file, or it has no markers.
    None,
    Part(AroundMarkers),
    /// The markers stand inside code. That is a slip, unless a description quotes them.
    OnlyQuoted(Diagnostic),
}

struct Marker {
    range: Range<usize>,
    is_start: bool,
}

impl Marking {
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        if !path.is_file() {
            return Ok(Self::None);
        }
        // Whether a file that cannot be read may be replaced is for the guard to say.
        let Ok(bytes) = source::read_file(path) else {
            return Ok(Self::None);
        };
        if !MARKER.is_match(&decode(&bytes).text) {
            return Ok(Self::None);
        }

        let marking = match str::from_utf8(&bytes) {
            Ok(text) if Flavor::of_file(path) == Some(Flavor::Asciidoc) => {
                Self::in_text(text, DocumentOutline::of_asciidoc(text))
            }
            Ok(text) => Self::in_text(text, DocumentOutline::of_markdown(text)),
            Err(_) => Err(Diagnostic::error(
                "the file has crdbook's markers, but is not UTF-8 text",
            )
            .hint("save it as UTF-8")),
        };

        let name = path.display().to_string();
        match marking {
            Ok(Self::OnlyQuoted(slip)) => Ok(Self::OnlyQuoted(slip.in_file(name))),
            other => other.map_err(|error| error.in_file(name)),
        }
    }

    fn in_text(text: &str, outline: DocumentOutline) -> Result<Self, Diagnostic> {
        let (quoted, markers): (Vec<Marker>, Vec<Marker>) = all_markers(text)
            .into_iter()
            .partition(|marker| is_quoted(marker, &outline, text));

        if markers.is_empty() {
            return Ok(quoted.first().map_or(Self::None, |first| {
                let slip = fault(first, "crdbook's markers stand only inside code", text);
                Self::OnlyQuoted(slip.hint("look for an indent, or an open fence above them"))
            }));
        }
        let part = between(&markers, text)?;
        Ok(Self::Part(AroundMarkers::without(part, text, outline)))
    }
}

impl AroundMarkers {
    fn without(part: Range<usize>, text: &str, outline: DocumentOutline) -> Self {
        let mut headings = outline.headings.iter();
        let above = headings.rfind(|heading| heading.position < part.start);
        let anchors = outline.anchors.into_iter();
        let own_anchors = anchors.filter(|anchor| !part.contains(&anchor.position));
        Self {
            before: text[..part.start].to_owned(),
            after: text[part.end..].to_owned(),
            anchors: own_anchors.map(|anchor| anchor.name).collect(),
            depth: above.map_or(1, |heading| heading.depth),
        }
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

/// A README may well show the markers, to explain them.
fn is_quoted(marker: &Marker, outline: &DocumentOutline, text: &str) -> bool {
    let start = marker.range.start;
    text[..start].ends_with('\\') || outline.is_code(start)
}

/// Returns what lies between the markers, of which there is at least one.
fn between(markers: &[Marker], text: &str) -> Result<Range<usize>, Diagnostic> {
    let (culprit, cause) = match markers {
        [first, ..] if !first.is_start => (first, "`crdbook:end` has no `crdbook:start` before it"),
        [start, end] if !end.is_start => return Ok(start.range.end..end.range.start),
        [_, second] => (second, "this is a second `crdbook:start`"),
        [_, _, third, ..] => (
            third,
            "the file has more than one pair of crdbook's markers",
        ),
        _ => (&markers[0], "`crdbook:start` has no `crdbook:end` after it"),
    };
    Err(fault(culprit, cause, text))
}

fn fault(marker: &Marker, cause: &str, text: &str) -> Diagnostic {
    let error = Diagnostic::error(cause).at(Position::after(&text[..marker.range.start]));
    error.hint(
        "put one <!-- crdbook:start --> and then one <!-- crdbook:end --> around the place for \
         the reference",
    )
}
