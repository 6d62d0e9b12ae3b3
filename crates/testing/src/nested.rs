//! A CRD of any depth.

use serde_json::{Value, json};

use crate::{object, widget};

/// Returns a Widget whose field `spec.a` is a string inside this many objects.
pub fn nested_widget(levels: usize) -> Value {
    let mut schema = json!({"type": "string"});
    for _ in 0..levels {
        schema = object(json!({"a": schema}));
    }
    widget(json!({"a": schema}))
}
