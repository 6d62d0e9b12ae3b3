//! Chooses which descriptions of one definition go, and removes them from its JSON.

use std::cmp::Reverse;

use crdbook_core::definition::{self, Description, Turn, size};
use crdbook_core::diagnostic::Position;
use crdbook_core::model::Size;
use crdbook_core::yaml::Node;
use serde_json::Value;

#[derive(Clone, Copy)]
pub enum Keep {
    Nothing,
    /// Keep the kind's description, and those of fields up to this many levels down.
    Depth(usize),
    /// Keep as much as client-side apply has room for.
    WhatFits,
}

/// What stripping took from one definition.
pub struct Savings {
    pub name: String,
    /// Its size in bytes, as client-side apply counts it.
    pub size_before: usize,
    pub size_after: usize,
    /// The number of descriptions that it had.
    pub total: usize,
    pub removed: usize,
}

pub struct StrippedDefinition {
    pub value: Value,
    /// Where the `description` keys stood that are gone.
    pub removed_keys: Vec<Position>,
    pub savings: Savings,
}

struct Candidate<'n> {
    description: Description<'n>,
    way_to_schema: Vec<Turn<'n>>,
    bytes: usize,
}

pub fn strip(definition: &Node<'_>, keep: Keep) -> StrippedDefinition {
    let candidates = candidates_in(definition);
    let size_before = size::applied(definition);

    let mut value = definition.to_json();
    let mut size_after = size_before;
    let mut removed_keys = Vec::new();
    for candidate in &candidates {
        let must_go = match keep {
            Keep::Nothing => true,
            Keep::Depth(depth) => candidate.description.depth > depth,
            Keep::WhatFits => size_after > Size::APPLY_LIMIT,
        };
        if must_go {
            remove_description(&mut value, &candidate.way_to_schema);
            size_after -= candidate.bytes;
            removed_keys.push(candidate.description.entry.position);
        }
    }

    let name = definition
        .text_at(&["metadata", "name"])
        .unwrap_or_default();
    let savings = Savings {
        name: name.to_owned(),
        size_before,
        size_after,
        total: candidates.len(),
        removed: removed_keys.len(),
    };
    StrippedDefinition {
        value,
        removed_keys,
        savings,
    }
}

/// Lists the deepest first. Within a level the longest come first, so that the fewest are lost.
fn candidates_in<'n>(definition: &'n Node<'n>) -> Vec<Candidate<'n>> {
    let mut candidates = Vec::new();
    definition::visit_descriptions(definition, |description, way| {
        candidates.push(Candidate {
            description,
            way_to_schema: way.to_vec(),
            bytes: size::of_description(description),
        });
    });
    candidates.sort_by_key(|candidate| Reverse((candidate.description.depth, candidate.bytes)));
    candidates
}

fn remove_description(definition: &mut Value, way_to_schema: &[Turn<'_>]) {
    let schema = way_to_schema
        .iter()
        .try_fold(definition, |value, turn| match turn {
            Turn::Key(key) => value.get_mut(key),
            Turn::Index(index) => value.get_mut(index),
        });
    if let Some(Value::Object(keywords)) = schema {
        keywords.remove("description");
    }
}
