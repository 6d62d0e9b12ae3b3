//! Makes the CRD of an instance, as kro does from a ResourceGraphDefinition.

use serde_json::json;

use super::simple_schema;
use super::skeleton::{self, part};
use crate::definition::access::{self, Read};
use crate::model::usual_plural;
use crate::util::text::single_spaced;
use crate::yaml::{MapEntry, Node};

pub fn make_crd<'a>(graph: &Node<'a>) -> Read<Node<'a>> {
    let skeleton = skeleton::read(include_str!("kro.yaml"), graph.position);
    let schema = graph.at(&["spec", "schema"]).unwrap_or(graph);
    let kind = access::path_safe_name(schema, "kind", "spec.schema")?;
    let version_name = access::path_safe_name(schema, "apiVersion", "spec.schema")?;

    let names = Node::from_json(
        &json!({"plural": usual_plural(&kind.to_lowercase())}),
        schema.position,
    );
    let names = skeleton::with_copies(&names, schema, &["kind", "shortNames", "categories"]);
    let spec = skeleton::with_copies(part(&skeleton, "spec"), schema, &["group", "scope"]);

    let mut version = part(&skeleton, "version").with_value("name", version_name);
    if !access::list(schema, "additionalPrinterColumns")?.is_empty() {
        version = skeleton::with_copies(&version, schema, &["additionalPrinterColumns"]);
    }

    let root = root_schema(graph, schema, part(&skeleton, "status"))?;
    Ok(skeleton::crd(&spec, names, &[version], &root))
}

fn root_schema<'a>(graph: &Node<'a>, schema: &Node<'a>, own_status: &Node<'a>) -> Read<Node<'a>> {
    let name = graph.text_at(&["metadata", "name"]).unwrap_or_default();
    let root = json!({
        "type": "object",
        "description": format!("An instance of `{name}`, from which kro makes a group of resources."),
    });

    let spec = simple_schema::read(schema)?.with_value(
        "description",
        "The values from which kro makes the resources.",
    );

    let mut status_fields = own_status.entries_at(&["properties"]).to_vec();
    let mut stated = status_fields_of(schema.entries_at(&["status"]));
    // The author's conditions are expressions that give items of kro's own list.
    stated.retain(|field| field.key != "conditions");
    status_fields.extend(stated);
    let status_fields = Node::of_entries(status_fields, schema.position);
    let status = own_status.with_entry(&[], MapEntry::new("properties", status_fields));

    Ok(Node::from_json(&root, graph.position)
        .with_entry(&["properties"], MapEntry::new("spec", spec))
        .with_entry(&["properties"], MapEntry::new("status", status)))
}

fn status_fields_of<'a>(entries: &[MapEntry<'a>]) -> Vec<MapEntry<'a>> {
    let fields = entries.iter().map(|entry| MapEntry {
        value: status_field(&entry.value),
        ..entry.clone()
    });
    fields.collect()
}

/// kro takes the type of an expression from the schemas in the cluster, which crdbook lacks.
fn status_field<'a>(value: &Node<'a>) -> Node<'a> {
    if let Some(entries) = value.as_map() {
        let fields = Node::of_entries(status_fields_of(entries), value.position);
        return Node::from_json(&json!({"type": "object"}), value.position)
            .with_entry(&[], MapEntry::new("properties", fields));
    }

    let mut schema = json!({"x-kubernetes-preserve-unknown-fields": true});
    if let Some(expression) = value.as_str() {
        schema["description"] = format!("The value of `{}`.", single_spaced(expression)).into();
    }
    Node::from_json(&schema, value.position)
}
