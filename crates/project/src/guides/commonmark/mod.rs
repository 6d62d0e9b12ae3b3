//! Turns Markdown that was written for MkDocs, Hugo, Docusaurus or mdBook into CommonMark.
//!
//! It takes two passes. `expand` puts in included files and shortcodes, and replaces what stands
//! within a line. `boxes` then writes each note and tab as a block quote. Every line remembers
//! where it was typed.

mod arguments;
pub mod asciidoc;
mod boxes;
mod calls;
mod code_spans;
mod code_tags;
mod expand;
mod foreign;
mod html_blocks;
mod includes;
mod inline;
mod lines;
mod mdx;
mod openers;
mod template_tags;

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Position};

use super::shortcodes::{Invocation, Output};
use crate::config::Generator;

pub use arguments::{Arguments, language_of};
pub use boxes::{BOX_CLASS, with_plain_boxes};
pub use foreign::ForeignSyntax;
pub use inline::REF_SCHEME;
pub use lines::{Line, LineOrigin};
pub use template_tags::is_raw_tag;

/// What a page can ask for.
pub trait Surroundings {
    /// Returns the generator that the pages were written for, if the config names it.
    fn generator(&self) -> Option<Generator>;

    /// Returns the value of one of the site's parameters.
    fn parameter(&self, name: &str) -> Option<&str>;

    /// Reads the file that an include names, where the include stands in the file `from`.
    fn include(&self, name: &str, from: &str) -> Result<Included, Diagnostic>;

    /// Whether the project has a template for a shortcode of this name.
    fn has_shortcode(&self, name: &str) -> bool;

    fn run_shortcode(&self, invocation: &Invocation) -> Result<Output, Diagnostic>;
}

pub struct Included {
    pub file: PathBuf,
    /// The file as messages name it.
    pub name: String,
    pub text: String,
}

pub struct Converted {
    pub text: String,
    pub notes: Notes,
    /// For each line of `text`, the offset of its end and where it was typed.
    origins: Vec<(usize, LineOrigin)>,
}

/// What was learnt on the way.
#[derive(Default)]
pub struct Notes {
    pub warnings: Vec<Diagnostic>,
    pub foreign_syntax: Vec<ForeignSyntax>,
    /// These errors are those of the project's own shortcodes.
    pub failed_shortcodes: Vec<Diagnostic>,
    pub included: Vec<PathBuf>,
    /// Those of the warnings that say why a file was not included.
    pub failed_includes: Vec<Diagnostic>,
}

/// Whether crdbook reads one of Hugo's shortcodes without a template.
pub fn is_built_in_shortcode(name: &str) -> bool {
    let others = [
        "card",
        "comment",
        "figure",
        "highlight",
        "include",
        "link-card",
        "mermaid",
        "param",
        "readfile",
        "ref",
        "relref",
    ];
    others.contains(&name) || openers::is_name_of_box(name)
}

/// `lines_before` is the length of the front matter, which is left out.
pub fn convert(
    text: &str,
    lines_before: usize,
    file: &str,
    surroundings: &dyn Surroundings,
) -> Converted {
    let mut typed = Line::all_of(text, file);
    typed.drain(..lines_before.min(typed.len()));

    let mut expansion = expand::Expansion::new(surroundings);
    let expanded = expansion.of(typed);
    let mut notes = expansion.notes;

    let mut text = String::new();
    let mut origins = Vec::new();
    for line in boxes::convert(expanded, &mut notes.warnings) {
        text += &line.text;
        origins.push((text.len(), line.origin));
        text.push('\n');
    }
    Converted {
        text,
        notes,
        origins,
    }
}

impl Converted {
    /// Gives a message the file and position at which an offset of the text was typed.
    pub fn place(&self, diagnostic: Diagnostic, offset: usize) -> Diagnostic {
        let Some((end, origin)) = self.line_at(offset) else {
            return diagnostic;
        };

        // A box changes only the start of a line, so the distance from its end still holds.
        let from_end = self.text[self.text.floor_char_boundary(offset)..*end]
            .chars()
            .count();
        let column = origin.width.saturating_sub(from_end) + 1;
        diagnostic
            .in_file(origin.file.clone())
            .at(Position::new(origin.number, column))
    }

    /// Names the file in which an offset of the text was typed.
    pub fn file_at(&self, offset: usize) -> Option<&str> {
        self.line_at(offset).map(|(_, origin)| &*origin.file)
    }

    /// Tells where a line of the text was typed. The first has the index 0.
    pub(crate) fn origin_of_line(&self, index: usize) -> Option<&LineOrigin> {
        self.origins.get(index).map(|(_, origin)| origin)
    }

    fn line_at(&self, offset: usize) -> Option<&(usize, LineOrigin)> {
        let index = self.origins.partition_point(|(end, _)| *end < offset);
        self.origins.get(index)
    }
}
