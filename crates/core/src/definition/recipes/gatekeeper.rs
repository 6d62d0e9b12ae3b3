//! Makes the CRD of a constraint, as Gatekeeper does from a ConstraintTemplate.

use serde_json::json;

use super::skeleton::{self, part};
use crate::definition::access::{self, Read};
use crate::yaml::{MapEntry, Node};

pub fn make_crd<'a>(template: &Node<'a>) -> Read<Node<'a>> {
    let skeleton = skeleton::read(include_str!("gatekeeper.yaml"), template.position);
    let stated_names = template
        .at(&["spec", "crd", "spec", "names"])
        .unwrap_or(template);
    let kind = access::path_safe_name(stated_names, "kind", "spec.crd.spec.names")?;
    let names = skeleton::with_copies(
        part(&skeleton, "names"),
        stated_names,
        &["kind", "shortNames"],
    )
    .with_value("plural", kind.to_lowercase());

    let mut root = part(&skeleton, "root").with_value("description", description_of(template));
    if let Some(parameters) = parameters_of(template)? {
        root = root.with_entry(&["properties", "spec", "properties"], parameters);
    }

    let versions = skeleton.items_at(&["versions"]);
    Ok(skeleton::crd(
        part(&skeleton, "spec"),
        names,
        versions,
        &root,
    ))
}

/// Gatekeeper's own library describes each template in this annotation.
fn description_of(template: &Node<'_>) -> String {
    let stated = template.text_at(&["metadata", "annotations", "description"]);
    stated
        .unwrap_or("A constraint that Gatekeeper enforces.")
        .to_owned()
}

fn parameters_of<'a>(template: &Node<'a>) -> Read<Option<MapEntry<'a>>> {
    let nothing = Node::from_json(&json!({}), template.position);
    let validation = template
        .at(&["spec", "crd", "spec", "validation"])
        .unwrap_or(&nothing);
    let is_old_version = template.text_at(&["apiVersion"]) != Some("templates.gatekeeper.sh/v1");
    let is_legacy = access::flag(validation, "legacySchema")?.unwrap_or(is_old_version);

    let mut schema = match validation.get("openAPIV3Schema") {
        Some(stated) => stated.clone(),
        None if is_legacy => nothing.clone(),
        None => return Ok(None),
    };
    access::as_map("openAPIV3Schema", &schema)?;
    if is_legacy {
        schema = keeping_unknown_fields(&schema);
    }
    if schema.get("description").is_none() {
        schema = schema.with_value("description", "The values that the template's rules read.");
    }
    Ok(Some(MapEntry::new("parameters", schema)))
}

/// A legacy schema need not be structural, so Gatekeeper has the server prune nothing in it.
fn keeping_unknown_fields<'a>(schema: &Node<'a>) -> Node<'a> {
    let Some(entries) = schema.as_map() else {
        return schema.clone();
    };

    let mut entries = entries.to_vec();
    for entry in &mut entries {
        match &*entry.key {
            "items" | "additionalProperties" => entry.value = keeping_unknown_fields(&entry.value),
            "properties" if let Some(fields) = entry.value.as_map() => {
                let mut fields = fields.to_vec();
                for field in &mut fields {
                    field.value = keeping_unknown_fields(&field.value);
                }
                entry.value = Node::of_entries(fields, entry.value.position);
            }
            _ => {}
        }
    }

    let schema = Node::of_entries(entries, schema.position);
    let flag = "x-kubernetes-preserve-unknown-fields";
    match schema.text_at(&["type"]) {
        None | Some("" | "object") => schema.with_value(flag, true),
        Some("array") if schema.get("items").is_none() => {
            schema.with_value("items", json!({flag: true}))
        }
        Some(_) => schema,
    }
}
