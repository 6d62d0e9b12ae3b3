//! The generated example as templates see it, with each key linked to its field.

use serde::Serialize;
use serde_json::Value;

use crate::example::Example;
use crate::model::{Schema, value_at};
use crate::view::urls;
use crate::yaml::write::Line;

#[derive(Serialize)]
pub struct ExampleVariables<'a> {
    warnings: &'a [String],
    lines: Vec<LineVariables>,
}

/// We wrote these lines and know their parts, so they need no highlighter.
#[derive(Serialize)]
struct LineVariables {
    /// The indentation and any dashes.
    lead: String,
    key: Option<String>,
    /// The anchor of the key's field, if the page shows one.
    anchor: Option<String>,
    value: Option<String>,
    /// Whether the value is a string.
    is_text: bool,
}

/// `shown` is the schema of the page on which the example stands.
pub fn variables<'a>(example: &'a Example, shown: &Schema) -> ExampleVariables<'a> {
    let lines = example
        .lines()
        .into_iter()
        .map(|line| line_variables(line, example, shown));
    ExampleVariables {
        warnings: &example.warnings,
        lines: lines.collect(),
    }
}

fn line_variables(line: Line, example: &Example, shown: &Schema) -> LineVariables {
    let is_field = shown.field_at_steps(&line.steps).is_some();
    LineVariables {
        anchor: is_field.then(|| urls::encode(shown.path_of(&line.steps).as_str()).into_owned()),
        is_text: value_at(&example.value, &line.steps).is_some_and(Value::is_string),
        lead: line.lead,
        key: line.key,
        value: line.value,
    }
}
