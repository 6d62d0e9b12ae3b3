//! Judges a manifest as the API server of Kubernetes 1.34 would judge its creation.

mod budget;
pub mod cel;
mod compiled_in;
mod defaults;
pub mod formats;
mod manifest;
pub mod metadata;
mod numbers;
mod open_fields;
pub mod pattern;
mod role;
mod scalars;
mod unknown_fields;
mod updates;
mod validator;
mod violation;

pub use budget::{Budget, size_of};
pub use defaults::with_defaults;
pub use manifest::{default_of, is_refused, manifest, value};
pub use numbers::{compare, is_multiple, overflows_as_maximum, whole_numbers_of};
pub use open_fields::mismatches as in_open_fields;
pub use role::SchemaRole;
pub use unknown_fields::find as unknown_fields;
pub use updates::update;
pub use violation::{Cause, Violation};
