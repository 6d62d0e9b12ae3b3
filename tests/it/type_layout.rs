//! How the layout of api.md is chosen.

use serde_json::json;

use crate::support::{Sandbox, printed_entries, widget};

#[test]
fn the_config_chooses_the_layout_and_the_flag_overrides_it() {
    let sandbox = Sandbox::with(&widget(json!({"size": {"type": "integer"}})));
    sandbox.write("crdbook.yaml", "markdown: {layout: types}");

    assert_eq!(
        printed_entries(&sandbox, "").follow("Widget", "spec"),
        "WidgetSpec"
    );
    assert_eq!(
        printed_entries(&sandbox, "--layout paths").follow("Widget v1", "spec"),
        "Widget v1: spec"
    );
}
