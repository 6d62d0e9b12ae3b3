//! Removes schema descriptions from a file, and nothing else.

mod definition;
mod lines;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Position};
use crate::rewrite::{self, Editor};
use crate::yaml::{Chunk, Node};

pub use definition::{Keep, Outcome};

/// YAML documents without their descriptions, and what became of each definition in them.
#[derive(Default)]
pub struct Stripped {
    pub documents: Vec<String>,
    pub outcomes: Vec<Outcome>,
}

impl Stripped {
    /// Strips the text of a file. The definitions at the positions in `left_out` are dropped whole.
    pub fn of(text: &str, keep: Keep, left_out: &[Position]) -> Result<Self, Diagnostic> {
        let mut stripper = Stripper {
            keep,
            removed_keys: BTreeSet::new(),
            outcomes: Vec::new(),
        };
        let documents = rewrite::documents(text, left_out, &mut stripper)?;
        Ok(Self {
            documents,
            outcomes: stripper.outcomes,
        })
    }

    pub fn append(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.outcomes.extend(other.outcomes);
    }
}

struct Stripper {
    keep: Keep,
    /// Where the keys stand that are to be cut from the current chunk.
    removed_keys: BTreeSet<Position>,
    outcomes: Vec<Outcome>,
}

impl Editor for Stripper {
    fn edit_definition(&mut self, definition: &Node<'_>) -> Value {
        let stripped = definition::strip(definition, self.keep);
        self.removed_keys.extend(stripped.removed_keys);
        self.outcomes.push(stripped.outcome);
        stripped.value
    }

    fn edit_text(&mut self, chunk: &Chunk<'_>) -> String {
        lines::without_keys(chunk, &std::mem::take(&mut self.removed_keys))
    }
}
