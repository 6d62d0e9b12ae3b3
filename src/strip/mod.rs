//! Removes schema descriptions from a file, and nothing else.

mod definition;
mod lines;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Position};
use crate::rewrite::{self, Editor, losses};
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

    pub fn bundle(&self) -> String {
        rewrite::bundle(&self.documents)
    }

    /// Whether `strip` could have written this text from an earlier state of the same definitions.
    ///
    /// Each of its definitions must have nothing left to remove, or less than its source has now.
    pub fn could_have_given(&self, text: &str, keep: Keep) -> bool {
        let Some(earlier) = Self::of_bundle(text, keep) else {
            return false;
        };

        let shares_a_name = earlier
            .outcomes
            .iter()
            .any(|outcome| self.outcome_of(&outcome.name).is_some());
        let is_stripped = earlier
            .outcomes
            .iter()
            .all(|outcome| outcome.removed == 0 || self.describes_more_than(outcome));
        shares_a_name && is_stripped
    }

    /// Whether this text holds nothing but stripped copies of these definitions.
    pub fn makes_redundant(&self, text: &str, keep: Keep) -> bool {
        let Some(earlier) = Self::of_bundle(text, keep) else {
            return false;
        };

        let is_stripped = earlier.outcomes.iter().all(|outcome| outcome.removed == 0);
        let says_less = earlier
            .outcomes
            .iter()
            .any(|outcome| self.describes_more_than(outcome));
        is_stripped && says_less && losses::is_redundant(text, &self.bundle())
    }

    /// Strips a text again, if it starts as every bundle does.
    fn of_bundle(text: &str, keep: Keep) -> Option<Self> {
        if !text.starts_with(rewrite::SEPARATOR) {
            return None;
        }
        Self::of(text, keep, &[]).ok()
    }

    fn describes_more_than(&self, other: &Outcome) -> bool {
        self.outcome_of(&other.name)
            .is_some_and(|own| own.total > other.total)
    }

    fn outcome_of(&self, name: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.name == name)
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
