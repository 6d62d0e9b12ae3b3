//! Says what each marker on a field or a type stands for.
//!
//! There are two families: kubebuilder's, and Kubernetes' own, whose names start with `k8s:`.

use crdbook_core::model::Keyword;

use crate::go::marker::argument_of;

/// What a marker does to a schema.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    /// It sets the keyword to its argument.
    Keyword(Keyword),
    /// It sets a default that gives way to kubebuilder's, and that may name a constant.
    KubernetesDefault,
    Type,
    IntOrString,
    ListMapKey,
    ExternalDocs,
    Rule,
    Immutable,
    ExactlyOneOf,
    AtLeastOneOf,
    AtMostOneOf,
    /// Its argument is a validation for the items of a list.
    Items,
    /// Its argument is a whole marker for the items of a list or the values of a map.
    EachValue,
    /// It is read elsewhere, or says nothing about a schema.
    Nothing,
    /// It belongs to one of the two families, but crdbook does not know it.
    Unknown,
}

/// These names follow `kubebuilder:validation:`. Kubernetes starts the same ones in lower case.
const VALIDATIONS: [(&str, Meaning); 28] = [
    ("Enum", Meaning::Keyword(Keyword::Enum)),
    ("Format", Meaning::Keyword(Keyword::Format)),
    ("Pattern", Meaning::Keyword(Keyword::Pattern)),
    ("Minimum", Meaning::Keyword(Keyword::Minimum)),
    ("Maximum", Meaning::Keyword(Keyword::Maximum)),
    (
        "ExclusiveMinimum",
        Meaning::Keyword(Keyword::ExclusiveMinimum),
    ),
    (
        "ExclusiveMaximum",
        Meaning::Keyword(Keyword::ExclusiveMaximum),
    ),
    ("MultipleOf", Meaning::Keyword(Keyword::MultipleOf)),
    ("MinLength", Meaning::Keyword(Keyword::MinLength)),
    ("MaxLength", Meaning::Keyword(Keyword::MaxLength)),
    ("MinItems", Meaning::Keyword(Keyword::MinItems)),
    ("MaxItems", Meaning::Keyword(Keyword::MaxItems)),
    ("UniqueItems", Meaning::Keyword(Keyword::UniqueItems)),
    ("MinProperties", Meaning::Keyword(Keyword::MinProperties)),
    ("MaxProperties", Meaning::Keyword(Keyword::MaxProperties)),
    (
        "EmbeddedResource",
        Meaning::Keyword(Keyword::EmbeddedResource),
    ),
    (
        "XEmbeddedResource",
        Meaning::Keyword(Keyword::EmbeddedResource),
    ),
    (
        "XPreserveUnknownFields",
        Meaning::Keyword(Keyword::PreserveUnknownFields),
    ),
    ("XIntOrString", Meaning::IntOrString),
    ("XValidation", Meaning::Rule),
    ("Type", Meaning::Type),
    ("ExactlyOneOf", Meaning::ExactlyOneOf),
    ("AtLeastOneOf", Meaning::AtLeastOneOf),
    ("AtMostOneOf", Meaning::AtMostOneOf),
    ("items", Meaning::Items),
    ("Optional", Meaning::Nothing),
    ("Required", Meaning::Nothing),
    ("Schemaless", Meaning::Nothing),
];

/// These markers go by their whole names.
const OTHERS: [(&str, Meaning); 16] = [
    ("kubebuilder:default", Meaning::Keyword(Keyword::Default)),
    ("kubebuilder:example", Meaning::Keyword(Keyword::Example)),
    ("kubebuilder:title", Meaning::Keyword(Keyword::Title)),
    ("kubebuilder:externalDocs", Meaning::ExternalDocs),
    (
        "kubebuilder:pruning:PreserveUnknownFields",
        Meaning::Keyword(Keyword::PreserveUnknownFields),
    ),
    ("default", Meaning::KubernetesDefault),
    ("nullable", Meaning::Keyword(Keyword::Nullable)),
    ("listType", Meaning::Keyword(Keyword::ListType)),
    ("listMapKey", Meaning::ListMapKey),
    ("mapType", Meaning::Keyword(Keyword::MapType)),
    ("structType", Meaning::Keyword(Keyword::MapType)),
    ("k8s:listType", Meaning::Keyword(Keyword::ListType)),
    ("k8s:listMapKey", Meaning::ListMapKey),
    ("k8s:immutable", Meaning::Immutable),
    ("k8s:eachVal", Meaning::EachValue),
    ("k8s:enum", Meaning::Nothing),
];

