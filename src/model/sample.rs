//! One of the maintainer's own example manifests.

use serde_json::Value;

#[derive(Debug)]
pub struct Sample {
    pub file: String,
    pub group: String,
    pub version: String,
    pub kind: String,
    pub value: Value,
    /// The manifest to show: as written, comments included, if it is a YAML document of its own.
    pub text: String,
    /// The document that holds it, where that starts, and which of its objects this is.
    pub document: String,
    pub lines_before: usize,
    pub index: usize,
}
