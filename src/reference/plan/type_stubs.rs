//! Links a type that a schema only names to the entry that spells it out.
//!
//! A schema stops short like that where a type holds itself, or where a marker says so.

use crdbook_core::model::{NamedType, Schema, Shared};
use foldhash::{HashMap, HashSet};

use super::{EntryBody, EntryId, KindVersion, Plan};

/// The Go types whose fields or items some schema has.
#[derive(Default)]
pub struct SpeltOut(HashSet<NamedType>);

impl SpeltOut {
    pub fn among(subjects: &[KindVersion<'_>]) -> Self {
        let mut waiting: Vec<&Shared> = Vec::new();
        for KindVersion { version, .. } in subjects {
            waiting.push(&version.schema);
            waiting.extend(version.other_types());
        }

        let mut types = HashSet::default();
        let mut seen = HashSet::default();
        while let Some(schema) = waiting.pop() {
            if !has_content(schema) || !seen.insert(schema) {
                continue;
            }
            types.extend(schema.named_type().cloned());
            waiting.extend(schema.element());
            waiting.extend(schema.properties.iter().map(|(_, field)| field));
        }
        Self(types)
    }

    pub fn has_more_than(&self, schema: &Schema) -> bool {
        !has_content(schema) && schema.named_type().is_some_and(|own| self.0.contains(own))
    }
}

fn has_content(schema: &Schema) -> bool {
    !schema.properties.is_empty() || schema.element().is_some()
}

/// `by_type` has the entry for each Go type. Every other link must be there already.
pub fn link(plan: &mut Plan<'_>, by_type: &HashMap<NamedType, EntryId>) {
    for user in plan.ids() {
        let mut targets = Vec::new();
        match &mut plan[user].body {
            EntryBody::Table(table) => {
                for (field, row) in table.node.fields().iter().zip(&mut table.rows) {
                    targets.extend(link_innermost(field.row.schema, &mut row.types, by_type));
                }
            }
            EntryBody::Value(named) if named.schema.element().is_some() => {
                targets.extend(link_innermost(&named.schema, &mut named.types, by_type));
            }
            EntryBody::Value(_) | EntryBody::Inline { .. } | EntryBody::GoOnly => {}
        }

        for target in targets {
            plan[target].users.push(user);
        }
    }
}

/// Returns the entry, if the innermost level of `field` was such a type.
fn link_innermost(
    field: &Shared,
    types: &mut [Option<EntryId>],
    by_type: &HashMap<NamedType, EntryId>,
) -> Option<EntryId> {
    let link = types.last_mut().filter(|link| link.is_none())?;
    let named_type = field.levels().last()?.named_type()?;
    *link = by_type
        .get(named_type)
        .filter(|_| !named_type.is_external)
        .copied();
    *link
}
