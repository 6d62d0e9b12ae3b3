//! YAML and JSON as kubectl reads them, with positions.

pub mod block;
mod compose;
mod flow;
mod json;
mod one_or_many;
mod open_quote;
pub mod parse;
mod scalar;
mod split;
#[cfg(test)]
mod tests;
mod tree;
pub mod write;

use crate::diagnostic::{Diagnostic, Position};

pub use one_or_many::one_or_many;
pub use split::{Chunk, split};
pub use tree::{Data, Document, MapEntry, Node, Remark, RemarkKind};

impl<'a> Chunk<'a> {
    /// Reads the documents of this chunk. An error has its position, but no file name yet.
    pub fn parse(&self) -> Result<Vec<Document<'a>>, Diagnostic> {
        if !self.text.trim_start().starts_with(['{', '[']) {
            return match block::document(self) {
                Some(document) => Ok(vec![document]),
                None => parse::documents(self),
            };
        }

        // Like kubectl, try JSON first. What only looks like it may still be YAML in flow style.
        json::documents(self).or_else(|json_error| parse::documents(self).map_err(|_| json_error))
    }
}

/// Returns the documents that parse, for a look at a file whose faults are not ours to report.
pub fn readable_documents(text: &str) -> Vec<Document<'_>> {
    split(text)
        .iter()
        .filter_map(|chunk| chunk.parse().ok())
        .flatten()
        .collect()
}

/// Says where serde_yaml met an error.
pub fn position_of_error(error: &serde_yaml::Error) -> Position {
    match error.location() {
        Some(location) => Position::new(location.line(), location.column()),
        None => Position::new(1, 1),
    }
}

/// Whether a text has nothing but comments and the lines between documents.
pub fn is_blank(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.all(|line| line.is_empty() || line == "---" || line.starts_with('#'))
}
