//! Removes schema descriptions from a file, and nothing else.

mod definition;
mod lines;

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml::{Chunk, Node};
use serde_json::Value;

use super::Editor;
use crate::rewrite;

pub use definition::{Keep, Savings};

/// YAML documents without their descriptions, and what became of each definition in them.
#[derive(Default)]
pub struct Stripped {
    pub documents: Vec<String>,
    pub savings: Vec<Savings>,
}

impl Stripped {
    /// Strips the text of a file. The definitions at the positions in `left_out` are dropped whole.
    pub fn of(text: &str, keep: Keep, left_out: &[Position]) -> Result<Self, Diagnostic> {
        let mut stripper = Stripper {
            keep,
            removed_keys: BTreeSet::new(),
            savings: Vec::new(),
        };
        let documents = rewrite::documents(text, left_out, &mut stripper)?;
        Ok(Self {
            documents,
            savings: stripper.savings,
        })
    }

    pub fn append(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.savings.extend(other.savings);
    }
}

struct Stripper {
    keep: Keep,
    /// Where the keys stand that are to be cut from the current chunk.
    removed_keys: BTreeSet<Position>,
    savings: Vec<Savings>,
}

impl Editor for Stripper {
    fn edit_definition(&mut self, definition: &Node<'_>) -> Value {
        let stripped = definition::strip(definition, self.keep);
        self.removed_keys.extend(stripped.removed_keys);
        self.savings.push(stripped.savings);
        stripped.value
    }

    fn edit_text(&mut self, chunk: &Chunk<'_>) -> String {
        lines::without_keys(chunk, &std::mem::take(&mut self.removed_keys))
    }
}
