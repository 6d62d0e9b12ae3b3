//! The fields that Crossplane adds to the `spec` of every composite resource and claim.

use std::borrow::Cow;

use crate::model::{Format, Kind, Schema, Shared, Version};

const ADDED: [&str; 12] = [
    "claimRef",
    "compositeDeletePolicy",
    "compositionRef",
    "compositionRevisionRef",
    "compositionRevisionSelector",
    "compositionSelector",
    "compositionUpdatePolicy",
    "crossplane",
    "publishConnectionDetailsTo",
    "resourceRef",
    "resourceRefs",
    "writeConnectionSecretToRef",
];

/// Returns the version as a manifest meets it, which for an XRD is with the added fields.
///
/// An XRD does not declare those, so they take any value.
pub fn as_installed<'a>(kind: &Kind, version: &'a Version) -> Cow<'a, Version> {
    if !matches!(kind.origin.format, Format::Composite | Format::Claim(_)) {
        return Cow::Borrowed(version);
    }

    let mut root = Schema::clone(&version.schema);
    for (name, field) in &mut root.properties {
        if name == "spec" {
            *field = with_added_fields(field);
        }
    }
    Cow::Owned(Version {
        schema: root.share(),
        ..version.clone()
    })
}

fn with_added_fields(declared: &Schema) -> Shared {
    let any_value = Schema::any_value().share();

    let mut spec = declared.clone();
    for name in ADDED {
        if declared.property(name).is_none() {
            spec.properties.push((name.to_owned(), any_value.clone()));
        }
    }
    spec.properties.sort_by(|(a, _), (b, _)| a.cmp(b));
    spec.share()
}
