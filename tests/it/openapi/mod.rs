//! OpenAPI documents as a source, and as the words of the Kubernetes types in a CRD.

mod downloads;
mod pages;
mod reading;
mod validate;
mod words;

use crdbook_testing::openapi::swagger;

use crate::support::Sandbox;

/// Returns a sandbox with the small document in `swagger.json`.
fn with_swagger() -> Sandbox {
    Sandbox::with_file("swagger.json", format!("{:#}", swagger()))
}
