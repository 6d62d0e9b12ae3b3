//! An example with every optional field added as a comment.

use serde_json::{Map, Value, json};

use super::builder::Builder;
use super::manifest::{Example, reading_order};
use super::names::qualified;
use super::value_maker::ValueMaker;
use crate::markdown::prose;
use crate::model::{STANDARD_FIELDS, Schema, Step, Version, value_at};
use crate::yaml::write::{self, YamlLine};

/// An object whose fields are all comments would be null, so it gets a line with `{}`.
///
/// Until the lines are written, this key holds the place of that one.
const EMPTY_OBJECT: &str = "{}";
const EMPTY_OBJECT_REMARK: &str = "Remove these braces when you set a field.";

pub fn full(example: &Example, version: &Version) -> String {
    let schema = &version.schema;
    let mut everything = example.value.clone();
    add_all_fields(
        &Builder::for_root(schema),
        schema,
        &mut everything,
        "",
        Shown::AsYaml,
    );
    if let Some(fields) = everything.as_object_mut() {
        fields.remove("status");
    }

    let writer = FullWriter {
        schema,
        minimal: &example.value,
    };
    let lines = write::lines(&everything, |steps| {
        (writer.line_kind_of(steps), reading_order(steps))
    });
    example.warning_lines() + &writer.write(&lines)
}

/// Whether a value is part of the minimal example, or was added to it.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    AsYaml,
    AsComment,
}

/// Adds every declared field at any depth. Of a list or a map, only the first member gets them.
fn add_all_fields(builder: &Builder, schema: &Schema, value: &mut Value, name: &str, shown: Shown) {
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => {
            if items.is_empty() && shown == Shown::AsComment {
                items.push(builder.usual_value(element, name));
            }
            if let Some(first) = items.first_mut() {
                add_all_fields(builder, element, first, name, shown);
            }
        }
        (Value::Object(entries), Some(element)) => {
            if let Some(first) = entries.values_mut().next() {
                add_all_fields(builder, element, first, name, shown);
            }
        }
        (Value::Object(fields), None) => add_to_object(builder, schema, fields, name, shown),
        _ => {}
    }
}

fn add_to_object(
    builder: &Builder,
    schema: &Schema,
    fields: &mut Map<String, Value>,
    name: &str,
    shown: Shown,
) {
    if shown == Shown::AsYaml && fields.is_empty() && !schema.properties.is_empty() {
        fields.insert(EMPTY_OBJECT.to_owned(), json!({}));
    }

    for (key, field_schema) in &schema.properties {
        let field_shown = if fields.contains_key(key) {
            shown
        } else {
            Shown::AsComment
        };
        let field = fields
            .entry(key)
            .or_insert_with(|| builder.usual_value(field_schema, &qualified(name, key)));
        add_all_fields(builder, field_schema, field, key, field_shown);
    }
}

/// What a line is to the example. The keys of an object are written in this order.
///
/// The first key of a list item carries the dash, so it must be one that is no comment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineKind {
    EmptyObject,
    InMinimalExample,
    /// The line is a comment, but whoever uncomments its parent needs it too.
    RequiredByParent,
    Optional,
}

struct FullWriter<'a> {
    schema: &'a Schema,
    minimal: &'a Value,
}

impl FullWriter<'_> {
    fn write(&self, lines: &[YamlLine]) -> String {
        let mut text = String::new();
        // In a run of comments, a `#` never stands to the right of the one above it.
        let mut comment_column: Option<usize> = None;
        for line in lines {
            let line_kind = self.line_kind_of(&line.steps);
            let mut written = match line_kind {
                LineKind::EmptyObject => format!("{}{EMPTY_OBJECT}", line.lead),
                _ => line.to_string(),
            };

            if matches!(line_kind, LineKind::RequiredByParent | LineKind::Optional) {
                let own_column = line.lead.find('-').unwrap_or(line.lead.len());
                let column = comment_column.map_or(own_column, |above| above.min(own_column));
                written.insert_str(column, "# ");
                comment_column = Some(column);
            } else {
                comment_column = None;
            }

            let remark = self.remark_on(&line.steps, line_kind);
            if !remark.is_empty() {
                written += &format!("  # {}", remark.trim_end());
            }
            text.extend([&written, "\n"]);
        }
        text
    }

    fn line_kind_of(&self, steps: &[Step]) -> LineKind {
        let key = steps.last().and_then(Step::key);
        if key == Some(EMPTY_OBJECT) && self.schema.field_at_steps(steps).is_none() {
            LineKind::EmptyObject
        } else if value_at(self.minimal, steps).is_some() {
            LineKind::InMinimalExample
        } else if self.is_required(steps) {
            LineKind::RequiredByParent
        } else {
            LineKind::Optional
        }
    }

    fn is_required(&self, steps: &[Step]) -> bool {
        let Some((Step::Key(key), way_to_parent)) = steps.split_last() else {
            return false;
        };
        self.schema
            .at_steps(way_to_parent)
            .is_some_and(|parent| parent.requires(key))
    }

    fn remark_on(&self, steps: &[Step], line_kind: LineKind) -> String {
        match line_kind {
            LineKind::EmptyObject => EMPTY_OBJECT_REMARK.to_owned(),
            LineKind::RequiredByParent => format!("(required) {}", self.summary_of(steps)),
            LineKind::InMinimalExample | LineKind::Optional => self.summary_of(steps),
        }
    }

    fn summary_of(&self, steps: &[Step]) -> String {
        let is_standard =
            matches!(steps, [Step::Key(key)] if STANDARD_FIELDS.contains(&key.as_str()));
        match self.schema.field_at_steps(steps) {
            Some(field) if !is_standard => prose::summary(field.own_words()),
            _ => String::new(),
        }
    }
}
