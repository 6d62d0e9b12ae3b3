//! What the tests share: short ways to call an analysis, and its results as plain text.

pub mod changes;
pub mod findings;
pub mod go;
pub mod manifests;

use serde_json::{Value, json};

use crdbook_core::limits;
use crdbook_core::model::Catalog;
use crdbook_testing::catalog_of;

/// Returns the kinds of a definition, or of a list of them.
#[track_caller]
pub fn catalog(crd: &Value) -> Catalog {
    catalog_of(&crd.to_string())
}

/// Returns an XRD of the kind App. Its root has these fields, and states no type.
pub fn composite(api_version: &str, fields: Value) -> Value {
    json!({
        "apiVersion": format!("apiextensions.crossplane.io/{api_version}"),
        "kind": "CompositeResourceDefinition",
        "metadata": {"name": "apps.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "App", "plural": "apps"},
            "versions": [{
                "name": "v1",
                "served": true,
                "referenceable": true,
                "schema": {"openAPIV3Schema": {"description": "An app.", "properties": fields}},
            }],
        },
    })
}

/// Runs `work` on threads with the stack that the commands have, which deep input needs.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let threads = rayon::ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES);
    threads.build().unwrap().install(work)
}

/// Joins those of the words that are not empty.
fn spaced(words: &[&str]) -> String {
    let words = words.iter().copied().filter(|word| !word.is_empty());
    Vec::from_iter(words).join(" ")
}
