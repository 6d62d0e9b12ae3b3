//! Recognises Kubernetes' own types by their fields.
//!
//! A link replaces the table of a recognised type, so in case of doubt the answer is no.

use std::sync::LazyLock;

use serde_json::Value;

use super::listed::{KnownField, KubernetesType, TYPES};
use crate::model::{DeclaredIn, Keyword, Schema, Shared, Type};
use crate::util::memo::Memo;

const OBJECT_META: &str = "ObjectMeta";

/// The defaults that Kubernetes itself writes into its types.
const OWN_DEFAULTS: [&str; 10] = [
    "TCP",
    "ReadWrite",
    "ext4",
    "Shared",
    "default",
    "/etc/ceph/keyring",
    "rbd",
    "admin",
    "xfs",
    "ThinProvisioned",
];
const OWN_FORMATS: [&str; 4] = ["int32", "int64", "date-time", "int-or-string"];
/// This is part of the pattern that controller-gen writes for a quantity.
const QUANTITY_SUFFIXES: &str = "[KMGTPE]i";

pub fn object_meta() -> &'static KubernetesType {
    &TYPES[OBJECT_META]
}

/// Returns the type of a field, or that of its items or values.
pub fn recognise(schema: &Shared) -> Option<&'static KubernetesType> {
    static RECOGNISED: LazyLock<&Memo<Option<&KubernetesType>>> = LazyLock::new(Memo::global);

    if let Some(element) = schema.element() {
        return recognise(element);
    }
    // Where the project declares the fields itself, it is a look-alike that can differ at any time.
    let is_projects_own = schema.go.as_ref().is_some_and(|facts| facts.has_own_fields);
    // An OpenAPI document explains the type itself, and as its server has it.
    let is_explained_here = schema
        .named_type()
        .is_some_and(|own| own.declared_in == DeclaredIn::OpenApi);
    if is_projects_own
        || is_explained_here
        || schema.properties.len() < 2
        || !schema.rules.is_empty()
    {
        return None;
    }
    RECOGNISED.get_or(schema.id(), || {
        TYPES
            .values()
            .find(|known| is_distinctive(known) && has_fields_of(schema, known))
    })
}

/// Any few of ObjectMeta's fields would pass for it, so it counts only inside another type.
fn is_distinctive(known: &KubernetesType) -> bool {
    known.anchor.is_some() && known.name != OBJECT_META
}

fn has_fields_of(schema: &Schema, known: &KubernetesType) -> bool {
    for (name, field) in &schema.properties {
        let Some(known_field) = known.fields.get(name.as_str()) else {
            return false;
        };
        let demands_more = schema.requires(name) && !known_field.is_required;
        // Kubernetes' reference would send a reader to fill in what this copy leaves open.
        let demands_less = !schema.requires(name) && known_field.is_always_required;
        if demands_more || demands_less || !is_of_type(field, known_field.type_name, known_field) {
            return false;
        }
    }

    let mut needed = known
        .fields
        .iter()
        .filter(|(_, field)| field.is_in_every_release);
    needed.all(|(name, _)| schema.property(name).is_some())
}

/// `type_name` is the type of `field`, or of its items or values.
fn is_of_type(schema: &Schema, type_name: &str, field: &KnownField) -> bool {
    let has_shape = if let Some(item_type) = type_name.strip_prefix("[]") {
        schema
            .items
            .as_ref()
            .is_some_and(|items| is_of_type(items, item_type, field))
    } else if let Some(value_type) = type_name.strip_prefix("{}") {
        schema
            .values
            .as_ref()
            .is_some_and(|values| is_of_type(values, value_type, field))
    } else if let Some(known) = TYPES.get(type_name) {
        schema.declared_type == Some(Type::Object) && has_fields_of(schema, known)
    } else {
        let is_that_scalar = schema.declared_type.map(Type::name) == Some(type_name);
        schema.fields().is_empty() && (is_that_scalar || type_name == "any")
    };
    has_shape && !has_constraints_of_its_own(schema, field)
}

fn has_constraints_of_its_own(schema: &Schema, field: &KnownField) -> bool {
    !schema.rules.is_empty()
        || schema.branches().next().is_some()
        || schema
            .keywords
            .iter()
            .any(|(keyword, value)| !comes_with_the_type(keyword, value, schema, field))
}

fn comes_with_the_type(
    keyword: &Keyword,
    value: &Value,
    schema: &Schema,
    field: &KnownField,
) -> bool {
    match keyword {
        Keyword::Nullable | Keyword::Title | Keyword::IntOrString => true,
        Keyword::ListType | Keyword::ListMapKeys | Keyword::MapType => true,
        Keyword::PreserveUnknownFields => field.type_name.ends_with("any"),
        Keyword::Format => OWN_FORMATS.iter().any(|format| value == format),
        Keyword::Default => {
            let is_own_default = *value == false || OWN_DEFAULTS.iter().any(|own| value == own);
            value == "" || (field.has_default_or_enum && is_own_default)
        }
        // A later release may add values. An enum that lacks some is the CRD's own.
        Keyword::Enum => {
            let allowed = schema.list(keyword);
            !field.enum_values.is_empty()
                && field
                    .enum_values
                    .iter()
                    .all(|own| allowed.contains(&Value::from(*own)))
        }
        Keyword::Pattern => {
            let is_quantity = value
                .as_str()
                .is_some_and(|pattern| pattern.contains(QUANTITY_SUFFIXES));
            is_quantity && schema.flag(&Keyword::IntOrString)
        }
        Keyword::Other(name) => name.starts_with("x-kubernetes-patch-"),
        _ => false,
    }
}
