//! The versions of a kind, with their subresources, columns and selectable fields.

use crdbook_core::definition::Fault;
use crdbook_core::model::{Schema, Type};
use crdbook_core::validate::formats::names;
use crdbook_core::yaml::Node;

use super::names::LABEL_HINT;
use super::refusal::refusal;
use crate::lint::written::{is_set, json_path};

const LONGEST_WARNING: usize = 256;
const COLUMN_FORMATS: [&str; 8] = [
    "int32",
    "int64",
    "float",
    "double",
    "byte",
    "date",
    "date-time",
    "password",
];

/// The server checks `status` on its own, so the root may say nothing that could depend on it.
const NOT_BESIDE_STATUS: [&str; 11] = [
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "enum",
    "default",
    "minProperties",
    "maxProperties",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-int-or-string",
    "x-kubernetes-map-type",
];

/// Checks what concerns all versions together.
pub fn check_all(object: &Node<'_>) -> Vec<Fault> {
    let mut faults = Vec::from_iter(check_storage(object, "storage"));
    if let Some(flag) = object.at(&["spec", "preserveUnknownFields"])
        && flag.as_bool() == Some(true)
    {
        faults.push(refusal(
            flag.position,
            "only v1beta1 allows `preserveUnknownFields: true`",
            "set `x-kubernetes-preserve-unknown-fields: true` in the schemas that need it",
        ));
    }
    faults
}

/// `key` is that of the flag which makes a version the storage version.
pub fn check_storage(object: &Node<'_>, key: &str) -> Option<Fault> {
    let versions = object.get("spec")?.entry("versions")?;
    let flags = versions
        .value
        .as_list()?
        .iter()
        .filter_map(|version| version.get(key));
    let flags: Vec<&Node<'_>> = flags.filter(|flag| flag.as_bool() == Some(true)).collect();

    let (position, reason) = match flags[..] {
        [_] => return None,
        [] => (versions.position, "no version is the storage version"),
        [_, second, ..] => (
            second.position,
            "more than one version is the storage version",
        ),
    };
    Some(refusal(
        position,
        reason,
        format!("give exactly one version `{key}: true`"),
    ))
}

pub fn check(version: &Node<'_>, schema: Option<&Schema>) -> Vec<Fault> {
    let mut faults = Vec::new();
    faults.extend(check_name(version));
    faults.extend(check_deprecation(version));
    faults.extend(check_root_beside_status(version));
    faults.extend(check_scale(version));
    for column in version.items_at(&["additionalPrinterColumns"]) {
        faults.extend(check_column(column));
    }
    if let Some(schema) = schema {
        faults.extend(check_selectable_fields(version, schema));
    }
    faults
}

fn check_name(version: &Node<'_>) -> Option<Fault> {
    let name = version.get("name")?;
    let is_valid = names::is_label_with_letter_first(name.as_str()?);
    (!is_valid).then(|| {
        refusal(
            name.position,
            "that is not a valid name of a version",
            LABEL_HINT,
        )
    })
}

fn check_deprecation(version: &Node<'_>) -> Option<Fault> {
    let warning = version.entry("deprecationWarning")?;
    let text = warning.value.as_str()?;

    let (reason, hint) = if version.get("deprecated").and_then(Node::as_bool) != Some(true) {
        (
            "it has a `deprecationWarning`, but is not deprecated",
            "add `deprecated: true`",
        )
    } else if text.len() > LONGEST_WARNING {
        (
            "its `deprecationWarning` is longer than 256 bytes",
            "shorten it",
        )
    } else if text.contains(|c: char| c.is_control() || (c.is_whitespace() && c != ' ')) {
        (
            "its `deprecationWarning` has a line break or another unprintable character",
            "write it on one line; a block needs `>-`, not `>` or `|`",
        )
    } else {
        return None;
    };
    Some(refusal(warning.position, reason, hint))
}

fn check_root_beside_status(version: &Node<'_>) -> Option<Fault> {
    version.at(&["subresources", "status"])?;
    let root = version.at(&["schema", "openAPIV3Schema"])?;
    let entry = NOT_BESIDE_STATUS
        .into_iter()
        .filter_map(|key| root.entry(key))
        // Here even an empty list counts.
        .find(|entry| is_set(entry) || entry.value.as_list().is_some())?;

    let reason = format!(
        "with a `status` subresource, the root may not have `{}`",
        entry.key
    );
    Some(refusal(
        entry.position,
        &reason,
        "move it to `spec`, or say it in a CEL rule",
    ))
}

fn check_scale(version: &Node<'_>) -> Vec<Fault> {
    const STARTS: [(&str, &[&str]); 3] = [
        ("specReplicasPath", &[".spec."]),
        ("statusReplicasPath", &[".status."]),
        ("labelSelectorPath", &[".spec.", ".status."]),
    ];

    let mut faults = Vec::new();
    for (key, starts) in STARTS {
        let Some(node) = version.at(&["subresources", "scale", key]) else {
            continue;
        };
        let path = node.as_str().unwrap_or_default();
        let is_left_out = key == "labelSelectorPath" && path.is_empty();
        if !is_left_out && !starts.iter().any(|start| path.starts_with(start)) {
            let reason = format!("`{key}` must start with `{}`", starts.join("` or `"));
            faults.push(refusal(
                node.position,
                &reason,
                format!("write the whole path, as in `{}name`", starts[0]),
            ));
        }
    }
    faults
}

fn check_column(column: &Node<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    if let Some(path) = column.get("jsonPath")
        && path.as_str().is_some_and(|path| !path.starts_with('.'))
    {
        let reason = "the `jsonPath` of a column must start with a dot";
        faults.push(refusal(
            path.position,
            reason,
            "write it as in `.status.phase`",
        ));
    }
    if let Some(node) = column.get("format")
        && let Some(format) = node.as_str().filter(|format| !format.is_empty())
        && !COLUMN_FORMATS.contains(&format)
    {
        let reason = format!("a column cannot have the format `{format}`");
        let hint = format!("use one of {}", COLUMN_FORMATS.join(", "));
        faults.push(refusal(node.position, &reason, hint));
    }
    faults
}

fn check_selectable_fields(version: &Node<'_>, root: &Schema) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut earlier = foldhash::HashSet::default();
    for node in version
        .items_at(&["selectableFields"])
        .iter()
        .filter_map(|item| item.get("jsonPath"))
    {
        let path = node.as_str().unwrap_or_default();
        let hint = match why_not_selectable(path, root) {
            Some(hint) => hint,
            None if earlier.insert(path) => continue,
            None => "list each field once".to_owned(),
        };
        faults.push(refusal(
            node.position,
            &format!("`{path}` cannot be a selectable field"),
            hint,
        ));
    }
    faults
}

fn why_not_selectable(path: &str, root: &Schema) -> Option<String> {
    if path.is_empty() || path.contains('[') {
        return Some("write it as in `.spec.size`, with no brackets".to_owned());
    }
    if path.starts_with(".metadata.") {
        return Some(
            "the name and the namespace can always be selected, and no other metadata".into(),
        );
    }
    match json_path::follow(path, root).map(|field| field.declared_type) {
        Ok(Some(Type::String | Type::Integer | Type::Boolean)) => None,
        Ok(_) => Some("only a string, an integer or a boolean can be selected".to_owned()),
        Err(hint) => Some(hint),
    }
}
