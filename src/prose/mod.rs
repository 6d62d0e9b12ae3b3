//! Descriptions, which are Go comments that are partly Markdown, into neutral blocks.
//!
//! The text is tidied, then everything that CommonMark would swallow is masked, and only then does
//! pulldown-cmark find the structure. No step can produce raw markup, because the blocks cannot hold any.

mod links;
mod mask;
mod parse;
mod tidy;

use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::memo::{Fingerprint, Memo};
use crate::text;

pub use links::is_safe_target;
pub use tidy::without_markers;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inline {
    Text(String),
    Code(String),
    Strong(Vec<Inline>),
    /// An address that stood bare in the text.
    Url(String),
    Link {
        label: Vec<Inline>,
        target: String,
    },
}

impl Inline {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn code(code: impl Into<String>) -> Self {
        Self::Code(code.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    Code(String),
    List(Vec<Item>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// As written, since the text may refer to it. A bullet has none.
    pub number: Option<u64>,
    pub blocks: Vec<Block>,
}

pub type Prose = Arc<[Block]>;

/// Parses each distinct text once.
pub fn parse(description: &str) -> Prose {
    static PARSED: LazyLock<Memo<Prose>> = LazyLock::new(Memo::default);
    PARSED.get_or(Fingerprint::of(description), || blocks(description).into())
}

pub fn blocks(description: &str) -> Vec<Block> {
    parse::blocks(&mask::mask(&tidy::tidy(description)))
}

/// Whether anything is left to read once generator markers are gone.
pub fn has_words(description: &str) -> bool {
    description.starts_with(char::is_alphanumeric)
        || !without_markers(description).trim().is_empty()
}

pub fn plain(inlines: &[Inline]) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Code(text) | Inline::Url(text) => text.clone(),
        Inline::Strong(inner) | Inline::Link { label: inner, .. } => plain(inner),
    };
    inlines.iter().map(piece).collect()
}

/// The first sentence, as one line of plain text.
pub fn summary(description: &str) -> String {
    const LONGEST: usize = 200;
    let mut blocks = &parse(description)[..];
    let opening = loop {
        match blocks.first() {
            None => return String::new(),
            Some(Block::Paragraph(inlines)) => break plain(inlines),
            Some(Block::Code(code)) => break text::single_spaced(code),
            Some(Block::List(items)) => blocks = items.first().map_or(&[], |item| &item.blocks),
        }
    };
    let is_abbreviation = |before: &str| {
        ["e.g", "i.e", " vs", "etc", "E.g", "a.k.a"]
            .iter()
            .any(|short| before.ends_with(short))
    };
    let full_stop = opening
        .match_indices(". ")
        .map(|(at, _)| at)
        .find(|&at| !is_abbreviation(&opening[..at]))
        .map(|at| at + 1);
    let ideographic_stop = opening.find('。').map(|at| at + '。'.len_utf8());
    text::shorten(
        &opening[..full_stop
            .into_iter()
            .chain(ideographic_stop)
            .min()
            .unwrap_or(opening.len())],
        LONGEST,
    )
}

/// Whether a description says that its own field is deprecated, as opposed to mentioning the word.
pub fn declares_deprecation(name: &str, description: &str) -> bool {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        let at_start = r"\A\W*(?i:deprecated)\s*(?:\z|[^\w\s]|(?i:in|since|as|use|and|please|field|for|by)\b|[A-Z])";
        let opens_sentence = r"(?:\n\s*|[.!)]\s+|[(\[*])(?:Deprecated|DEPRECATED)(?:\s*(?:\z|[^\w\s])| (?:in|since|as of)\b)";
        Regex::new(&format!(
            r"(?-u:\b)(?i:deprecated):|{at_start}|{opens_sentence}|\(deprecated\)"
        ))
        .expect("a valid pattern")
    });
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        let subject = r"(?:this\s+(?:field|option|setting|property|parameter|attribute|flag|type|api|resource)|this|\A\W*(\w+)\W*?|[.\n]\s*(\w+))";
        Regex::new(
            &format!(r"(?i-u){subject}\s+(?:is|has\s+been|was)\s+(?:now\s+)?deprecated")
                .replace(r"\W", r"[[:punct:]\s]"),
        )
        .expect("a valid pattern")
    });
    if !description.contains("eprecated") && !description.contains("EPRECATED") {
        return false;
    }
    let about_this_field = |found: regex::Captures<'_>| {
        found
            .get(1)
            .or(found.get(2))
            .is_none_or(|word| word.as_str().eq_ignore_ascii_case(name))
    };
    LABEL.is_match(description) || STATEMENT.captures_iter(description).any(about_this_field)
}

#[cfg(test)]
mod tests;
