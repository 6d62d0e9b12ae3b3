//! Sandboxes in which the Widget has Go types.

use serde_json::Value;

use super::{GO_FILE, Sandbox, go_file, widget};

/// Returns a sandbox whose config names a Widget with these fields in `spec`, and its Go types.
pub fn with_go(fields: Value, declarations: &str) -> Sandbox {
    let sandbox = Sandbox::with(&widget(fields));
    sandbox.write("go.mod", "module example.com/operator\n");
    sandbox.write(GO_FILE, go_file(declarations));
    sandbox.write("crdbook.yaml", "sources: crds\ngo: {sources: api}\n");
    sandbox
}

/// Returns a sandbox in which Widget has these Go types, and no CRD.
pub fn without_crd(declarations: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "crdbook.yaml",
        "go: {sources: api, kinds: example.com/Widget}\n",
    );
    sandbox.write(GO_FILE, go_file(declarations));
    sandbox
}
