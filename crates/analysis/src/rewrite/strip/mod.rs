//! Removes schema descriptions from a file, and nothing else.

mod definition;
mod lines;

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml::{Chunk, Node};
use serde_json::Value;

use super::{Editor, Rewritten};

pub use definition::{Keep, Savings};

/// Strips the text of a file. The definitions at the positions in `left_out` are dropped whole.
pub fn file(
    text: &str,
    keep: Keep,
    left_out: &[Position],
) -> Result<Rewritten<Savings>, Diagnostic> {
    let mut stripper = Stripper {
        keep,
        removed_keys: BTreeSet::new(),
        savings: Vec::new(),
    };
    Ok(Rewritten {
        documents: super::documents(text, left_out, &mut stripper)?,
        summaries: stripper.savings,
    })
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
