//! What can be told from the shape of a schema.

mod kubernetes;

pub use kubernetes::{KubernetesType, object_meta, recognise};
