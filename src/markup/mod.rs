//! What a language such as Markdown or AsciiDoc must be able to write for a reference.

pub mod asciidoc;
pub mod html;
pub mod markdown;

use crdbook_core::markdown::prose::{Block, Inline};

use crate::view::levels::Levels;

/// Where some words will stand. That decides which of their symbols need escaping.
#[derive(Clone, Copy, PartialEq)]
pub enum TextPosition {
    InLine,
    /// At the start of a line or of a list item.
    LineStart,
    /// In a table cell, or at its start.
    InCell,
    /// In the label of a link, which may be in a table cell.
    InLink,
}

/// The users' text goes through these methods, and comes out showing exactly as it was typed.
pub trait Markup: Sync {
    fn phrase(&self, inlines: &[Inline], position: TextPosition) -> String;

    /// Writes paragraphs, lists and code on lines of their own.
    fn paragraphs(&self, blocks: &[Block]) -> String;

    /// Writes a block of code. The language may be empty.
    fn listing(&self, code: &str, language: &str) -> String;

    /// Writes the words and facts of a field as one table cell.
    fn field_cell(&self, levels: &Levels) -> String;

    /// Writes an address as the target of a link.
    fn address(&self, url: &str) -> String;

    /// Returns the signs that open a heading. The title is at depth 1.
    fn heading_level(&self, depth: usize) -> String;

    /// Whether a cell can hold code of several lines.
    fn has_listings_in_cells(&self) -> bool;

    /// Whether it can give a heading this anchor beside its own.
    fn can_add_anchor(&self, anchor: &str) -> bool;

    fn words(&self, text: &str, position: TextPosition) -> String {
        self.phrase(&[Inline::text(text)], position)
    }
}

/// Writes a symbol by its number, which means nothing else in any of these languages.
fn push_entity(letter: char, out: &mut String) {
    out.push_str(&format!("&#{};", u32::from(letter)));
}
