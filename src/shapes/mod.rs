//! What can be told from the shape of a schema.

pub mod builtin;
mod crossplane;
mod known_types;
mod kubernetes;
mod small_types;

pub use crossplane::{as_installed, as_remade};
pub use known_types::{KubernetesType, known_as, schema_of};
pub use kubernetes::{object_meta, recognise};
pub use small_types::name_of_small_type;
