//! Finds the samples of an OLM bundle. They are JSON, in an annotation of its ClusterServiceVersion.

use crdbook_core::diagnostic::Position;
use crdbook_core::yaml::{MapEntry, Node};

const ANNOTATION: &str = "alm-examples";

pub struct Examples<'n> {
    pub text: &'n str,
    key: Position,
    /// Where each line of the text starts in the file. A string in quotes has no such lines.
    line_starts: Vec<Position>,
}

impl<'n> Examples<'n> {
    /// `lines` are those of the text that holds the object.
    pub fn of(object: &'n Node<'_>, lines: &[&str]) -> Option<Self> {
        if object.text_at(&["kind"]) != Some("ClusterServiceVersion") {
            return None;
        }
        let annotation = object.at(&["metadata", "annotations"])?.entry(ANNOTATION)?;
        let text = annotation.value.as_str()?;

        Some(Self {
            text,
            key: annotation.position,
            line_starts: line_starts(annotation, text, lines).unwrap_or_default(),
        })
    }

    /// Moves a position in the JSON to the file, or at least to the annotation.
    pub fn place(&self, inner: Position) -> Position {
        match self
            .line_starts
            .get((inner.line as usize).saturating_sub(1))
        {
            Some(start) => Position {
                line: start.line,
                column: start.column + inner.column.saturating_sub(1),
            },
            None => self.key,
        }
    }
}

/// In a literal block, each line of the text stands on a line of its own below the key.
fn line_starts(annotation: &MapEntry<'_>, text: &str, lines: &[&str]) -> Option<Vec<Position>> {
    let key_line = annotation.position.line as usize;
    let mut starts = Vec::new();
    for (offset, own) in text.lines().enumerate() {
        let written = lines.get(key_line + offset)?.trim_end_matches('\n');
        let indent = written.strip_suffix(own)?;
        starts.push(Position::new(key_line + offset + 1, indent.len() + 1));
    }
    Some(starts)
}
