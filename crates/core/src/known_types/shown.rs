//! Completes a schema with what readers need to see, although its definition does not state it.

use super::{builtin, crossplane};
use crate::model::{BeyondCrd, DefinedBy, Kind, Schema, Shared, Version, open_fields};

/// Adds what is known of open fields, and marks the fields that a tool gives all its kinds.
pub fn as_shown(kind: &Kind, version: &Version) -> Shared {
    let defined_by = &kind.origin.defined_by;
    let schema = open_fields::shown_in(&version.schema);
    let Some(tool) = defined_by.tool() else {
        return schema;
    };

    let mut root = Schema::clone(&schema);
    for name in ["spec", "status"] {
        let declared = schema.property(name);
        let mut section = declared.map_or_else(Schema::default, |own| Schema::clone(own));
        let added = fields_of_tool(defined_by, name, &section);
        if !added.is_empty() {
            add_marked(added, tool, &mut section);
            root.set_property(name, section.share());
        }
    }
    if defined_by.is_xrd() {
        root.require(["spec".to_owned()]);
    }
    root.share()
}

/// Returns the root of a version with the fields of `metadata`, which a CRD does not describe.
pub fn with_metadata(root: &Shared) -> Shared {
    let mut metadata = Schema::clone(&builtin::METADATA);
    for (name, field) in root.field_at(&["metadata"]).map_or(&[][..], Schema::fields) {
        metadata.set_property(name, field.clone());
    }

    let mut root = Schema::clone(root);
    root.set_property("metadata", metadata.share());
    root.share()
}

/// The CRDs of kro and Gatekeeper were read whole, so `section` has their fields already.
fn fields_of_tool(defined_by: &DefinedBy, name: &str, section: &Schema) -> Vec<(String, Shared)> {
    let mut fields = section.properties.clone();
    match (defined_by, name) {
        (DefinedBy::Gatekeeper, "spec") => fields.retain(|(own, _)| own != "parameters"),
        (DefinedBy::Kro, "status") => fields.retain(|(own, _)| own == "conditions"),
        _ => {
            let added = crossplane::added_to(name, defined_by);
            return added.map_or(Vec::new(), |added| added.properties.clone());
        }
    }
    fields
}

/// The author's own fields come first.
fn add_marked(added: Vec<(String, Shared)>, tool: &'static str, section: &mut Schema) {
    for (name, field) in added {
        let marked = Schema::clone(&field).being(BeyondCrd::AddedBy(tool));
        section.set_property(&name, marked.share());
    }

    let own = section.fields_in_order().into_iter();
    let own = own.filter(|(_, field)| field.added_by().is_none());
    section.order = own.map(|(name, _)| name.clone()).collect();
    section.declared_type = section.effective_type();
}
