//! YAML that crdbook wrote, as templates see it, with each key linked to its field.

use crdbook_core::example::Example;
use crdbook_core::model::{Schema, value_at};
use crdbook_core::yaml::write::YamlLine;
use serde::Serialize;
use serde_json::Value;

use crate::view::urls;
use crate::view::usage::{ExcerptLine, Usage};

const GAP: &str = "# …";

#[derive(Serialize)]
pub struct ExampleVariables<'a> {
    warnings: &'a [String],
    lines: Vec<LineVariables>,
}

/// We wrote these lines and know their parts, so they need no highlighter.
#[derive(Default, Serialize)]
pub struct LineVariables {
    /// The indentation and any dashes.
    lead: String,
    key: Option<String>,
    /// The anchor of the key's field, if the page shows one.
    anchor: Option<String>,
    value: Option<String>,
    /// Whether the value is a string.
    is_text: bool,
    /// Whether the value only says that something was left out.
    is_gap: bool,
    /// Whether the key is the one whose use is shown.
    is_subject: bool,
}

/// `shown` is the schema of the page on which the example stands.
pub fn variables<'a>(example: &'a Example, shown: &Schema) -> ExampleVariables<'a> {
    let lines = example
        .lines()
        .into_iter()
        .map(|line| line_variables(line, &example.value, shown));
    ExampleVariables {
        warnings: &example.warnings,
        lines: lines.collect(),
    }
}

pub fn usage_lines(usage: Usage<'_>, shown: &Schema) -> Vec<LineVariables> {
    let lines = usage.lines.into_iter().map(|line| match line {
        ExcerptLine::Value { line, is_subject } => LineVariables {
            is_subject,
            ..line_variables(line, &usage.sample.value, shown)
        },
        ExcerptLine::Text { lead, text } => LineVariables {
            lead,
            value: Some(text),
            is_text: true,
            ..LineVariables::default()
        },
        ExcerptLine::Gap { lead } => LineVariables {
            lead,
            value: Some(GAP.to_owned()),
            is_gap: true,
            ..LineVariables::default()
        },
    });
    lines.collect()
}

fn line_variables(line: YamlLine, manifest: &Value, shown: &Schema) -> LineVariables {
    let path = shown.path_of_field(&line.steps);
    LineVariables {
        anchor: path.map(|path| urls::encode(path.as_str()).into_owned()),
        is_text: value_at(manifest, &line.steps).is_some_and(Value::is_string),
        lead: line.lead,
        key: line.key,
        value: line.value,
        ..LineVariables::default()
    }
}
