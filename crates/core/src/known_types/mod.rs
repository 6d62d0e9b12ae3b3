//! Kubernetes' and Crossplane's own types, and how to recognise them in a schema.

pub mod builtin;
mod crossplane;
mod listed;
mod recognise;
mod small_types;

pub use crossplane::{as_installed, as_remade};
pub use listed::{KubernetesType, known_as, schema_of};
pub use recognise::{object_meta, recognise};
pub use small_types::name_of_small_type;
