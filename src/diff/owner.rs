//! The field to which two compared schemas belong. They are its own, or those of its items.

use crate::model::{Keyword, STANDARD_FIELDS, Schema, Shared};
use crate::validate::Role;

#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// The name is empty for the root, and for items and values.
    pub name: &'a str,
    pub role: Role,
    /// Whether it is the `metadata` of a manifest, or of a resource inside one.
    pub is_metadata: bool,
    /// The field's whole schema after the change.
    pub new: &'a Shared,
}

impl Owner<'_> {
    /// Whether the server knows the field, even if the owner's schema does not declare it.
    pub fn has_standard_field(self, schema: &Schema, name: &str) -> bool {
        let is_resource = self.role == Role::Root || schema.flag(&Keyword::EmbeddedResource);
        self.is_metadata || (is_resource && STANDARD_FIELDS.contains(&name))
    }
}
