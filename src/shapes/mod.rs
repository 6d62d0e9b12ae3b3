//! What can be told from the shape of a schema.

mod crossplane;
mod known_types;
mod kubernetes;

pub use crossplane::as_installed;
pub use known_types::{KubernetesType, schema_of};
pub use kubernetes::{object_meta, recognise};
