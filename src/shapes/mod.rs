//! What can be told from the shape of a schema.

mod crossplane;
mod kubernetes;

pub use crossplane::as_installed;
pub use kubernetes::{KubernetesType, object_meta, recognise};
