//! Removes schema descriptions from a file, and nothing else.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::crd::size::{self, INNER_SCHEMAS, NAMED_SCHEMAS};
use crate::crd::{is_definition, schema_entries};
use crate::diagnostic::{Diagnostic, Position};
use crate::model::Size;
use crate::yaml::{self, Chunk, Node};

#[derive(Clone, Copy)]
pub enum Keep {
    Nothing,
    /// The kind's description, and those of fields up to this many levels down.
    Depth(usize),
    /// As much as client-side apply has room for.
    WhatFits,
}

/// What became of one definition. Sizes are as client-side apply counts them.
pub struct Outcome {
    pub name: String,
    pub before: usize,
    pub after: usize,
    pub removed: usize,
    pub total: usize,
}

#[derive(Default)]
pub struct Stripped {
    pub documents: Vec<String>,
    pub outcomes: Vec<Outcome>,
}

impl Stripped {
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
        shares_a_name
            && earlier
                .outcomes
                .iter()
                .all(|outcome| outcome.removed == 0 || self.describes_more_than(outcome))
    }

    /// Whether this text holds nothing but stripped copies of these definitions.
    pub fn makes_redundant(&self, text: &str, keep: Keep) -> bool {
        let Some(earlier) = Self::of_bundle(text, keep) else {
            return false;
        };
        let is_a_copy =
            |outcome: &Outcome| outcome.removed == 0 && self.outcome_of(&outcome.name).is_some();
        earlier.outcomes.len() == earlier.documents.len()
            && earlier.outcomes.iter().all(is_a_copy)
            && earlier
                .outcomes
                .iter()
                .any(|outcome| self.describes_more_than(outcome))
    }

    /// Strips a text again, if it starts as every bundle does.
    fn of_bundle(text: &str, keep: Keep) -> Option<Self> {
        if !text.starts_with("---\n") {
            return None;
        }
        let mut stripped = Self::default();
        strip(text, keep, &|_| true, &mut stripped).ok()?;
        Some(stripped)
    }

    fn describes_more_than(&self, other: &Outcome) -> bool {
        self.outcome_of(&other.name)
            .is_some_and(|own| own.total > other.total)
    }

    fn outcome_of(&self, name: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.name == name)
    }
}

/// `is_wanted` can drop a definition, given its position.
pub fn strip(
    text: &str,
    keep: Keep,
    is_wanted: &dyn Fn(Position) -> bool,
    out: &mut Stripped,
) -> Result<(), Diagnostic> {
    for chunk in yaml::split(text) {
        let documents = chunk.parse()?;
        let (mut values, mut positions) = (Vec::new(), BTreeSet::new());
        for root in documents
            .iter()
            .map(|document| &document.root)
            .filter(|root| !is_definition(root) || is_wanted(root.position))
        {
            let mut value = root.to_json();
            strip_objects(
                root,
                &mut value,
                keep,
                is_wanted,
                &mut positions,
                &mut out.outcomes,
            );
            values.push(value);
        }
        // Cutting lines keeps comments, order and quoting. Anchors or flow style can defeat it, so check.
        let cut = without_entries(&chunk, &positions);
        let is_json = cut.trim_start().starts_with(['{', '[']);
        let reread = Chunk {
            text: &cut,
            lines_before: 0,
        }
        .parse();
        if !is_json
            && reread.is_ok_and(|documents| {
                documents
                    .iter()
                    .map(|document| document.root.to_json())
                    .eq(values.iter().cloned())
            })
        {
            out.documents
                .push(if cut.ends_with('\n') { cut } else { cut + "\n" });
        } else {
            out.documents
                .extend(values.iter().map(yaml::write::to_string));
        }
    }
    Ok(())
}

