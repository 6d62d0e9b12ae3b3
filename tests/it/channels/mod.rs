//! Further sets of CRDs, laid over the main one.

mod checks;
mod history;
mod outputs;
mod sources;

use serde_json::{Value, json};

use crate::support::{Sandbox, gadget, object, spec_schema, widget, yaml};

const CONFIG: &str = "sources: crds\nchannels: {preview: preview}\n";

fn standard() -> Value {
    widget(json!({"mode": {"type": "string", "enum": ["Fast"], "maxLength": 8}}))
}

/// It has a further field, enum value and rule, and another bound.
fn preview() -> Value {
    let mut crd = widget(json!({
        "mode": {"type": "string", "enum": ["Fast", "Wild"], "maxLength": 9},
        "retry": object(json!({"attempts": {"type": "integer"}})),
    }));
    let spec = spec_schema(&mut crd);
    spec["required"] = json!(["retry"]);
    spec["x-kubernetes-validations"] =
        json!([{"rule": "has(self.mode)", "message": "name a mode"}]);
    crd
}

fn with_a_channel() -> Sandbox {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("preview/widget.yaml", yaml(&preview()));
    sandbox.write("preview/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", CONFIG);
    sandbox
}

fn built(sandbox: Sandbox) -> Sandbox {
    sandbox.ok("build");
    sandbox
}
