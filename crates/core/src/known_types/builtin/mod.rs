//! The schemas of what Kubernetes and Crossplane define themselves. Each is a file beside this one.

use std::sync::LazyLock;

use crate::definition;
use crate::model::Shared;

/// The `metadata` of any object.
pub static METADATA: LazyLock<Shared> = LazyLock::new(|| read(include_str!("metadata.yaml")));

/// A CustomResourceDefinition, without what lies inside an `openAPIV3Schema`.
pub static DEFINITION: LazyLock<Shared> = LazyLock::new(|| read(include_str!("definition.yaml")));

/// The keys of a schema that hold objects other than further schemas.
pub static SCHEMA_DETAILS: LazyLock<Shared> =
    LazyLock::new(|| read(include_str!("schema_details.yaml")));

pub(super) static CROSSPLANE: LazyLock<Shared> =
    LazyLock::new(|| read(include_str!("crossplane.yaml")));

fn read(text: &str) -> Shared {
    definition::read_bare_schema(text).expect("a built-in schema is valid")
}
