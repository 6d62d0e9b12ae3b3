//! What the schema of a whole object must look like, be that the root or an embedded resource.

use crdbook_core::definition::{Fault, WrittenSchema};
use crdbook_core::model::{Keyword, Type};
use crdbook_core::yaml::{MapEntry, Node};

use crate::lint::written::is_set;

const HEADER_TYPES: [(&str, &str); 3] = [
    ("apiVersion", "string"),
    ("kind", "string"),
    ("metadata", "object"),
];

pub fn check(written: &WrittenSchema<'_>) -> Vec<Fault> {
    let is_embedded = written.schema.flag(&Keyword::EmbeddedResource);
    if !written.is_root() && !is_embedded {
        return Vec::new();
    }

    let mut faults = Vec::from_iter(wrong_shape(written));
    faults.extend(wrong_header_types(written.node));
    if written.is_root()
        && let Some(metadata) = written.node.at(&["properties", "metadata"])
    {
        faults.extend(check_root_metadata(metadata));
    }
    faults
}

fn wrong_shape(written: &WrittenSchema<'_>) -> Option<Fault> {
    let schema = written.schema;
    let is_embedded = schema.flag(&Keyword::EmbeddedResource);
    let keeps_all = schema.flag(&Keyword::PreserveUnknownFields);
    // A missing type is reported elsewhere, unless the schema keeps unknown fields.
    let has_wrong_type = match schema.declared_type {
        Some(declared) => declared != Type::Object,
        None => is_embedded && keeps_all,
    };

    let (key, fault, hint) = if has_wrong_type {
        ("type", "is not of type object", "give it `type: object`")
    } else if written.node.get("additionalProperties").is_some() {
        (
            "additionalProperties",
            "has `additionalProperties`",
            "use `x-kubernetes-preserve-unknown-fields: true` to take any field",
        )
    } else if written.is_root() && schema.flag(&Keyword::Nullable) {
        ("nullable", "is nullable", "remove `nullable`")
    } else if is_embedded && !keeps_all && schema.properties.is_empty() {
        (
            Keyword::EmbeddedResource.name(),
            "has no fields",
            "give it `properties`, or set `x-kubernetes-preserve-unknown-fields: true`",
        )
    } else if is_embedded && written.ancestry.header_of.is_some() {
        (
            Keyword::EmbeddedResource.name(),
            "lies in the metadata of another",
            "remove `x-kubernetes-embedded-resource`",
        )
    } else {
        return None;
    };
    let predicate = format!("is a whole object, but {fault}");
    Some(Fault::new(written.position_of_key(key), predicate, hint))
}

fn wrong_header_types(resource: &Node<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (name, wanted) in HEADER_TYPES {
        let Some(field) = resource.get("properties").and_then(|all| all.entry(name)) else {
            continue;
        };
        if field.value.text_at(&["type"]) != Some(wanted) {
            let predicate = format!("declares `{name}`, but not as of type {wanted}");
            faults.push(Fault::new(
                field.position,
                predicate,
                format!("give it `type: {wanted}`"),
            ));
        }
    }
    faults
}

/// The server knows all about the root's `metadata`, and lets a schema limit only the name.
fn check_root_metadata(metadata: &Node<'_>) -> Vec<Fault> {
    const KEYS: [&str; 5] = ["type", "properties", "default", "example", "externalDocs"];
    const FIELDS: [&str; 2] = ["name", "generateName"];

    let keys = metadata.entries().iter();
    let keys = keys.filter(|entry| !KEYS.contains(&&*entry.key) && counts_in_metadata(entry));
    let fields = metadata.entries_at(&["properties"]).iter();
    let fields = fields.filter(|entry| !FIELDS.contains(&&*entry.key));

    let mut faults = Vec::new();
    for entry in keys.chain(fields) {
        faults.push(Fault::new(
            entry.position,
            format!(
                "has `{}` in its `metadata`, where Kubernetes refuses it",
                entry.key
            ),
            "keep only `type: object`, and any limits on `name` and `generateName`",
        ));
    }
    faults
}

fn counts_in_metadata(entry: &MapEntry<'_>) -> bool {
    const EVEN_IF_EMPTY: [&str; 2] = ["required", "x-kubernetes-validations"];
    is_set(entry) || (EVEN_IF_EMPTY.contains(&&*entry.key) && !entry.value.is_null())
}
