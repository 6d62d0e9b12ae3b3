//! CRD v1, CRD v1beta1 and Crossplane XRDs, from text into the model.

mod access;
mod definition;
mod file;
mod notes;
mod schema;
pub mod size;
mod template;

pub use definition::{is_definition, schema_entries};
pub use file::{Extent, Reading, read};
