//! Walks one definition as it was written beside its kind, and adds the missing descriptions.
//!
//! The API server forbids a description on the root's `metadata`, and in the branches of `allOf`,
//! `anyOf`, `oneOf` and `not`. The walk goes into none of those.

use std::collections::BTreeMap;

use crdbook_core::diagnostic::Position;
use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, Kind, KindKey, STANDARD_FIELDS, Schema};
use crdbook_core::yaml::Node;
use serde_json::Value;

/// A definition with its descriptions filled in.
pub struct FilledDefinition {
    pub name: String,
    pub filled: Value,
    pub added: usize,
    /// The number of fields that still have none.
    pub undescribed: usize,
}

struct Walk<'a> {
    additions: &'a mut BTreeMap<Position, String>,
    added: usize,
    undescribed: usize,
}

/// `additions` gets each new description, under the position of its schema or its old key.
pub fn fill(
    definition: &Node<'_>,
    catalog: &Catalog,
    additions: &mut BTreeMap<Position, String>,
) -> FilledDefinition {
    let mut filled = definition.to_json();
    let mut walk = Walk {
        additions,
        added: 0,
        undescribed: 0,
    };
    if let Some(spec) = definition.get("spec")
        && let Some(kind) = kind_of(spec, catalog)
    {
        walk.versions(spec, &mut filled["spec"], kind);
    }

    let name = definition
        .text_at(&["metadata", "name"])
        .unwrap_or_default();
    FilledDefinition {
        name: name.to_owned(),
        filled,
        added: walk.added,
        undescribed: walk.undescribed,
    }
}

fn kind_of<'a>(spec: &Node<'_>, catalog: &'a Catalog) -> Option<&'a Kind> {
    catalog.get(KindKey {
        group: spec.text_at(&["group"])?,
        name: spec.text_at(&["names", "kind"])?,
    })
}

/// In each method, `json` is the same part of the definition as `written`.
impl Walk<'_> {
    fn versions(&mut self, written: &Node<'_>, json: &mut Value, kind: &Kind) {
        let versions = written
            .get("versions")
            .and_then(Node::as_list)
            .unwrap_or_default();
        for (index, entry) in versions.iter().enumerate() {
            if let Some(root) = entry.at(&["schema", "openAPIV3Schema"])
                && let Some(version) = entry.text_at(&["name"]).and_then(|name| kind.version(name))
            {
                self.schema(
                    root,
                    &mut json["versions"][index]["schema"]["openAPIV3Schema"],
                    &version.schema,
                    &STANDARD_FIELDS,
                );
            }
        }

        // In v1beta1, one schema may serve all versions.
        if let Some(root) = written.at(&["validation", "openAPIV3Schema"]) {
            self.schema(
                root,
                &mut json["validation"]["openAPIV3Schema"],
                &kind.default_version().schema,
                &STANDARD_FIELDS,
            );
        }
    }

    /// The fields named in `skipped` are left as they are.
    fn schema(&mut self, written: &Node<'_>, json: &mut Value, schema: &Schema, skipped: &[&str]) {
        if written.as_map().is_none() {
            return;
        }
        self.describe(written, json, schema);

        for (keyword, inner) in [
            ("items", &schema.items),
            ("additionalProperties", &schema.values),
        ] {
            if let (Some(written), Some(inner)) = (written.get(keyword), inner) {
                self.schema(written, &mut json[keyword], inner, &[]);
            }
        }

        for entry in written
            .get("properties")
            .map(Node::entries)
            .unwrap_or_default()
        {
            let name = &*entry.key;
            if let Some(field) = schema.property(name).filter(|_| !skipped.contains(&name)) {
                self.schema(&entry.value, &mut json["properties"][name], field, &[]);
                self.undescribed +=
                    usize::from(field.levels().all(|level| level.words().is_empty()));
            }
        }
    }

    fn describe(&mut self, written: &Node<'_>, json: &mut Value, schema: &Schema) {
        let comment = prose::without_markers(schema.comment());
        let comment = comment.trim_matches('\n');
        // A description that was cut after more than a name stays, since someone chose its length.
        let is_missing =
            schema.description.trim().is_empty() || schema.has_name_in_place_of_comment();
        if is_missing && !comment.trim().is_empty() {
            json["description"] = comment.into();

            let mut entries = written.entries().iter();
            let old_key = entries.find(|entry| entry.key == "description");
            let position = old_key.map_or(written.position, |entry| entry.position);
            self.additions.insert(position, comment.to_owned());
            self.added += 1;
        }
    }
}
