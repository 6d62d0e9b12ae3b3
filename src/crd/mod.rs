//! CRD v1, CRD v1beta1 and Crossplane XRDs, from text into the model.

mod access;
mod definition;
mod file;
mod incomplete;
mod notes;
mod patches;
mod schema;
pub mod size;
mod template;

pub use definition::{is_definition, schema_entries};
pub use file::{Extent, Reading, mentions_definition, read};
pub use incomplete::{Incomplete, Intent};
