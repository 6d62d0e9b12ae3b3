//! Writes the users' text as AsciiDoc.

mod blocks;
mod escape;
mod inlines;

use crdbook_core::markdown::prose::{Block, Inline};

use super::{Markup, TextPosition};
use crate::view::levels::{Level, Levels};

pub struct Asciidoc;

impl Markup for Asciidoc {
    fn phrase(&self, inlines: &[Inline], position: TextPosition) -> String {
        match position {
            TextPosition::InLine => inlines::write(inlines),
            TextPosition::LineStart | TextPosition::InCell => inlines::line(inlines),
            TextPosition::InLink => inlines::label(inlines),
        }
    }

    fn paragraphs(&self, blocks: &[Block]) -> String {
        blocks::write(blocks)
    }

    fn listing(&self, code: &str, language: &str) -> String {
        blocks::listing(code, language)
    }

    /// The templates give this column the style `a`, so that its cells can hold any block.
    fn field_cell(&self, levels: &Levels) -> String {
        let mut parts = Vec::new();
        for level in levels.iter() {
            parts.extend(level.label.map(|label| format!("*{label}:*")));
            parts.extend(parts_of_level(level));
        }
        parts.join("\n\n")
    }

    fn address(&self, url: &str) -> String {
        escape::address(url)
    }

    fn heading_level(&self, depth: usize) -> String {
        "=".repeat(depth)
    }

    fn has_listings_in_cells(&self) -> bool {
        true
    }

    /// An id in a heading must be a name as XML has them.
    fn can_add_anchor(&self, anchor: &str) -> bool {
        anchor.starts_with(char::is_alphabetic)
            && anchor
                .chars()
                .all(|c| c.is_alphanumeric() || "-_.".contains(c))
            && !["--", "__", ".."].iter().any(|run| anchor.contains(run))
    }
}

fn parts_of_level(level: &Level) -> Vec<String> {
    let mut parts = Vec::new();
    parts.extend(level.description.as_deref().map(blocks::write));

    if let Some(comment) = &level.type_comment {
        parts.push(label(&comment.name));
        parts.push(blocks::write(&comment.prose));
    }

    let facts: Vec<String> = level
        .facts
        .iter()
        .map(|fact| {
            format!(
                "{} {}",
                label(fact.label.as_str()),
                inlines::write(&fact.value)
            )
        })
        .collect();
    if !facts.is_empty() {
        parts.push(facts.join(" +\n"));
    }

    if let Some(values) = &level.values {
        parts.push(label(values.label));
        parts.push(blocks::write(&[values.to_block()]));
    }
    parts
}

fn label(text: &str) -> String {
    format!("_{}:_", escape::text(text))
}
