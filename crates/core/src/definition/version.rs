//! Reads the versions of a definition.

use super::access::{self, Read};
use super::inspection::Inspection;
use super::schema::{self, RootSchema};
use super::written::Written;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::{Column, DefinedBy, Version, version_priority};
use crate::yaml::Node;

/// Returns at least one version, sorted by priority.
pub fn read_all(
    spec: &Node<'_>,
    defined_by: &DefinedBy,
    inspection: &mut Inspection<'_>,
) -> Read<Vec<Version>> {
    let nodes = access::list(spec, "versions")?;
    if nodes.is_empty() {
        return Ok(vec![read_only_version(spec, defined_by, inspection)?]);
    }

    let mut versions: Vec<Version> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let name = access::path_safe_name(node, "name", "spec.versions[]")?;
        if versions.iter().any(|version| version.name == name) {
            let error = Diagnostic::error(format!("the version {name} is listed twice"));
            return Err(error.at(node.position).hint("remove or rename one"));
        }
        versions.push(read(name, node, spec, defined_by, inspection)?);
    }

    versions.sort_by_cached_key(|version| version_priority(&version.name));
    Ok(versions)
}

/// In v1beta1, `spec` itself may describe the one version that there is.
fn read_only_version(
    spec: &Node<'_>,
    defined_by: &DefinedBy,
    inspection: &mut Inspection<'_>,
) -> Read<Version> {
    if spec.get("version").is_none() {
        let error = Diagnostic::error("`spec.versions` is empty");
        return Err(error.at(spec.position).hint("list at least one version"));
    }

    let name = access::path_safe_name(spec, "version", "spec")?;
    let version = read(name, spec, spec, defined_by, inspection)?;
    Ok(Version {
        storage: true,
        ..version
    })
}

fn read(
    name: String,
    node: &Node<'_>,
    spec: &Node<'_>,
    defined_by: &DefinedBy,
    inspection: &mut Inspection<'_>,
) -> Read<Version> {
    let schema_holder = node.get("schema").or(spec.get("validation"));
    let schema_entry = schema_holder.and_then(|holder| holder.entry("openAPIV3Schema"));
    let has_schema = schema_entry.is_some();
    let position = schema_entry.map_or(node.position, |entry| entry.position);

    inspection.version.clone_from(&name);
    let root = match schema_entry {
        Some(entry) => schema::read(entry, inspection)?,
        None => RootSchema::empty(),
    };
    inspection.show(&Written::Version {
        node,
        schema: has_schema.then_some(&root.schema),
        context: inspection.context,
    });
    if root.schema.field_count() > limits::FIELDS {
        return Err(limits::too_many_fields(&inspection.subject()).at(position));
    }

    let is_composite = defined_by.is_composite();
    let storage_key = if is_composite {
        "referenceable"
    } else {
        "storage"
    };
    let keeps_unknown_fields = access::flag(spec, "preserveUnknownFields")?;
    let subresources = own_or_shared(node, spec, "subresources");
    Ok(Version {
        served: access::flag(node, "served")?.unwrap_or(true),
        storage: access::flag(node, storage_key)?.unwrap_or(false),
        deprecated: access::flag(node, "deprecated")?.unwrap_or(false),
        deprecation_warning: access::text(node, "deprecationWarning")?,
        has_schema,
        keeps_unknown_fields: keeps_unknown_fields.unwrap_or(*defined_by == DefinedBy::LegacyCrd),
        status_subresource: is_composite
            || subresources.is_some_and(|all| all.get("status").is_some()),
        scale_subresource: subresources
            .and_then(|all| all.get("scale"))
            .map(Node::to_json),
        columns: read_list(node, spec, "additionalPrinterColumns", column)?,
        selectable_fields: read_list(node, spec, "selectableFields", selectable_field)?,
        field_positions: root.field_positions.into(),
        ..Version::new(name, root.schema, position)
    })
}

/// v1beta1 may state a key once in `spec`, for all versions.
fn own_or_shared<'n, 'a>(
    version: &'n Node<'a>,
    spec: &'n Node<'a>,
    key: &str,
) -> Option<&'n Node<'a>> {
    version.get(key).or(spec.get(key))
}

fn read_list<T>(
    version: &Node<'_>,
    spec: &Node<'_>,
    key: &str,
    read_item: fn(&Node<'_>) -> Read<T>,
) -> Read<Vec<T>> {
    match own_or_shared(version, spec, key) {
        Some(list) => access::as_list(key, list)?.iter().map(read_item).collect(),
        None => Ok(Vec::new()),
    }
}

fn column(node: &Node<'_>) -> Read<Column> {
    // v1beta1 spells the key with capitals.
    let path_key = if node.get("JSONPath").is_some() {
        "JSONPath"
    } else {
        "jsonPath"
    };
    let priority = node
        .get("priority")
        .and_then(|priority| priority.to_json().as_i64());
    Ok(Column {
        name: access::required_text(node, "name", "additionalPrinterColumns[]")?,
        value_type: access::text(node, "type")?.unwrap_or_default(),
        json_path: access::text(node, path_key)?.unwrap_or_default(),
        description: access::text(node, "description")?.unwrap_or_default(),
        format: access::text(node, "format")?.unwrap_or_default(),
        priority: priority.unwrap_or(0),
    })
}

fn selectable_field(node: &Node<'_>) -> Read<String> {
    access::required_text(node, "jsonPath", "selectableFields[]")
}
