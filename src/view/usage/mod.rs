//! Shows each field in real use: in the best sample that sets it, cut down to what matters.

mod excerpt;
pub mod groups;
pub mod names;

use std::collections::BTreeMap;

use crdbook_core::model::{
    Completeness, FieldPath, Keyword, STANDARD_FIELDS, Sample, Schema, Step, value_at,
};
use crdbook_core::yaml;
use crdbook_core::yaml::write::YamlLine;
use serde_json::Value;

pub use excerpt::ExcerptLine;

/// A sample with more values than this is too large to show how one field is used.
const MOST_LINES: usize = 2000;

pub struct Usage<'a> {
    pub path: FieldPath,
    pub sample: &'a Sample,
    pub lines: Vec<ExcerptLine>,
}

/// Lists a usage for each field of `schema` that some sample sets, in the order of their paths.
///
/// A whole sample is preferred to an excerpt, and one that was written for `version` to another.
pub fn usages<'a>(samples: &[&'a Sample], version: &str, schema: &Schema) -> Vec<Usage<'a>> {
    let mut best_first = samples.to_vec();
    best_first.sort_by_cached_key(|sample| {
        (
            !sample.is_whole(),
            is_fragment(sample),
            sample.version != version,
            sample.text.lines().count(),
        )
    });

    let mut by_path = BTreeMap::new();
    for sample in best_first {
        let lines = lines_of(sample, schema);
        if lines.len() > MOST_LINES {
            continue;
        }

        for line in lines.iter().filter(|line| sets_field(line, sample, schema)) {
            let path = schema.path_of(&line.steps);
            by_path.entry(path.clone()).or_insert_with(|| Usage {
                path,
                sample,
                lines: excerpt::around(&line.steps, &lines, &sample.value, schema),
            });
        }
    }
    by_path.into_values().collect()
}

/// A guide often shows only a part of a manifest. That is short, but cannot be applied.
fn is_fragment(sample: &Sample) -> bool {
    let has_gap = sample.text.contains("...") || sample.text.contains('…');
    let is_excerpt = sample.completeness == Completeness::Excerpt;
    is_excerpt && (has_gap || sample.value.get("metadata").is_none())
}

/// Writes the sample anew with its keys in their own order, and without those that are hidden.
fn lines_of(sample: &Sample, schema: &Schema) -> Vec<YamlLine> {
    let mut lines = yaml::write::lines(&sample.value, |steps| {
        let position = sample.outline.locate(steps);
        (position.line, position.column)
    });
    lines.retain(|line| is_shown(&line.steps, schema));
    lines
}

fn is_shown(steps: &[Step], schema: &Schema) -> bool {
    let Some((first, rest)) = steps.split_first() else {
        return true;
    };
    // `metadata` has its fields whether or not the schema declares them.
    let is_object =
        schema.property("apiVersion").is_some() || schema.flag(&Keyword::EmbeddedResource);
    if is_object
        && first
            .key()
            .is_some_and(|key| STANDARD_FIELDS.contains(&key))
    {
        return true;
    }

    let inner = match first {
        Step::Key(key) => schema.for_key(key),
        Step::Index(_) => schema.items.as_ref(),
    };
    match inner {
        Some(inner) => is_shown(rest, inner),
        None => schema.takes_any_key(),
    }
}

fn sets_field(line: &YamlLine, sample: &Sample, schema: &Schema) -> bool {
    let is_standard =
        matches!(&line.steps[..], [Step::Key(key)] if STANDARD_FIELDS.contains(&key.as_str()));
    let has_value = match value_at(&sample.value, &line.steps) {
        Some(Value::Null) | None => false,
        // `spec: {}` shows nothing that the reader could not guess.
        Some(Value::Object(entries)) => !entries.is_empty() || line.steps.len() > 1,
        Some(Value::String(text)) => text != "...",
        Some(_) => true,
    };
    !is_standard && has_value && schema.field_at_steps(&line.steps).is_some()
}
