//! Kubernetes' and Crossplane's own types, and how to recognise them in a schema.

pub mod builtin;
mod crossplane;
mod listed;
mod recognise;
mod served;
mod shown;
mod small_types;

pub use crossplane::{as_installed, as_remade};
pub use listed::{KubernetesType, known_as, schema_of};
pub use recognise::{object_meta, recognise};
pub use served::{
    WithoutField, example_of, has_gated_enums, is_kubernetes_own, is_named_by_server,
    values_in_1_34, without_field,
};
pub use shown::{as_shown, with_metadata};
pub use small_types::name_of_small_type;
