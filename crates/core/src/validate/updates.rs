//! Runs the rules about updates, which compare a value with the one that it replaces.

use serde_json::Value;

use super::budget::Budget;
use super::cel::{self, RuleScope};
use super::defaults::with_defaults;
use super::role::SchemaRole;
use super::validator::{rule_violation, too_many_defaults};
use super::violation::Violation;
use crate::model::{Schema, Step};

/// Looks at rules alone. All else is the same for an update as for a creation.
pub fn update(
    scope: RuleScope<'_>,
    stored: &Value,
    value: &Value,
    budget: &Budget,
) -> Vec<Violation> {
    let stored = with_defaults(scope.schema, stored);
    match stored.zip(with_defaults(scope.schema, value)) {
        Some((stored, value)) => check(scope, &stored, &value, budget),
        None => vec![too_many_defaults(budget)],
    }
}

fn check(scope: RuleScope<'_>, stored: &Value, value: &Value, budget: &Budget) -> Vec<Violation> {
    let judgements = cel::judge(scope, Some(stored), value, budget).into_iter();
    let mut violations: Vec<Violation> = judgements
        .filter_map(|own| rule_violation(own.rule, own.verdict))
        .collect();

    for part in parts_in_both(scope.schema, stored, value) {
        let scope = RuleScope {
            schema: part.schema,
            role: SchemaRole::Field,
        };
        let inside = check(scope, part.stored, part.value, budget).into_iter();
        violations.extend(inside.map(|violation| violation.at(vec![part.step.clone()])));
    }
    violations
}

/// A field or an item that is there before and after the update.
struct Counterparts<'a> {
    step: Step,
    schema: &'a Schema,
    stored: &'a Value,
    value: &'a Value,
}

fn parts_in_both<'a>(
    schema: &'a Schema,
    stored: &'a Value,
    value: &'a Value,
) -> Vec<Counterparts<'a>> {
    let fields = value.as_object().into_iter().flatten();
    let fields = fields.filter_map(|(name, field)| {
        Some(Counterparts {
            step: Step::Key(name.clone()),
            schema: schema.for_key(name)?,
            stored: stored.get(name)?,
            value: field,
        })
    });

    let items = value.as_array().into_iter().flatten().enumerate();
    let items = items.filter_map(|(index, item)| {
        Some(Counterparts {
            step: Step::Index(index),
            schema: schema.items.as_ref()?,
            stored: item_with_same_keys(schema, stored, item)?,
            value: item,
        })
    });
    fields.chain(items).collect()
}

/// The items of a list without keys have no predecessor.
fn item_with_same_keys<'a>(list: &Schema, stored: &'a Value, item: &Value) -> Option<&'a Value> {
    list.list_map_keys().next()?;
    let has_same_keys = |other: &&Value| list.list_map_keys().all(|key| other[key] == item[key]);
    stored.as_array()?.iter().find(has_same_keys)
}
