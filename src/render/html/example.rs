//! The lines of a generated example, each key with the field that it leads to.

use tera::Value;

use crate::example::Example;
use crate::model::{Schema, field_path};
use crate::render::theme::record;
use crate::view::urls;
use crate::yaml::write::Line;

/// We wrote these lines and know their parts, so they need no highlighter. `shown` is the page's schema.
pub fn lines(example: &Example, shown: &Schema) -> Vec<Value> {
    let line = |line: Line| {
        let (path, ends_on_field) = field_path(shown, &line.steps);
        let is_text = crate::model::value_at(&example.value, &line.steps)
            .is_some_and(serde_json::Value::is_string);
        record! {
            lead: line.lead,
            key: line.key,
            anchor: ends_on_field.then(|| urls::encode(path.as_str()).into_owned()),
            value: line.value,
            is_text: is_text,
        }
    };
    example.lines().into_iter().map(line).collect()
}
