//! Finds a valid value in which a certain field is set.

use std::hash::{Hash, Hasher};

use serde_json::{Map, Value};

use super::demands::WatchedFields;
use crate::example::builder::Builder;
use crate::example::names::{map_key, qualified};
use crate::example::repair::Repair;
use crate::example::value_maker::ValueMaker;
use crate::model::{FieldPath, Shared, Step};
use crate::util::fingerprint::ExactJson;
use crate::util::text::visible_line;
use crate::validate::{self, Violation};

/// All searching for one plan takes at most this many steps, and more for each watched field.
const FIXED_STEPS: usize = 300_000;
const STEPS_PER_FIELD: usize = 100_000;
const MOST_STEPS: usize = 20_000_000;
/// To lose the field counts as this many faults, so that no repair trades it for another.
const FAULTS_PER_LOSS: usize = 4;
/// More faults than this would hide the excerpt.
const MOST_FAULTS: usize = 3;

/// A value for a plan's field, in which the field at `path` below it is set.
#[derive(Debug)]
pub struct Solution {
    pub path: FieldPath,
    pub value: Value,
    /// What the value still breaks, in sentences.
    pub faults: Vec<String>,
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.path.as_str(), ExactJson(&self.value), &self.faults).hash(state);
    }
}

/// A field or a whole object, with the way to judge a value of it.
pub struct Subject<'a> {
    pub schema: &'a Shared,
    pub name: &'a str,
    pub judge: &'a dyn Fn(&Value) -> Vec<Violation>,
}

pub fn builder_for(watched: &WatchedFields) -> Builder {
    Builder::with_budget(MOST_STEPS.min(FIXED_STEPS + STEPS_PER_FIELD * watched.paths().len()))
}

/// Gives a solution for the value itself and, if that is valid, one for each watched field that its
/// parent's lacks.
pub fn solutions(
    builder: &Builder,
    subject: &Subject<'_>,
    draft: Value,
    watched: &WatchedFields,
) -> Vec<Solution> {
    let mut solutions = vec![solve(builder, subject, draft, &[])];
    // Every other search would spend its trials on the same fault.
    if !solutions[0].faults.is_empty() {
        return solutions;
    }
    for path in watched.paths() {
        let whole_path = FieldPath::from_names(&path);
        let nearest = solutions
            .iter()
            .rfind(|one| whole_path.is_within(&one.path));
        if !nearest.is_some_and(|one| has_field(subject.schema, &one.value, &path)) {
            solutions.push(solve(builder, subject, solutions[0].value.clone(), &path));
        }
    }
    solutions
}

fn solve(builder: &Builder, subject: &Subject<'_>, draft: Value, path: &[&str]) -> Solution {
    let mut value = with_field(builder, subject.schema, subject.name, draft, path);
    let mut violations = (subject.judge)(&value);
    if violations.iter().any(|violation| violation.is_certain) {
        value = repaired(builder, subject, value, path);
        violations = (subject.judge)(&value);
    }

    let mut faults = Vec::from_iter(
        violations
            .iter()
            .map(|violation| sentence(violation, subject.name)),
    );
    if builder.budget().is_spent() {
        faults = vec!["The rules here are too much work for crdbook to check.".to_owned()];
    }
    faults.dedup();
    faults.truncate(MOST_FAULTS);
    Solution {
        path: FieldPath::from_names(path),
        value,
        faults,
    }
}

fn sentence(violation: &Violation, name: &str) -> String {
    let in_field = match name {
        "" => violation.clone(),
        _ => violation.clone().at(Step::keys([name])),
    };
    visible_line(&in_field.sentence()).into_owned()
}

/// Sets the field in the value. What lies between the two is mended from the inside out.
fn with_field(
    builder: &Builder,
    schema: &Shared,
    name: &str,
    mut value: Value,
    path: &[&str],
) -> Value {
    if let Some(element) = element_on_the_way(schema, path) {
        let member = first_member(schema, name, &mut value, || {
            builder.usual_value(element, name)
        });
        *member = with_valid_field(builder, element, name, member.take(), path);
    } else if let Some((key, rest)) = path.split_first()
        && let Some(field) = schema.property(key)
    {
        let name = qualified(name, key);
        let inner = entry_of(&mut value, key, || builder.usual_value(field, &name));
        *inner = with_valid_field(builder, field, &name, inner.take(), rest);
    }
    value
}

/// A list or a map of objects needs a member even at the end of the path, since the script may go on
/// to a field of that member.
fn element_on_the_way<'s>(schema: &'s Shared, path: &[&str]) -> Option<&'s Shared> {
    schema
        .element()
        .filter(|_| !path.is_empty() || schema.field_count() > 0)
}

fn with_valid_field(
    builder: &Builder,
    schema: &Shared,
    name: &str,
    value: Value,
    path: &[&str],
) -> Value {
    if has_field(schema, &value, path) {
        return value;
    }

    let value = with_field(builder, schema, name, value, path);
    if schema.rules.is_empty() && schema.branches().next().is_none() {
        return value;
    }
    let subject = Subject {
        schema,
        name,
        judge: &|value| validate::value(schema, value, builder.budget()),
    };
    repaired(builder, &subject, value, path)
}

fn repaired(builder: &Builder, subject: &Subject<'_>, value: Value, path: &[&str]) -> Value {
    let judge = |value: &Value| {
        let mut faults = (subject.judge)(value);
        if !has_field(subject.schema, value, path) {
            faults.extend(vec![Violation::certain("lacks the field"); FAULTS_PER_LOSS]);
        }
        faults
    };
    let repair = Repair {
        maker: builder,
        schema: subject.schema,
        name: subject.name,
        judge: &judge,
    };

    // With many faults, even the loss of the field may be a gain.
    let mended = repair.run(value.clone());
    if has_field(subject.schema, &mended, path) {
        mended
    } else {
        value
    }
}

/// In a list or a map, any member may have it.
fn has_field(schema: &Shared, value: &Value, path: &[&str]) -> bool {
    if let Some(element) = element_on_the_way(schema, path) {
        let has_it = |member| has_field(element, member, path);
        return match value {
            Value::Array(items) => items.iter().any(has_it),
            Value::Object(entries) => entries.values().any(has_it),
            _ => false,
        };
    }

    let Some((key, rest)) = path.split_first() else {
        return true;
    };
    let both = schema.property(key).zip(value.get(key));
    both.is_some_and(|(field, inner)| has_field(field, inner, rest))
}

fn entry_of<'v>(object: &'v mut Value, key: &str, usual: impl FnOnce() -> Value) -> &'v mut Value {
    if !object.is_object() {
        *object = Value::Object(Map::new());
    }
    if object.get(key).is_none() {
        object[key] = usual();
    }
    &mut object[key]
}

fn first_member<'v>(
    schema: &Shared,
    name: &str,
    container: &'v mut Value,
    usual: impl FnOnce() -> Value,
) -> &'v mut Value {
    if schema.items.is_none() {
        let first_key = container
            .as_object()
            .and_then(|entries| entries.keys().next());
        let key = first_key.cloned().unwrap_or_else(|| map_key(name, 0));
        return entry_of(container, &key, usual);
    }

    if container.get(0).is_none() {
        *container = Value::Array(vec![usual()]);
    }
    &mut container[0]
}
