//! Removes schema descriptions from a file, and nothing else.

mod definition;
mod lines;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::crd::is_definition;
use crate::diagnostic::{Diagnostic, Position};
use crate::yaml::{self, Chunk, Node};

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
        let mut stripped = Self::default();
        for chunk in yaml::split(text) {
            stripped.add_chunk(&chunk, keep, left_out)?;
        }
        Ok(stripped)
    }

    fn add_chunk(
        &mut self,
        chunk: &Chunk<'_>,
        keep: Keep,
        left_out: &[Position],
    ) -> Result<(), Diagnostic> {
        let mut stripper = Stripper {
            keep,
            left_out,
            removed_keys: BTreeSet::new(),
            outcomes: &mut self.outcomes,
        };
        let mut values = Vec::new();
        for document in chunk.parse()? {
            values.extend(stripper.strip(&document.root));
        }

        // Cutting lines keeps comments, order and quoting, but anchors or flow style can defeat it.
        let cut = lines::without_keys(chunk, &stripper.removed_keys);
        if reads_as(&cut, &values) {
            self.documents
                .push(if cut.ends_with('\n') { cut } else { cut + "\n" });
        } else {
            self.documents
                .extend(values.iter().map(yaml::write::to_string));
        }
        Ok(())
    }

    pub fn append(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.outcomes.extend(other.outcomes);
    }

    /// Joins the documents into the text that `strip` writes.
    pub fn bundle(&self) -> String {
        self.documents
            .iter()
            .flat_map(|document| ["---\n", document])
            .collect()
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

        let has_only_definitions = earlier.outcomes.len() == earlier.documents.len();
        let has_only_copies = earlier
            .outcomes
            .iter()
            .all(|outcome| outcome.removed == 0 && self.outcome_of(&outcome.name).is_some());
        let says_less = earlier
            .outcomes
            .iter()
            .any(|outcome| self.describes_more_than(outcome));
        has_only_definitions && has_only_copies && says_less
    }

    /// Strips a text again, if it starts as every bundle does.
    fn of_bundle(text: &str, keep: Keep) -> Option<Self> {
        if !text.starts_with("---\n") {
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

/// Strips the definitions of one chunk.
struct Stripper<'a> {
    keep: Keep,
    left_out: &'a [Position],
    removed_keys: BTreeSet<Position>,
    outcomes: &'a mut Vec<Outcome>,
}

impl Stripper<'_> {
    /// Converts an object, or a list of objects, to JSON. Returns `None` for one that is left out.
    fn strip(&mut self, node: &Node<'_>) -> Option<Value> {
        if is_definition(node) {
            if self.left_out.contains(&node.position) {
                return None;
            }
            let stripped = definition::strip(node, self.keep);
            self.removed_keys.extend(stripped.removed_keys);
            self.outcomes.push(stripped.outcome);
            return Some(stripped.value);
        }

        let mut value = node.to_json();
        if let Some(items) = node.list_items() {
            let list = if value.is_array() {
                &mut value
            } else {
                &mut value["items"]
            };
            *list = items.iter().filter_map(|item| self.strip(item)).collect();
        }
        Some(value)
    }
}

/// Whether the text is YAML, and not JSON, that holds exactly these documents.
fn reads_as(text: &str, values: &[Value]) -> bool {
    if text.trim_start().starts_with(['{', '[']) {
        return false;
    }
    let Ok(documents) = (Chunk {
        text,
        lines_before: 0,
    })
    .parse() else {
        return false;
    };

    let reread: Vec<Value> = documents
        .iter()
        .map(|document| document.root.to_json())
        .collect();
    reread == values
}
