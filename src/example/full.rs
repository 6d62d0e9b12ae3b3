//! An example with every optional field added as a comment.

use serde_json::{Value, json};

use super::builder::Builder;
use super::names::qualified;
use super::workshop::Workshop;
use super::{Example, reading_order};
use crate::model::{STANDARD_FIELDS, Schema, Step, Version, field_path, value_at};
use crate::prose;
use crate::yaml::write;

/// An object with only comments in it would be null, and `{}` would have to go before a line is uncommented.
/// Merging nothing into it keeps it valid both ways.
const EMPTY_MERGE: &str = "<<";

pub fn full(example: &Example, version: &Version) -> String {
    let schema = &version.schema;
    let mut everything = example.value.clone();
    fill(
        &Builder::for_root(schema),
        schema,
        &mut everything,
        "",
        true,
    );
    if let Some(fields) = everything.as_object_mut() {
        fields.remove("status");
    }
    let is_merge = |steps: &[Step]| {
        matches!(steps.last(), Some(Step::Key(key)) if key == EMPTY_MERGE)
            && !field_path(schema, steps).1
    };
    let is_active = |steps: &[Step]| is_merge(steps) || value_at(&example.value, steps).is_some();
    let holder = |steps: &[Step]| {
        schema
            .field_at(&field_path(schema, &steps[..steps.len() - 1]).0.names())
            .map(Schema::holder)
    };
    let is_required = |steps: &[Step]| matches!(steps.last(), Some(Step::Key(key)) if holder(steps).is_some_and(|parent| parent.requires(key)));
    // The first key of a list item carries the dash, so it must be one that stays.
    let order = |steps: &[Step]| {
        reading_order(steps)
            + if is_active(steps) {
                0
            } else {
                20 - 10 * u8::from(is_required(steps))
            }
    };

    let mut text: String = example
        .warnings
        .iter()
        .map(|warning| format!("{warning}\n"))
        .collect();
    let mut comment_column = usize::MAX;
    for line in write::lines(&everything, &order) {
        if is_merge(&line.steps) {
            text += &format!(
                "{}<<: {{}}  # Adds nothing. With no field set here, kustomize needs just {{}} on this line.\n",
                line.lead
            );
            comment_column = usize::MAX;
            continue;
        }
        let mut written = line.to_string();
        if is_active(&line.steps) {
            comment_column = usize::MAX;
        } else {
            comment_column = comment_column.min(line.lead.find('-').unwrap_or(line.lead.len()));
            written.insert_str(comment_column, "# ");
        }
        let (path, ends_on_field) = field_path(schema, &line.steps);
        let is_standard = line.steps.len() == 1 && STANDARD_FIELDS.contains(&path.as_str());
        let field = schema
            .field_at(&path.names())
            .filter(|_| ends_on_field && !is_standard);
        let summary = field
            .map(|field| prose::summary(field.own_words()))
            .unwrap_or_default();
        let mark = if !is_active(&line.steps) && is_required(&line.steps) {
            "(required) "
        } else {
            ""
        };
        let remark = format!("{mark}{summary}");
        text += &if remark.is_empty() {
            format!("{written}\n")
        } else {
            format!("{written}  # {}\n", remark.trim_end())
        };
    }
    text
}

/// Adds every declared field. `is_active` says whether `value` is part of the uncommented example.
fn fill(builder: &Builder, schema: &Schema, value: &mut Value, name: &str, is_active: bool) {
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => {
            if items.is_empty() && !is_active {
                items.push(builder.usual_value(element, name));
            }
            items
                .iter_mut()
                .take(1)
                .for_each(|item| fill(builder, element, item, name, is_active));
        }
        (Value::Object(entries), Some(element)) => entries
            .values_mut()
            .take(1)
            .for_each(|entry| fill(builder, element, entry, name, is_active)),
        (Value::Object(fields), None) => {
            if is_active && fields.is_empty() && !schema.properties.is_empty() {
                fields.insert(EMPTY_MERGE.to_owned(), json!({}));
            }
            for (key, field) in &schema.properties {
                let is_active = is_active && fields.contains_key(key);
                fill(
                    builder,
                    field,
                    fields
                        .entry(key)
                        .or_insert_with(|| builder.usual_value(field, &qualified(name, key))),
                    key,
                    is_active,
                );
            }
        }
        _ => {}
    }
}