fn strip_objects(
    node: &Node<'_>,
    value: &mut Value,
    keep: Keep,
    is_wanted: &dyn Fn(Position) -> bool,
    positions: &mut BTreeSet<Position>,
    outcomes: &mut Vec<Outcome>,
) {
    if is_definition(node) {
        return outcomes.push(strip_definition(node, value, keep, positions));
    }
    let items = if value.is_array() {
        Some(value)
    } else {
        value.get_mut("items")
    };
    let (Some(nodes), Some(Value::Array(items))) = (node.list_items(), items) else {
        return;
    };
    for (node, mut item) in nodes
        .iter()
        .zip(std::mem::take(items))
        .filter(|(node, _)| !is_definition(node) || is_wanted(node.position))
    {
        strip_objects(node, &mut item, keep, is_wanted, positions, outcomes);
        items.push(item);
    }
}

fn strip_definition(
    node: &Node<'_>,
    value: &mut Value,
    keep: Keep,
    positions: &mut BTreeSet<Position>,
) -> Outcome {
    let mut found = Vec::new();
    schema_entries(node).into_iter().for_each(|schema| {
        size::each_description(&schema.value, 0, &mut |description| found.push(description))
    });
    let mut order: Vec<usize> = (0..found.len()).collect();
    // Within a level the longest go first, so that the fewest are lost.
    order.sort_by_key(|&index| std::cmp::Reverse((found[index].depth, found[index].bytes)));
    let before = size::applied(node).total;
    let (mut after, mut goes) = (before, vec![false; found.len()]);
    for index in order {
        goes[index] = match keep {
            Keep::Nothing => true,
            Keep::Depth(depth) => found[index].depth > depth,
            Keep::WhatFits => after > Size::APPLY_LIMIT,
        };
        if goes[index] {
            after -= found[index].bytes;
            positions.insert(found[index].entry.position);
        }
    }
    let mut verdicts = goes.iter().copied();
    let versions = value
        .pointer_mut("/spec/versions")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten();
    versions
        .filter_map(|version| version.pointer_mut("/schema/openAPIV3Schema"))
        .for_each(|schema| remove(schema, &mut verdicts));
    value
        .pointer_mut("/spec/validation/openAPIV3Schema")
        .into_iter()
        .for_each(|schema| remove(schema, &mut verdicts));
    let name = node
        .text_at(&["metadata", "name"])
        .unwrap_or_default()
        .to_owned();
    Outcome {
        name,
        before,
        after,
        removed: goes.iter().filter(|goes| **goes).count(),
        total: found.len(),
    }
}

/// Meets the descriptions in the order of `size::each_description`, and takes one verdict for each.
fn remove(schema: &mut Value, verdicts: &mut impl Iterator<Item = bool>) {
    let Some(entries) = schema.as_object_mut() else {
        return;
    };
    entries.retain(|key, value| {
        match value {
            _ if key == "description" => return verdicts.next() != Some(true),
            Value::Object(fields) if NAMED_SCHEMAS.contains(&key.as_str()) => fields
                .values_mut()
                .for_each(|field| remove(field, verdicts)),
            Value::Array(branches) if INNER_SCHEMAS.contains(&key.as_str()) => branches
                .iter_mut()
                .for_each(|branch| remove(branch, verdicts)),
            inner if INNER_SCHEMAS.contains(&key.as_str()) => remove(inner, verdicts),
            _ => {}
        }
        true
    });
}

/// Drops the line of each key, and the lines of its value, which are blank or indented further.
fn without_entries(chunk: &Chunk<'_>, keys: &BTreeSet<Position>) -> String {
    let (mut kept, mut dropped_indent) = (String::with_capacity(chunk.text.len()), None);
    // The empty line at the end closes a description that comes last.
    for (index, line) in chunk.text.split_inclusive('\n').chain([""]).enumerate() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if dropped_indent
            .is_some_and(|dropped| indent > dropped || line.trim().is_empty() && !line.is_empty())
        {
            continue;
        }
        // A schema that held nothing else would be left null.
        if dropped_indent.is_some_and(|dropped| indent < dropped) && kept.ends_with(":\n") {
            kept.insert_str(kept.len() - 1, " {}");
        }
        dropped_indent = keys
            .contains(&Position::new(chunk.lines_before + index + 1, indent + 1))
            .then_some(indent);
        kept += if dropped_indent.is_none() { line } else { "" };
    }
    kept
}
