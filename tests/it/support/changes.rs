//! What `crdbook diff` finds between two definitions.

use serde_json::Value;

use super::Sandbox;

/// Returns a sandbox with these definitions in the files `old` and `new`.
pub fn pair(old: &Value, new: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old", old.to_string());
    sandbox.write("new", new.to_string());
    sandbox
}

/// Returns each change as its impact, class and path, such as `breaking field-removed spec.a`.
pub fn changes(old: &Value, new: &Value) -> Vec<String> {
    let report = pair(old, new).ok("diff old new --format json").json();
    let changes = report["changes"].as_array().unwrap();
    changes.iter().map(summary).collect()
}

fn summary(change: &Value) -> String {
    let words = ["impact", "change", "path"].map(|key| change[key].as_str().unwrap());
    words.join(" ").trim_end().to_owned()
}
