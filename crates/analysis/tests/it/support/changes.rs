//! What `diff` finds between two definitions.

use serde::Serialize;
use serde_json::{Value, json};

use crdbook_analysis::diff::{self, Change};

use super::{catalog, spaced};

#[track_caller]
pub fn between(old: &Value, new: &Value) -> Vec<Change> {
    diff::all_sets(&catalog(old), &catalog(new))
}

/// Returns a [`line`] for each change.
#[track_caller]
pub fn changes(old: &Value, new: &Value) -> String {
    between(old, new).iter().map(line).collect()
}

/// Returns a line such as `breaking field-removed Widget v1 spec.a: field removed`.
pub fn line(change: &Change) -> String {
    let heading = spaced(&[
        &text_of(change.impact),
        &text_of(change.class),
        &change.kind,
        &change.version,
        change.path.as_str(),
    ]);
    format!("{heading}: {}\n", text_of(&change.message))
}

/// Returns a [`line`] for each change, and below it what the search for a witness found.
pub fn with_evidence(changes: &[Change]) -> String {
    let mut text = String::new();
    for change in changes {
        text += &line(change);
        if let Some(note) = change.evidence.note() {
            text += &format!("  note: {note}\n");
        }
        if let Some(witness) = change.evidence.witness() {
            if let Some(stored) = &witness.stored {
                text += &format!("  stored: {stored}\n");
            }
            text += &format!("  witness: {}\n", witness.manifest);
            text += &format!("  fault: {}\n", witness.fault);
        }
    }
    text
}

/// Returns the string that the JSON report has for a value.
fn text_of(value: impl Serialize) -> String {
    json!(value).as_str().unwrap().to_owned()
}
