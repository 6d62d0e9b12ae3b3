//! Turns Markdown that was written for MkDocs, Hugo, Docusaurus or mdBook into CommonMark.
//!
//! It takes two passes. `expand` puts in included files, and replaces what stands within a line.
//! `boxes` then writes each note and tab as a block quote. Every line remembers where it was typed.

mod arguments;
mod boxes;
mod expand;
mod includes;
mod inline;
mod lines;
mod openers;
mod template_tags;

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Position};

pub use arguments::{Arguments, language_of};
pub use boxes::{BOX_CLASS, with_plain_boxes};
pub use inline::REF_SCHEME;
pub use lines::{Line, LineOrigin};
pub use template_tags::is_raw_tag;

/// What a page can ask for.
pub trait Surroundings {
    /// Returns the value of a Hugo parameter.
    fn parameter(&self, name: &str) -> Option<&str>;

    /// Reads the file that an include names, where the include stands in the file `from`.
    fn include(&self, name: &str, from: &str) -> Result<Included, Diagnostic>;
}

pub struct Included {
    pub file: PathBuf,
    /// The file as messages name it.
    pub name: String,
    pub text: String,
}

pub struct Converted {
    pub text: String,
    pub warnings: Vec<Diagnostic>,
    pub included: Vec<PathBuf>,
    /// Those of the warnings that say why a file was not included.
    pub failed_includes: Vec<Diagnostic>,
    /// For each line of `text`, the offset of its end and where it was typed.
    origins: Vec<(usize, LineOrigin)>,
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
    let mut warnings = expansion.warnings;

    let mut text = String::new();
    let mut origins = Vec::new();
    for line in boxes::convert(expanded, &mut warnings) {
        text += &line.text;
        origins.push((text.len(), line.origin));
        text.push('\n');
    }
    Converted {
        text,
        warnings,
        included: expansion.included,
        failed_includes: expansion.failed_includes,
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
