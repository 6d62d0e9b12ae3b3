//! Reads CRDs, OpenAPI documents and what tools make CRDs of, from text into the model.

mod access;
mod descriptions;
mod file;
mod incomplete;
mod inspection;
mod kinds;
mod layout;
mod openapi;
mod patches;
mod recipes;
mod references;
mod schema;
pub mod size;
mod template;
mod version;
mod written;

pub use descriptions::{Description, Turn, visit_descriptions};
pub use file::{ChunkReading, FileReader, Reading, mentions_definition};
pub use incomplete::{Incomplete, Intent, misspelt_key};
pub use inspection::{Fault, Inspect, Objection};
pub use kinds::Options;
pub use layout::is_definition;
pub use openapi::OpenApiOf;
pub use patches::{is_kustomization, named_in as patches_named_in};
pub use references::JsonSchemas;
pub(crate) use schema::read_bare_schema;
pub use written::{DefinitionContext, Resource, Written, WrittenSchema};
