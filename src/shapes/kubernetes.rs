//! Recognises Kubernetes' own types by their fields. A link replaces their tables, so any doubt means no.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Serialize;

use crate::memo::Memo;
use crate::model::{Keyword, Schema, Shared, Type};

/// The website redirects `latest` to the current release, and removes the pages of old ones.
const REFERENCE: &str = "https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/";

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

#[derive(Debug, Serialize)]
pub struct KubernetesType {
    pub name: &'static str,
    pub url: String,
    #[serde(skip)]
    fields: BTreeMap<&'static str, KnownField>,
}

#[derive(Debug)]
struct KnownField {
    type_name: &'static str,
    always_present: bool,
    required: bool,
    has_set_values: bool,
    /// Those of its enum, with commas between them.
    values: &'static str,
}

static TYPES: LazyLock<BTreeMap<&str, KubernetesType>> = LazyLock::new(|| {
    let lines = include_str!("kubernetes-types.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    lines
        .filter_map(parse_line)
        .map(|known| (known.name, known))
        .collect()
});

fn parse_line(line: &'static str) -> Option<KubernetesType> {
    let mut words = line.split_whitespace();
    let (name, section) = (words.next()?, words.next()?);
    let fields = words
        .filter_map(|word| word.split_once(':'))
        .map(|(marked, type_name)| {
            let field = KnownField {
                type_name,
                always_present: !marked.contains('?'),
                required: marked.contains('!'),
                has_set_values: marked.contains('='),
                values: marked.split_once('=').unwrap_or_default().1,
            };
            (
                marked.split(['?', '!', '=']).next().unwrap_or(marked),
                field,
            )
        });
    let url = if section == "-" {
        String::new()
    } else {
        format!("{REFERENCE}#{}-{section}", name.to_lowercase())
    };
    Some(KubernetesType {
        name,
        url,
        fields: fields.collect(),
    })
}

pub fn object_meta() -> &'static KubernetesType {
    &TYPES["ObjectMeta"]
}

/// The type of a field, or of its items or values.
pub fn recognise(schema: &Shared) -> Option<&'static KubernetesType> {
    static RECOGNISED: LazyLock<Memo<Option<&KubernetesType>>> = LazyLock::new(Memo::default);
    // Any few of ObjectMeta's fields pass for it, so it counts only inside another type.
    static DISTINCTIVE: LazyLock<Vec<&KubernetesType>> = LazyLock::new(|| {
        TYPES
            .values()
            .filter(|known| !known.url.is_empty() && known.name != "ObjectMeta")
            .collect()
    });
    if let Some(element) = schema.element() {
        return recognise(element);
    }
    if schema.properties.len() < 2 || !schema.rules.is_empty() {
        return None;
    }
    RECOGNISED.get_or(schema.id(), || {
        DISTINCTIVE
            .iter()
            .copied()
            .find(|known| has_fields_of(schema, known))
    })
}

fn has_fields_of(schema: &Schema, known: &KubernetesType) -> bool {
    let fits = |(name, field): &(String, Shared)| {
        known.fields.get(name.as_str()).is_some_and(|known| {
            (known.required || !schema.requires(name)) && is_a(field, known.type_name, known)
        })
    };
    schema.properties.iter().all(fits)
        && known
            .fields
            .iter()
            .all(|(name, field)| !field.always_present || schema.property(name).is_some())
}

fn is_a(schema: &Schema, type_name: &str, field: &KnownField) -> bool {
    let element_is = |element: &Option<Shared>, name| {
        element
            .as_ref()
            .is_some_and(|element| is_a(element, name, field))
    };
    let declares = |declared| schema.declared_type == Some(declared);
    let shape_fits = match (
        type_name.strip_prefix("[]"),
        type_name.strip_prefix("{}"),
        TYPES.get(type_name),
    ) {
        (Some(item), ..) => element_is(&schema.items, item),
        (_, Some(value), _) => element_is(&schema.values, value),
        (.., Some(known)) => declares(Type::Object) && has_fields_of(schema, known),
        _ => {
            schema.fields().is_empty()
                && (type_name == "any"
                    || schema
                        .declared_type
                        .is_some_and(|declared| declared.name() == type_name))
        }
    };
    shape_fits && !has_constraints_of_its_own(schema, field)
}

fn has_constraints_of_its_own(schema: &Schema, field: &KnownField) -> bool {
    let comes_with_the_type = |(keyword, value): &(Keyword, serde_json::Value)| match keyword {
        Keyword::Nullable | Keyword::Title | Keyword::IntOrString => true,
        Keyword::ListType | Keyword::ListMapKeys | Keyword::MapType => true,
        Keyword::Format => ["int32", "int64", "date-time", "int-or-string"]
            .iter()
            .any(|format| value == format),
        Keyword::Default => {
            value == ""
                || field.has_set_values
                    && (*value == false || OWN_DEFAULTS.iter().any(|own| value == own))
        }
        // A later release may add values. An enum that lacks some is the CRD's own.
        Keyword::Enum => field
            .values
            .split(',')
            .all(|own| !own.is_empty() && schema.list(keyword).contains(&own.into())),
        // controller-gen's pattern for a quantity.
        Keyword::Pattern => {
            schema.flag(&Keyword::IntOrString)
                && value
                    .as_str()
                    .is_some_and(|pattern| pattern.contains("[KMGTPE]i"))
        }
        Keyword::Other(name) => name.starts_with("x-kubernetes-patch-"),
        _ => false,
    };
    !schema.rules.is_empty()
        || schema
            .junctors()
            .iter()
            .any(|(_, branches)| !branches.is_empty())
        || !schema.keywords.iter().all(comes_with_the_type)
}
