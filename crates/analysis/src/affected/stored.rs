//! Compares what the server would store of an object before and after an upgrade.

use crdbook_core::model::{Sample, Step, Version, value_at};
use crdbook_core::util::text::shorten;
use crdbook_core::validate::{self, Cause, Violation};
use crdbook_core::yaml::write;
use foldhash::HashSet;
use serde_json::Value;

use super::hit::{Effect, Hit};

const LONGEST_VALUE: usize = 60;

/// A value that only one side has, or that the sides have differently.
struct Difference<'a> {
    steps: Vec<Step>,
    old: Option<&'a Value>,
    new: Option<&'a Value>,
}

pub fn differences(old: &Version, new: &Version, sample: &Sample) -> Vec<Hit> {
    let Some((before, after)) = as_stored(old, sample).zip(as_stored(new, sample)) else {
        return Vec::new();
    };
    let mut differences = Vec::new();
    compare(&before, &after, &mut Vec::new(), &mut differences);

    let hits = differences.into_iter();
    hits.map(|difference| hit_of(difference, old, new, sample))
        .collect()
}

/// `violations` are those of both sides. What they say of a value need not be said again.
pub fn drop_explained(differences: &mut Vec<Hit>, violations: &[Violation]) {
    let mut missing = HashSet::<&[Step]>::default();
    let mut unusable = HashSet::<&[Step]>::default();
    for violation in violations {
        match violation.cause {
            Cause::Absence => missing.insert(&violation.steps),
            Cause::UnknownField { .. } | Cause::WrongType => unusable.insert(&violation.steps),
            _ => continue,
        };
    }
    differences.retain(|Hit { steps, .. }| {
        !missing.contains(&steps[..]) && !Step::ways_along(steps).any(|way| unusable.contains(way))
    });
}

fn as_stored(version: &Version, sample: &Sample) -> Option<Value> {
    let mut stored = validate::with_defaults(&version.schema, &sample.value)?;
    // Nobody's manifest has a say in the status.
    stored.as_object_mut()?.remove("status");
    Some(stored)
}

fn compare<'a>(
    old: &'a Value,
    new: &'a Value,
    steps: &mut Vec<Step>,
    differences: &mut Vec<Difference<'a>>,
) {
    let only_in_new = Step::all_into(new).filter(|(step, _)| step.of(old).is_none());
    for (step, _) in Step::all_into(old).chain(only_in_new) {
        let (before, after) = (step.of(old), step.of(new));
        if before == after {
            continue;
        }

        steps.push(step);
        match before.zip(after) {
            Some(
                (before @ Value::Object(_), after @ Value::Object(_))
                | (before @ Value::Array(_), after @ Value::Array(_)),
            ) => {
                compare(before, after, steps, differences);
            }
            _ => differences.push(Difference {
                steps: steps.clone(),
                old: before,
                new: after,
            }),
        }
        steps.pop();
    }
}

fn hit_of(difference: Difference<'_>, old: &Version, new: &Version, sample: &Sample) -> Hit {
    let steps = difference.steps;
    let is_written = value_at(&sample.value, &steps).is_some();
    let shown = |value| format!("`{}`", shorten(&write::json(value), LONGEST_VALUE));

    let (effect, predicate) = match (difference.old, difference.new) {
        (Some(Value::Null), None) if is_written => {
            (Effect::Pruned, "is null, which is now dropped".to_owned())
        }
        (None, Some(Value::Null)) => (
            Effect::Defaulted,
            "is null, which is no longer dropped".to_owned(),
        ),
        (Some(before), Some(after)) => (
            Effect::Defaulted,
            format!(
                "defaults to {}, and no longer to {}",
                shown(after),
                shown(before)
            ),
        ),
        (None, Some(after)) => (
            Effect::Defaulted,
            format!("now defaults to {}", shown(after)),
        ),
        (before, None) => (
            Effect::Defaulted,
            format!(
                "no longer defaults to {}",
                shown(before.unwrap_or(&Value::Null))
            ),
        ),
    };
    let schema = if difference.new.is_some() {
        &new.schema
    } else {
        &old.schema
    };
    Hit {
        effect,
        path: schema.path_of(&steps),
        message: format!(
            "`{}` {predicate}",
            Step::written(&steps).unwrap_or_default()
        ),
        steps,
        violation: None,
    }
}
