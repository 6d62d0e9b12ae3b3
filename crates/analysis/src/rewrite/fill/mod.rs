//! Adds the descriptions that definitions lack from their Go comments, and changes nothing else.

mod definition;
mod lines;

use std::collections::BTreeMap;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::model::Catalog;
use crdbook_core::yaml::{Chunk, Node};
use serde_json::Value;

use super::{Editor, Rewritten};

pub use definition::FilledDefinition;

/// Fills the text of a file. The definitions at the positions in `left_out` are dropped whole.
pub fn file(
    text: &str,
    catalog: &Catalog,
    left_out: &[Position],
) -> Result<Rewritten<FilledDefinition>, Diagnostic> {
    let mut filler = Filler {
        catalog,
        additions: BTreeMap::new(),
        definitions: Vec::new(),
    };
    Ok(Rewritten {
        documents: super::documents(text, left_out, &mut filler)?,
        summaries: filler.definitions,
    })
}

struct Filler<'a> {
    /// The kinds, with their Go types.
    catalog: &'a Catalog,
    /// The descriptions to add to the current chunk, by the position of their schemas.
    additions: BTreeMap<Position, String>,
    definitions: Vec<FilledDefinition>,
}

impl Editor for Filler<'_> {
    fn edit_definition(&mut self, definition: &Node<'_>) -> Value {
        let definition = definition::fill(definition, self.catalog, &mut self.additions);
        let filled = definition.filled.clone();
        self.definitions.push(definition);
        filled
    }

    fn edit_text(&mut self, chunk: &Chunk<'_>) -> String {
        lines::with_descriptions(chunk, &std::mem::take(&mut self.additions))
    }
}