/// After `kubebuilder:`, these are about a whole kind, or about other code to generate.
const KUBEBUILDER_TOPICS: [&str; 17] = [
    "ac",
    "deprecatedversion",
    "docs-gen",
    "metadata",
    "object",
    "printcolumn",
    "rbac",
    "resource",
    "scaffold",
    "selectablefield",
    "skip",
    "skipversion",
    "storageversion",
    "subresource",
    "unservedversion",
    "webhook",
    "webhookconfiguration",
];

/// After `k8s:`, these limit no value. Nor does a name with a dash, such as `deepcopy-gen`.
const KUBERNETES_TOPICS: [&str; 5] = [
    "customUnique",
    "deprecated",
    "isSubresource",
    "opaqueType",
    "supportsSubresource",
];

/// A marker's meaning, and what follows its name.
pub struct Instruction<'a> {
    pub meaning: Meaning,
    pub argument: &'a str,
}

pub fn read(marker: &str) -> Instruction<'_> {
    for (name, meaning) in OTHERS {
        if let Some(argument) = argument_of(marker, name) {
            return Instruction { meaning, argument };
        }
    }

    if let Some(validation) = marker.strip_prefix("kubebuilder:validation:") {
        read_validation(validation)
    } else if let Some(rest) = marker.strip_prefix("kubebuilder:") {
        without_effect(KUBEBUILDER_TOPICS.contains(&first_name(rest)))
    } else if let Some(rest) = marker.strip_prefix("k8s:") {
        read_kubernetes(rest.strip_prefix("validation:").unwrap_or(rest))
    } else {
        // Any tool may have markers of its own.
        without_effect(true)
    }
}

/// `validation` is one of kubebuilder's without its prefix, such as `Minimum=1`.
pub fn read_validation(validation: &str) -> Instruction<'_> {
    validation_named(validation, str::eq).unwrap_or(without_effect(false))
}

pub fn validation_names() -> impl Iterator<Item = &'static str> {
    VALIDATIONS.into_iter().map(|(name, _)| name)
}

/// Returns the name that an unknown marker has in the place of a validation's, if it has one.
pub fn misspelt_validation(marker: &str) -> &str {
    let validation = marker.strip_prefix("kubebuilder:validation:");
    let validation = validation.unwrap_or_default();
    first_name(validation.strip_prefix("items:").unwrap_or(validation))
}

fn read_kubernetes(marker: &str) -> Instruction<'_> {
    let name = first_name(marker);
    validation_named(marker, str::eq_ignore_ascii_case).unwrap_or(without_effect(
        name.contains('-') || KUBERNETES_TOPICS.contains(&name),
    ))
}

fn validation_named(marker: &str, is_same: fn(&str, &str) -> bool) -> Option<Instruction<'_>> {
    let name = first_name(marker);
    let (_, meaning) = VALIDATIONS
        .into_iter()
        .find(|(known, _)| is_same(known, name))?;
    let argument = argument_of(marker, name)?;
    Some(Instruction { meaning, argument })
}

fn without_effect(is_known: bool) -> Instruction<'static> {
    Instruction {
        meaning: if is_known {
            Meaning::Nothing
        } else {
            Meaning::Unknown
        },
        argument: "",
    }
}

fn first_name(marker: &str) -> &str {
    marker.split([':', '=', '(']).next().unwrap_or_default()
}
