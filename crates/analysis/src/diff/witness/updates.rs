//! Finds an update that a new rule about `oldSelf` refuses.

use crdbook_core::model::CelRule;
use crdbook_core::validate::{Budget, cel};
use serde_json::Value;

use super::Witness;
use super::changed_field::ChangedField;
use super::frame::ManifestFrame;
use super::lead::Aim;
use super::values::ValueSearch;

const MOST_VALUES: usize = 40;
const MOST_PAIRS: usize = 8;
const MOST_STEPS: usize = 500_000;

pub fn find(changed: &ChangedField, frame: &ManifestFrame<'_>) -> Option<Witness> {
    let Aim::Breach(rule) = &changed.aim else {
        return None;
    };
    if !cel::compile(rule)?.mentions.old_self {
        return None;
    }

    let search = ValueSearch::new(changed);
    let values = distinct_values(changed, frame, &search);
    // Some rules apply only in one state, and then to one field. No two of the values may show that.
    let mut of_one_field = values.iter().flat_map(|start| {
        let successors = search.with_one_mentioned_field_changed(start);
        successors.flat_map(move |other| [(start.clone(), other.clone()), (other, start.clone())])
    });
    let mut of_any_two = values.iter().flat_map(|stored| {
        values
            .iter()
            .map(move |value| (stored.clone(), value.clone()))
    });

    let find_among = |pairs: &mut dyn Iterator<Item = (Value, Value)>, budget: &Budget| {
        pairs
            .take_while(|_| !budget.is_spent())
            .filter(|(stored, value)| !changed.is_root || frame.keeps_status(stored, value))
            .filter(|(stored, value)| {
                changed
                    .breach_of(rule, Some(stored), value, budget)
                    .is_some()
            })
            .filter(|(stored, value)| changed.allowed_update(stored, value, budget))
            .take(MOST_PAIRS)
            .find_map(|(stored, value)| witness_of(changed, rule, frame, &stored, &value))
    };
    find_among(&mut of_any_two, &Budget::new(MOST_STEPS))
        .or_else(|| find_among(&mut of_one_field, &Budget::new(MOST_STEPS)))
}

fn distinct_values(
    changed: &ChangedField,
    frame: &ManifestFrame<'_>,
    search: &ValueSearch<'_>,
) -> Vec<Value> {
    let usual = if changed.is_root {
        frame.draft()
    } else {
        search.usual()
    };

    let mut values = Vec::new();
    let with_other_fields =
        std::iter::once_with(|| search.with_own_fields_changed(&usual)).flatten();
    for value in search.trials(usual.clone()).chain(with_other_fields) {
        if !values.contains(&value) && (changed.is_root || search.is_valid(&value)) {
            values.push(value);
        }
        if values.len() == MOST_VALUES {
            break;
        }
    }
    values
}

fn witness_of(
    changed: &ChangedField,
    rule: &CelRule,
    frame: &ManifestFrame<'_>,
    stored: &Value,
    value: &Value,
) -> Option<Witness> {
    let before = frame.around(stored.clone(), &|kept| kept == stored)?;
    let after = frame.around(value.clone(), &|kept| kept == value)?;

    let budget = Budget::for_value(value);
    let fault = changed.breach_of(rule, Some(before.value()?), after.value()?, &budget)?;
    let is_same_object = before.manifest["metadata"]["name"] == after.manifest["metadata"]["name"];
    let is_witness = is_same_object && frame.only_old_allows(&before.manifest, &after.manifest);
    is_witness.then(|| Witness {
        stored: Some(before.manifest),
        manifest: after.manifest,
        fault: fault.at(after.steps).sentence(),
    })
}
