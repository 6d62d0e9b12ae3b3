//! Finds changes that are harmless alone, but alter the value that an unchanged constraint sees.

use crdbook_core::model::{Keyword, Schema};
use serde_json::Value;

use super::class::{Class, Impact};
use super::difference::Difference;

/// To a rule, a string of one of these formats is a value of another type.
const FORMATS_WITH_A_TYPE: [&str; 4] = ["byte", "date", "date-time", "duration"];

/// `new` is the schema in which the difference was found, at any depth.
pub fn reconsider(difference: Difference, new: &Schema) -> Difference {
    if difference.impact == Impact::Compatible && is_noticed(&difference, new) {
        return Difference {
            impact: Impact::Risky,
            ..difference
        };
    }
    difference
}

fn is_noticed(difference: &Difference, new: &Schema) -> bool {
    match (difference.class, difference.names.first()) {
        (Class::FormatChanged, _) => {
            let has_a_type = |format: &Value| FORMATS_WITH_A_TYPE.iter().any(|own| format == own);
            !new.rules.is_empty() && (has_a_type(&difference.old) || has_a_type(&difference.new))
        }
        // A null that was dropped now stays, and counts as a field that is set.
        (Class::NullableChanged, Some(field)) if difference.new == true => {
            let counts_keys = new.has(&Keyword::MaxProperties) || looks_at_all_keys(new);
            counts_keys || new.branches().any(|branch| mentions(branch, field))
        }
        (Class::FieldAdded, _) => {
            let added = new.field_at(&difference.names);
            added.is_some_and(|field| field.has(&Keyword::Default)) && looks_at_all_keys(new)
        }
        _ => false,
    }
}

fn mentions(branch: &Schema, field: &str) -> bool {
    let mut inner = branch.branches().chain(branch.element());
    branch.requires(field)
        || branch.property(field).is_some()
        || inner.any(|inner| mentions(inner, field))
}

/// Whether an enum lists whole objects, or a junctor counts keys.
fn looks_at_all_keys(schema: &Schema) -> bool {
    lists_objects(schema) || schema.branches().any(|branch| counts_keys(branch))
}

fn lists_objects(schema: &Schema) -> bool {
    let mut allowed = schema.list(&Keyword::Enum).iter();
    allowed.any(|value| value.is_object() || value.is_array())
}

fn counts_keys(branch: &Schema) -> bool {
    let fields = branch.properties.iter().map(|(_, field)| field);
    let mut inner = fields.chain(branch.branches()).chain(branch.element());
    branch.has(&Keyword::MinProperties)
        || branch.has(&Keyword::MaxProperties)
        || lists_objects(branch)
        || inner.any(|inner| counts_keys(inner))
}
