//! Writes the users' text as Markdown, for GitHub or for any engine.

mod blocks;
mod cell;
mod escape;
mod inlines;

use crdbook_core::markdown::prose::{Block, Inline};

use super::{Markup, TextPosition};
use crate::view::levels::Levels;

/// Knows the dialect, and where in a document its text will stand.
#[derive(Clone, Copy)]
pub struct Writer {
    dialect: Dialect,
    in_cell: bool,
    in_link: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Github,
    /// What all engines read alike.
    Portable,
}

impl Writer {
    pub const GITHUB: Self = Self::new(Dialect::Github);
    pub const PORTABLE: Self = Self::new(Dialect::Portable);

    const fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            in_cell: false,
            in_link: false,
        }
    }

    fn in_cell(mut self) -> Self {
        self.in_cell = true;
        self
    }

    pub fn in_link(mut self) -> Self {
        self.in_link = true;
        self
    }

    fn may_use_html(self) -> bool {
        self.dialect == Dialect::Github
    }
}

impl Markup for Writer {
    fn phrase(&self, inlines: &[Inline], position: TextPosition) -> String {
        match position {
            TextPosition::InLine => self.inlines(inlines),
            TextPosition::LineStart => self.line(inlines),
            TextPosition::InCell => self.in_cell().inlines(inlines),
            TextPosition::InLink => self.in_cell().in_link().inlines(inlines),
        }
    }

    fn paragraphs(&self, blocks: &[Block]) -> String {
        self.blocks(blocks)
    }

    fn listing(&self, code: &str, language: &str) -> String {
        self.fenced(code, language)
    }

    fn field_cell(&self, levels: &Levels) -> String {
        self.in_cell().cell(levels)
    }

    fn address(&self, url: &str) -> String {
        let mut target = String::new();
        Self::push_target(url, &mut target);
        target
    }

    fn heading_level(&self, depth: usize) -> String {
        "#".repeat(depth)
    }

    fn has_listings_in_cells(&self) -> bool {
        self.may_use_html()
    }

    fn can_add_anchor(&self, anchor: &str) -> bool {
        self.may_use_html()
            && anchor
                .chars()
                .all(|c| c.is_alphanumeric() || "-_./".contains(c))
    }
}
