//! What the tests share: short ways to call an analysis, and its results as plain text.

pub mod changes;
pub mod manifests;

use serde_json::Value;

use crdbook_core::model::Catalog;
use crdbook_testing::catalog_of;

/// Returns the kinds of a definition, or of a list of them.
#[track_caller]
pub fn catalog(crd: &Value) -> Catalog {
    catalog_of(&crd.to_string())
}

/// Joins those of the words that are not empty.
fn spaced(words: &[&str]) -> String {
    let words = words.iter().copied().filter(|word| !word.is_empty());
    Vec::from_iter(words).join(" ")
}
