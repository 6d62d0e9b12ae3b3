//! The fields that Crossplane adds to the `spec` of every composite resource and claim.

use std::borrow::Cow;

use crate::model::{Format, Keyword, Kind, Schema, Version};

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

/// The version as a manifest meets it. An XRD does not declare those fields, so they take any value.
pub fn as_installed<'a>(kind: &Kind, version: &'a Version) -> Cow<'a, Version> {
    if !matches!(kind.origin.format, Format::Composite | Format::Claim(_)) {
        return Cow::Borrowed(version);
    }
    let any_value = Schema {
        keywords: vec![(Keyword::PreserveUnknownFields, true.into())],
        ..Schema::default()
    }
    .share();
    let mut root = Schema::clone(&version.schema);
    for (_, declared) in root
        .properties
        .iter_mut()
        .filter(|(name, _)| name == "spec")
    {
        let mut spec = Schema::clone(declared);
        spec.properties.extend(
            ADDED
                .into_iter()
                .filter(|name| declared.property(name).is_none())
                .map(|name| (name.to_owned(), any_value.clone())),
        );
        spec.properties.sort_by(|a, b| a.0.cmp(&b.0));
        *declared = spec.share();
    }
    Cow::Owned(Version {
        schema: root.share(),
        ..version.clone()
    })
}
