//! What the API server is known to do with Kubernetes' own types, beyond what their schemas say.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;

use crate::model::{DeclaredIn, NamedType, Schema};
use crate::yaml;

/// The names of Kubernetes' own types start with one of these.
const OWN_PACKAGES: [&str; 4] = [
    "io.k8s.api.",
    "io.k8s.apimachinery.pkg.apis.",
    "io.k8s.apiextensions-apiserver.pkg.apis.",
    "io.k8s.kube-aggregator.pkg.apis.",
];

/// In 1.34, the fields of these types that have an enum are behind a feature gate that is off.
const WITH_GATED_ENUMS: [&str; 3] = [
    "core.v1.Lifecycle",
    "resource.v1.DeviceTaint",
    "resource.v1.DeviceToleration",
];

/// Whether the server refuses an object without a field, by the names of the type and the field.
static IS_DEMANDED: LazyLock<BTreeMap<(&str, &str), bool>> = LazyLock::new(|| {
    let mut all = BTreeMap::new();
    for line in lines_of(include_str!("required-fields.txt")) {
        let mut words = line.split_whitespace();
        let type_name = words.next().unwrap_or_default();
        for word in words {
            all.insert(
                (type_name, word.trim_end_matches('?')),
                !word.ends_with('?'),
            );
        }
    }
    all
});

/// The values are joined by commas.
static ENUMS: LazyLock<BTreeMap<(&str, &str), &str>> = LazyLock::new(|| {
    let entries = lines_of(include_str!("enums.txt")).filter_map(|line| {
        let (type_name, rest) = line.split_once(' ')?;
        let (field, values) = rest.split_once(' ')?;
        Some(((type_name, field), values))
    });
    entries.collect()
});

static EXAMPLES: LazyLock<Value> = LazyLock::new(|| {
    let documents = yaml::readable_documents(include_str!("examples.yaml"));
    documents[0].root.to_json()
});

/// What the server does with an object that lacks a field which its schema requires.
#[derive(Clone, Copy, PartialEq)]
pub enum WithoutField {
    Refuses,
    Takes,
    Unknown,
}

/// The document of another API is taken at its word.
pub fn without_field(object: &Schema, field: &str) -> WithoutField {
    let Some(type_name) = object.named_type().and_then(name_if_own) else {
        return WithoutField::Refuses;
    };
    match IS_DEMANDED.get(&(type_name.as_str(), field)) {
        Some(true) => WithoutField::Refuses,
        Some(false) => WithoutField::Takes,
        None => WithoutField::Unknown,
    }
}

/// Lists the values that Kubernetes 1.34 takes in a field of one of its types, or in each item.
pub fn values_in_1_34(object: &Schema, field: &str) -> Option<Vec<&'static str>> {
    let type_name = name_if_own(object.named_type()?)?;
    let values = ENUMS.get(&(type_name.as_str(), field))?;
    Some(values.split(',').collect())
}

/// Whether the server may drop the fields of this type unread.
pub fn has_gated_enums(object: &Schema) -> bool {
    let type_name = object.named_type().and_then(name_if_own);
    type_name.is_some_and(|name| WITH_GATED_ENUMS.contains(&name.as_str()))
}

/// Whether the server makes up a name for an object of this type that has none.
pub fn is_named_by_server(root: &Schema) -> bool {
    root.named_type().and_then(name_if_own).as_deref() == Some("core.v1.LimitRange")
}

/// Returns a value that the server takes, for a type whose required fields are not enough for that.
pub fn example_of(schema: &Schema) -> Option<&'static Value> {
    let type_name = name_if_own(schema.named_type()?)?;
    EXAMPLES.get(type_name)
}

pub fn is_kubernetes_own(schema: &Schema) -> bool {
    schema.named_type().and_then(name_if_own).is_some()
}

/// Returns a name such as `core.v1.Container`.
fn name_if_own(named_type: &NamedType) -> Option<String> {
    if named_type.declared_in != DeclaredIn::OpenApi {
        return None;
    }
    let mut packages = OWN_PACKAGES.iter();
    let package = packages.find_map(|start| named_type.package.strip_prefix(start))?;
    Some(format!("{package}.{}", named_type.name))
}

fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
}
