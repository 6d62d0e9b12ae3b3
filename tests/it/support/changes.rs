//! Two definitions for `crdbook diff` to compare.

use serde_json::Value;

use super::Sandbox;

/// Returns a sandbox with these definitions in the files `old` and `new`.
pub fn pair(old: &Value, new: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old", old.to_string());
    sandbox.write("new", new.to_string());
    sandbox
}
