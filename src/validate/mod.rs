//! Judges a manifest as the API server would judge its creation.

mod budget;
pub mod cel;
mod defaults;
pub mod formats;
mod metadata;
pub mod pattern;
mod scalars;
mod validator;
mod violation;

use serde_json::Value;

use crate::model::{Schema, Version};

pub use budget::{Budget, size_of};
pub use defaults::with_defaults;
pub use scalars::{compare, is_multiple};
pub use violation::Violation;

use validator::{Role, UnknownFields, Validator};

/// Judges a whole object of a kind. Rules that the budget does not cover are left unchecked.
pub fn manifest(version: &Version, object: &Value, budget: &Budget) -> Vec<Violation> {
    let mut object = object.clone();
    // The server ignores a status that has its own subresource.
    if version.status_subresource
        && let Some(fields) = object.as_object_mut()
    {
        fields.remove("status");
    }

    let keeps_all = version.keeps_unknown_fields || !version.has_schema;
    let unknown_fields = if keeps_all {
        UnknownFields::Kept
    } else {
        UnknownFields::Refused
    };
    let role = if version.header.is_empty() {
        Role::Field
    } else {
        Role::Resource
    };
    let mut violations = Validator::new(unknown_fields, budget).run(&version.schema, &object, role);
    if version.header.contains(&"metadata") {
        violations.extend(metadata::check(&object));
    }
    violations
}

/// Judges a part of an object.
pub fn value(schema: &Schema, value: &Value, budget: &Budget) -> Vec<Violation> {
    Validator::new(UnknownFields::Refused, budget).run(schema, value, Role::Field)
}
