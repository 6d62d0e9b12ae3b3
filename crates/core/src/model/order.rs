//! Decides in which order the fields of an object are shown.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Kind, Schema, Shared};
use crate::diagnostic::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FieldOrder {
    /// The order in which the authors declared them: in Go if the kind has a struct, or in the CRD.
    Source,
    /// The order of their names.
    Name,
    /// The required fields, and then the others, each by name.
    Required,
}

impl FieldOrder {
    /// Returns the kind with its fields in this order.
    ///
    /// Reading the Go types puts a version in their order already, if that is wanted.
    pub fn apply(self, kind: &Arc<Kind>) -> Arc<Kind> {
        if self == Self::Name {
            return Arc::clone(kind);
        }

        let mut kind = Kind::clone(kind);
        for version in &mut kind.versions {
            if self == Self::Required {
                version.schema = required_first(&version.schema);
            } else if version.schema.go.is_none() {
                version.schema = as_written(&version.schema, &version.field_positions);
            }
        }
        Arc::new(kind)
    }
}

fn required_first(schema: &Shared) -> Shared {
    if schema.field_count() == 0 {
        return schema.clone();
    }

    let mut ordered = Schema::clone(schema);
    ordered.order.clone_from(&schema.required);
    for inner in ordered.inner_schemas_mut() {
        *inner = required_first(inner);
    }
    ordered.share()
}

/// `positions` are those of all fields below the schema, as `Version::field_positions` lists them.
fn as_written(schema: &Shared, mut positions: &[Position]) -> Shared {
    if schema.field_count() == 0 {
        return schema.clone();
    }

    let mut ordered = Schema::clone(schema);
    if let Some(element) = ordered.element_mut() {
        *element = as_written(element, positions);
        return ordered.share();
    }

    let mut names_by_position = Vec::new();
    for (name, field) in &mut ordered.properties {
        let Some(([own, below @ ..], later)) = positions.split_at_checked(1 + field.field_count())
        else {
            return schema.clone();
        };
        names_by_position.push((*own, name.clone()));
        *field = as_written(field, below);
        positions = later;
    }
    names_by_position.sort();
    ordered.order = names_by_position
        .into_iter()
        .map(|(_, name)| name)
        .collect();
    ordered.share()
}
