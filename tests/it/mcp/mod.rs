//! `crdbook mcp`. The end-to-end suite has the protocol's own client.

mod bad_input;
mod freshness;
mod hidden;
mod tools;

/// Returns a Widget with this `spec`, which is written in one line.
fn manifest(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: a}}\nspec: {spec}\n")
}
