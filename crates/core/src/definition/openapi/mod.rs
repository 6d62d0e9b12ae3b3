//! Reads the kinds of a Kubernetes OpenAPI document, of version 2 or 3.

mod recognise;
mod resources;
mod short_names;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::access::Read;
use super::references::{Definition, Dialect, DocumentReader, KIND_TAGS};
use crate::markdown::prose;
use crate::model::{DefinedBy, Kind, Origin, Schema, Scope, Version};
use crate::yaml::{MapEntry, Node};

pub use recognise::{OpenApiOf, mentions_tags};
use resources::{KindTag, Resource};

pub fn is_document(object: &Node<'_>) -> bool {
    object.get("kind").is_none() && object.get("swagger").or(object.get("openapi")).is_some()
}

pub fn is_discovery(object: &Node<'_>) -> bool {
    object.text_at(&["kind"]) == Some("APIResourceList")
}

/// Returns a kind for each version. `discovery` is what the cluster says about the same API.
pub fn read(document: &Node<'_>, discovery: Option<&Node<'_>>, file: &Arc<str>) -> Read<Vec<Kind>> {
    let resources = match discovery {
        Some(list) => resources::in_discovery(list)?,
        None => resources::in_paths(document)?,
    };
    let definitions = definitions_by_tag(document);
    let mut reader = DocumentReader::new(document, Dialect::OpenApi);

    let mut kinds = Vec::new();
    for resource in resources {
        let KindTag { kind, version, .. } = &resource.tag;
        let version = match definitions.get(&resource.tag) {
            Some(definition) => {
                let root =
                    reader.read(Definition::under(definition), &format!("{kind} {version}"))?;
                Version {
                    field_positions: root.field_positions.into(),
                    ..Version::new(version.clone(), root.schema, definition.position)
                }
            }
            // A metrics API has a resource for each metric, and all of them are this list.
            None if kind.ends_with("List") => continue,
            None => Version {
                has_schema: false,
                ..Version::new(
                    version.clone(),
                    Schema::default().share(),
                    resource.position,
                )
            },
        };
        kinds.push(kind_of(resource, version, file));
    }
    Ok(kinds)
}

fn definitions_by_tag<'n, 'a>(document: &'n Node<'a>) -> BTreeMap<KindTag, &'n MapEntry<'a>> {
    let of_version_2 = document.entries_at(&["definitions"]);
    let of_version_3 = document.entries_at(&["components", "schemas"]);

    let mut by_tag = BTreeMap::new();
    for definition in of_version_2.iter().chain(of_version_3) {
        let tags = definition.value.get(KIND_TAGS);
        let tags = tags.map_or(&[][..], Node::as_list_or_self);
        // A tag that cannot be read is that of no resource.
        for tag in tags.iter().flat_map(KindTag::read) {
            by_tag.entry(tag).or_insert(definition);
        }
    }
    by_tag
}

fn kind_of(mut resource: Resource, version: Version, file: &Arc<str>) -> Kind {
    let KindTag { group, kind, .. } = resource.tag;
    let version = Version {
        deprecated: prose::declares_deprecation(&kind, &version.schema.description),
        status_subresource: resource.subresources.remove("status"),
        scale_subresource: resource.subresources.remove("scale").then(|| json!({})),
        other_subresources: resource.subresources.into_iter().collect(),
        verbs: resource.verbs.into_iter().collect(),
        ..version
    };

    Kind {
        plural: resource.plural,
        singular: resource.singular.unwrap_or_else(|| kind.to_lowercase()),
        short_names: resource
            .short_names
            .unwrap_or_else(|| short_names::of(&group, &kind)),
        categories: resource.categories,
        scope: if resource.is_namespaced {
            Scope::Namespaced
        } else {
            Scope::Cluster
        },
        origin: Origin::new(file, version.position, DefinedBy::OpenApi),
        versions: vec![version],
        group,
        name: kind,
    }
}
