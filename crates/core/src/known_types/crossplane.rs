//! The CRD that Crossplane makes of an XRD.

use std::borrow::Cow;

use super::builtin::CROSSPLANE;
use crate::model::{DefinedBy, FieldPath, Keyword, Kind, Schema, Shared, Type, Version};

/// Crossplane puts the name into a label.
const LONGEST_NAME: usize = 63;

/// Returns the version as a manifest meets it, which for an XRD is with Crossplane's own fields.
pub fn as_installed<'a>(kind: &Kind, version: &'a Version) -> Cow<'a, Version> {
    match as_remade(
        &kind.origin.defined_by,
        &FieldPath::default(),
        &version.schema,
    ) {
        Some(schema) => Cow::Owned(Version {
            schema,
            has_schema: true,
            ..version.clone()
        }),
        None => Cow::Borrowed(version),
    }
}

/// Returns what Crossplane makes of an XRD's root, `spec` or `status`, and `None` for any other.
pub fn as_remade(defined_by: &DefinedBy, path: &FieldPath, declared: &Schema) -> Option<Shared> {
    if defined_by.is_xrd() && path.is_root() {
        return Some(root(defined_by, declared));
    }
    Some(section(declared, added_to(path.as_str(), defined_by)?))
}

/// Returns an object with the fields that Crossplane adds to `spec` or `status`.
pub(super) fn added_to(section: &str, defined_by: &DefinedBy) -> Option<&'static Shared> {
    let name = match (defined_by, section) {
        (DefinedBy::Composite { is_legacy: false }, "spec") => "compositeSpec",
        (DefinedBy::Composite { is_legacy: true }, "spec") => "legacyCompositeSpec",
        (DefinedBy::Claim(_), "spec") => "claimSpec",
        (DefinedBy::Composite { is_legacy: false }, "status") => "status",
        (DefinedBy::Composite { is_legacy: true } | DefinedBy::Claim(_), "status") => {
            "legacyStatus"
        }
        _ => return None,
    };
    CROSSPLANE.property(name)
}

fn root(defined_by: &DefinedBy, declared: &Schema) -> Shared {
    let mut root = Schema {
        description: declared.description.clone(),
        required: ["spec".to_owned()].into(),
        rules: declared.rules.clone(),
        ..Schema::of_type(Type::Object)
    };
    root.set_property("metadata", metadata(declared));

    let nothing = Schema::default();
    for name in ["spec", "status"] {
        let own = declared.field_at(&[name]).unwrap_or(&nothing);
        if let Some(section) = as_remade(defined_by, &FieldPath::from_names([name]), own) {
            root.set_property(name, section);
        }
    }
    root.share()
}

fn metadata(root: &Schema) -> Shared {
    let declared = root.field_at(&["metadata", "name"]);
    let stated_limit = declared.and_then(|name| name.count(&Keyword::MaxLength));
    let longest = stated_limit.unwrap_or(LONGEST_NAME).min(LONGEST_NAME);
    let name = Schema::of_type(Type::String).with(Keyword::MaxLength, longest);

    let mut metadata = Schema::of_type(Type::Object);
    metadata.set_property("name", name.share());
    metadata.share()
}

/// Makes `spec` or `status`. Crossplane takes over only some of what the XRD says about each.
fn section(declared: &Schema, added: &Schema) -> Shared {
    let mut section = Schema {
        description: declared.description.clone(),
        properties: declared.properties.clone(),
        required: declared.required.clone(),
        one_of: declared.one_of.clone(),
        rules: declared.rules.clone(),
        ..Schema::of_type(Type::Object)
    };
    if declared.flag(&Keyword::PreserveUnknownFields) {
        section.set(Keyword::PreserveUnknownFields, true.into());
    }
    for (name, field) in added.fields() {
        section.set_property(name, field.clone());
    }
    section.share()
}
