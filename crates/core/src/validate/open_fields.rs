//! Compares the values of open fields with what the operator expects there.

use serde_json::Value;

use super::budget::Budget;
use super::defaults::with_defaults;
use super::validator::judge_part;
use super::violation::Violation;
use crate::model::{Expectation, Shared, Step};

/// The server takes each of these values, so no violation is certain.
pub fn mismatches(schema: &Shared, object: &Value, budget: &Budget) -> Vec<Violation> {
    if !schema.has_open_field() {
        return Vec::new();
    }

    // The field that chooses a schema may have a default.
    let stored = with_defaults(schema, object).unwrap_or_default();
    let found = below(schema, &stored, budget).into_iter();
    let doubts = found.map(|violation| Violation {
        is_certain: false,
        is_tolerated: true,
        is_in_open_field: true,
        ..violation
    });
    doubts.collect()
}

fn below(schema: &Shared, value: &Value, budget: &Budget) -> Vec<Violation> {
    let mut violations = Vec::new();
    if !schema.has_open_field() {
        return violations;
    }

    for (key, field) in value.as_object().into_iter().flatten() {
        if let Some(field_schema) = schema.for_key(key) {
            let found = at(field_schema, field, value, budget).into_iter();
            violations.extend(found.map(|inner| inner.at(Step::keys([key]))));
        }
    }
    if let (Some(item_schema), Some(items)) = (&schema.items, value.as_array()) {
        for (index, item) in items.iter().enumerate() {
            let found = at(item_schema, item, value, budget).into_iter();
            violations.extend(found.map(|inner| inner.at(vec![Step::Index(index)])));
        }
    }
    violations
}

/// `parent` is the object or the list that holds the value.
fn at(schema: &Shared, value: &Value, parent: &Value, budget: &Budget) -> Vec<Violation> {
    let mut violations = below(schema, value, budget);
    let expected = schema.expectation().and_then(|own| applicable(own, parent));
    if let Some(expected) = expected.filter(|_| !value.is_null()) {
        violations.extend(judge_part(expected, value, budget));
        violations.extend(below(expected, value, budget));
    }
    violations
}

fn applicable<'e>(expectation: &'e Expectation, parent: &Value) -> Option<&'e Shared> {
    let cases = match expectation {
        Expectation::Always(schema) => return Some(schema),
        Expectation::BySibling(cases) => cases,
    };

    let chosen = match parent.get(&cases.sibling)? {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let case = cases.all.iter().find(|case| case.value == chosen)?;
    Some(&case.schema)
}
