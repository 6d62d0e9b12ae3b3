//! Recognises a definition, and finds its parts, before it is read in earnest.

use crate::yaml::{MapEntry, Node};

pub const CRD_KIND: &str = "CustomResourceDefinition";
pub const CRD_GROUP: &str = "apiextensions.k8s.io";
pub const XRD_KIND: &str = "CompositeResourceDefinition";
pub const XRD_GROUP: &str = "apiextensions.crossplane.io";

pub fn is_definition(object: &Node<'_>) -> bool {
    let group = api_group(object);
    match object.text_at(&["kind"]) {
        Some(CRD_KIND) => group.is_none_or(|group| group == CRD_GROUP),
        Some(XRD_KIND) => group == Some(XRD_GROUP),
        Some(_) => false,
        // The items of a list that comes straight from the API server carry no kind.
        None => {
            group.is_none()
                && missing_parts(object).is_empty()
                && object.at(&["metadata", "uid"]).is_some()
        }
    }
}

pub fn api_group<'n>(object: &'n Node<'_>) -> Option<&'n str> {
    object.text_at(&["apiVersion"])?.split('/').next()
}

/// One of the three parts that every definition needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequiredPart {
    Group,
    Kind,
    Versions,
}

impl RequiredPart {
    /// Returns the keys that lead to it.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Group => &["spec", "group"],
            Self::Kind => &["spec", "names", "kind"],
            Self::Versions => &["spec", "versions"],
        }
    }
}

pub fn missing_parts(object: &Node<'_>) -> Vec<RequiredPart> {
    let mut missing = vec![
        RequiredPart::Group,
        RequiredPart::Kind,
        RequiredPart::Versions,
    ];
    missing.retain(|part| object.at(part.keys()).is_none());
    // v1beta1 may name a single version in place of the list.
    if object.at(&["spec", "version"]).is_some() {
        missing.retain(|part| *part != RequiredPart::Versions);
    }
    missing
}

pub fn is_from_controller_gen(object: &Node<'_>) -> bool {
    object
        .at(&[
            "metadata",
            "annotations",
            "controller-gen.kubebuilder.io/version",
        ])
        .is_some()
}

/// Lists the `openAPIV3Schema` entries of a definition in any of the formats.
pub fn schema_entries<'n, 'a>(object: &'n Node<'a>) -> Vec<&'n MapEntry<'a>> {
    object
        .items_at(&["spec", "versions"])
        .iter()
        .filter_map(|version| version.get("schema"))
        .chain(object.at(&["spec", "validation"]))
        .filter_map(|holder| holder.entry("openAPIV3Schema"))
        .collect()
}
