//! Names the small types of Kubernetes, whose few fields alone do not tell them from any other.
//!
//! Their tables are still written out. So unlike a recognised type, they may have constraints.

use crate::model::{Keyword, Schema};

struct SmallType {
    name: &'static str,
    /// All its fields, sorted by name.
    fields: &'static [&'static str],
    required: &'static [&'static str],
    sign: Sign,
}

/// What else must hold, beside the fields.
enum Sign {
    /// No other type is likely to have these fields.
    None,
    /// One of its fields has a description with these words.
    Says(&'static str),
    /// As `Says`. Where the descriptions are stripped, the name of the field has this word.
    SaysOrNamed(&'static str, &'static str),
}

const SMALL_TYPES: [SmallType; 11] = [
    SmallType {
        name: "Condition",
        fields: &[
            "lastTransitionTime",
            "message",
            "observedGeneration",
            "reason",
            "status",
            "type",
        ],
        required: &["lastTransitionTime", "message", "reason", "status", "type"],
        sign: Sign::None,
    },
    SmallType {
        name: "SecretKeySelector",
        fields: &["key", "name", "optional"],
        required: &["key"],
        sign: Sign::SaysOrNamed("The key of the secret to select from", "secret"),
    },
    SmallType {
        name: "ConfigMapKeySelector",
        fields: &["key", "name", "optional"],
        required: &["key"],
        sign: Sign::SaysOrNamed("whether the ConfigMap or its key must be", "configmap"),
    },
    SmallType {
        name: "SecretEnvSource",
        fields: &["name", "optional"],
        required: &[],
        sign: Sign::Says("whether the Secret must be defined"),
    },
    SmallType {
        name: "ConfigMapEnvSource",
        fields: &["name", "optional"],
        required: &[],
        sign: Sign::Says("whether the ConfigMap must be defined"),
    },
    SmallType {
        name: "LocalObjectReference",
        fields: &["name"],
        required: &[],
        sign: Sign::SaysOrNamed("Name of the referent", ""),
    },
    SmallType {
        name: "SecretReference",
        fields: &["name", "namespace"],
        required: &[],
        sign: Sign::Says("to reference a secret resource"),
    },
    SmallType {
        name: "TypedLocalObjectReference",
        fields: &["apiGroup", "kind", "name"],
        required: &["kind", "name"],
        sign: Sign::Says("APIGroup is the group for the resource being referenced"),
    },
    SmallType {
        name: "ObjectFieldSelector",
        fields: &["apiVersion", "fieldPath"],
        required: &["fieldPath"],
        sign: Sign::None,
    },
    SmallType {
        name: "ResourceFieldSelector",
        fields: &["containerName", "divisor", "resource"],
        required: &["resource"],
        sign: Sign::None,
    },
    SmallType {
        name: "LabelSelectorRequirement",
        fields: &["key", "operator", "values"],
        required: &["key", "operator"],
        sign: Sign::Says("key is the label key that the selector applies to"),
    },
];

/// Returns the name of the object that the field `field_name` holds.
pub fn name_of_small_type(field_name: &str, object: &Schema) -> Option<&'static str> {
    let small = SMALL_TYPES.iter().find(|small| {
        has_fields_of(object, small) && shows_sign(field_name, object, &small.sign)
    })?;
    Some(small.name)
}

fn has_fields_of(object: &Schema, small: &SmallType) -> bool {
    let names = object.properties.iter().map(|(name, _)| name);
    names.eq(small.fields) && object.required == small.required
}

fn shows_sign(field_name: &str, object: &Schema, sign: &Sign) -> bool {
    match sign {
        Sign::None => true,
        Sign::Says(words) => says(object, words),
        Sign::SaysOrNamed(words, word_in_name) => {
            let is_named = field_name.to_lowercase().contains(word_in_name);
            says(object, words) || (is_stripped_reference(object) && is_named)
        }
    }
}

fn says(object: &Schema, words: &str) -> bool {
    let mut fields = object.properties.iter();
    fields.any(|(_, field)| field.description.contains(words))
}

/// Kubernetes marks its references as atomic, which stays when the descriptions go.
fn is_stripped_reference(object: &Schema) -> bool {
    let mut fields = object.properties.iter();
    object.text(&Keyword::MapType) == Some("atomic")
        && fields.all(|(_, field)| field.description.is_empty())
}
