//! YAML and JSON as kubectl reads them, with positions.

pub mod block;
mod json;
pub mod parse;
mod scalar;
mod split;
mod tree;
pub mod write;

pub use split::{Chunk, split};
pub use tree::{Data, Document, Entry, Node, Remark, RemarkKind};

use crate::diagnostic::Diagnostic;

impl<'a> Chunk<'a> {
    /// Errors carry a position in the whole file, but not its name.
    pub fn parse(&self) -> Result<Vec<Document<'a>>, Diagnostic> {
        if !self.text.trim_start().starts_with(['{', '[']) {
            return block::document(self)
                .map_or_else(|| parse::documents(self), |document| Ok(vec![document]));
        }
        // Like kubectl, try JSON first. What only looks like it may still be YAML in flow style.
        json::documents(self).or_else(|json_error| parse::documents(self).map_err(|_| json_error))
    }
}

/// The documents of a text that parse, for a look at a file whose faults are not ours to report.
pub fn readable_documents(text: &str) -> Vec<Document<'_>> {
    split(text)
        .iter()
        .filter_map(|chunk| chunk.parse().ok())
        .flatten()
        .collect()
}

#[cfg(test)]
mod tests;
