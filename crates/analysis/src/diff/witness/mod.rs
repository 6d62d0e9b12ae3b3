//! Searches for a manifest that an old CRD takes, and that a new one refuses or prunes.
//!
//! A search starts from a lead, which says where to look and for what. It finds a value for that
//! place, and then builds the smallest manifest around it. The validator has the last word.

mod changed_field;
mod frame;
mod hints;
mod lead;
mod seeds;
mod updates;
mod values;

use crdbook_core::example::{Example, reading_order};
use crdbook_core::known_types;
use crdbook_core::model::{Kind, Version};
use crdbook_core::util::text::visible_line;
use crdbook_core::yaml::write;
use serde_json::Value;

use changed_field::ChangedField;
use frame::ManifestFrame;

pub use lead::{Aim, Hop, Lead};

#[derive(Clone, Debug)]
pub struct Witness {
    /// If there is a stored object, the manifest fails only as an update of that one.
    pub stored: Option<Value>,
    pub manifest: Value,
    /// What the new CRD holds against the manifest, as in "`spec.size` must be at most 3".
    pub fault: String,
}

/// One version of a kind, before or after a change.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
}

pub fn find(old: Side<'_>, new: Side<'_>, lead: &Lead) -> Option<Witness> {
    let old = Side {
        version: &known_types::as_installed(old.kind, old.version),
        ..old
    };
    let new = Side {
        version: &known_types::as_installed(new.kind, new.version),
        ..new
    };
    let changed = ChangedField::of(lead, &old.version.schema, &new.version.schema);
    let frame = ManifestFrame::new(old, new, &lead.way, &changed);

    let mut values = values::that_hit(&changed, &frame).into_iter();
    let creation = values.find_map(|value| frame.witness_with(value));
    creation.or_else(|| updates::find(&changed, &frame))
}

/// Any manifest will do against a version that is gone.
pub fn against_removal(old: Side<'_>) -> Option<Witness> {
    let example = Example::of(old.kind, old.version);
    let api_version = old.kind.api_version(old.version);
    example.warnings.is_empty().then(|| Witness {
        stored: None,
        manifest: example.value,
        fault: format!("`{api_version}` has no kind `{}`", old.kind.name),
    })
}

impl Witness {
    pub fn title(&self) -> &'static str {
        match self.stored {
            None => "A manifest that fails",
            Some(_) => "An update that fails",
        }
    }

    /// Comments say what happens to it. An update is two documents.
    pub fn to_yaml(&self) -> String {
        let fault = visible_line(&self.fault);
        let manifest = as_yaml(&self.manifest);
        match &self.stored {
            None => format!("# After the change, {fault}\n{manifest}"),
            Some(stored) => format!(
                "# This object is stored.\n{}---\n\
                 # After the change, it cannot be updated to this, since {fault}\n{manifest}",
                as_yaml(stored)
            ),
        }
    }
}

fn as_yaml(manifest: &Value) -> String {
    write::to_ranked_string(manifest, reading_order)
}
