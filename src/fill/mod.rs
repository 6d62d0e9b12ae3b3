//! Adds the descriptions that definitions lack from their Go comments, and changes nothing else.

mod definition;
mod lines;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Position};
use crate::model::Catalog;
use crate::rewrite::{self, Editor};
use crate::yaml::{Chunk, Node};

pub use definition::Outcome;

/// YAML documents with their descriptions filled in, and what became of each definition in them.
#[derive(Default)]
pub struct Filled {
    pub documents: Vec<String>,
    pub outcomes: Vec<Outcome>,
}

struct Filler<'a> {
    /// The kinds, with their Go types.
    catalog: &'a Catalog,
    /// The descriptions to add to the current chunk, by the position of their schemas.
    additions: BTreeMap<Position, String>,
    outcomes: Vec<Outcome>,
}

impl Filled {
    /// Fills the text of a file. The definitions at the positions in `left_out` are dropped whole.
    pub fn of(text: &str, catalog: &Catalog, left_out: &[Position]) -> Result<Self, Diagnostic> {
        let mut filler = Filler {
            catalog,
            additions: BTreeMap::new(),
            outcomes: Vec::new(),
        };
        let documents = rewrite::documents(text, left_out, &mut filler)?;
        Ok(Self {
            documents,
            outcomes: filler.outcomes,
        })
    }

    pub fn append(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.outcomes.extend(other.outcomes);
    }
}

impl Editor for Filler<'_> {
    fn edit_definition(&mut self, definition: &Node<'_>) -> Value {
        let outcome = definition::fill(definition, self.catalog, &mut self.additions);
        let filled = outcome.filled.clone();
        self.outcomes.push(outcome);
        filled
    }

    fn edit_text(&mut self, chunk: &Chunk<'_>) -> String {
        lines::with_descriptions(chunk, &std::mem::take(&mut self.additions))
    }
}
