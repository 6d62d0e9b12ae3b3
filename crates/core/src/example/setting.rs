//! Sets a certain field in a value, and keeps the value valid.

use serde_json::{Map, Value};

use super::builder::Builder;
use super::names::{map_key, qualified};
use super::repair::Repair;
use super::value_maker::ValueMaker;
use crate::model::Shared;
use crate::validate::{self, Violation};

/// To lose a field counts as this many faults, so that no repair trades it for another.
const FAULTS_PER_LOSS: usize = 4;

/// A field or a whole object, with the way to judge a value of it.
pub struct Judged<'a> {
    pub schema: &'a Shared,
    pub name: &'a str,
    pub judge: &'a dyn Fn(&Value) -> Vec<Violation>,
}

/// Sets the field in the value. What lies between the two is mended from the inside out.
pub fn with_field(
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
    let subject = Judged {
        schema,
        name,
        judge: &|value| validate::value(schema, value, builder.budget()),
    };
    repaired(builder, &subject, value, &[path])
}

/// Mends what it can of the value, without giving up any of the fields at these paths.
pub fn repaired(builder: &Builder, subject: &Judged<'_>, value: Value, paths: &[&[&str]]) -> Value {
    // Merely to find the faults would visit every rule.
    if builder.budget().is_spent() {
        return value;
    }

    let lost_in = |value: &Value| {
        let all = paths.iter();
        all.filter(|path| !has_field(subject.schema, value, path))
            .count()
    };
    let judge = |value: &Value| {
        let mut faults = (subject.judge)(value);
        let loss = Violation::certain("lacks the field");
        faults.extend(vec![loss; FAULTS_PER_LOSS * lost_in(value)]);
        faults
    };
    let repair = Repair {
        maker: builder,
        schema: subject.schema,
        name: subject.name,
        judge: &judge,
    };

    // With many faults, even the loss of a field may be a gain.
    let mended = repair.run(value.clone());
    if lost_in(&mended) == 0 { mended } else { value }
}

/// In a list or a map, any member may have it.
pub fn has_field(schema: &Shared, value: &Value, path: &[&str]) -> bool {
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
