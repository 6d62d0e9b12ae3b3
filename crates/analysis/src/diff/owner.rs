//! The field to which two compared schemas belong. They are its own, or those of its items.

use crdbook_core::model::{DefinedBy, Keyword, STANDARD_FIELDS, Schema, Shared, Version};
use crdbook_core::validate::SchemaRole;

use super::proof::Upgrade;

#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// The name is empty for the root, and for items and values.
    pub name: &'a str,
    pub role: SchemaRole,
    /// If it is `metadata`, the role of the manifest or the embedded resource that has it.
    metadata_of: Option<SchemaRole>,
    undeclared: Undeclared,
    /// The field's whole schema after the change.
    pub new: &'a Shared,
}

/// What became of keys that the old schema says nothing about.
#[derive(Clone, Copy, PartialEq)]
enum Undeclared {
    Pruned,
    /// Crossplane declares some more, in the root and in `spec` and `status`.
    SomeAdded,
    Kept,
    KeptAtEveryDepth,
}

impl<'a> Owner<'a> {
    pub fn root(old: &Version, new: &'a Version, defined_by: &DefinedBy) -> Self {
        let undeclared = if old.keeps_unknown_fields {
            Undeclared::KeptAtEveryDepth
        } else if defined_by.is_xrd() {
            Undeclared::SomeAdded
        } else {
            Undeclared::Pruned
        };
        Self {
            name: "",
            role: SchemaRole::Root,
            metadata_of: None,
            undeclared,
            new: &new.schema,
        }
    }

    /// `parent` is the schema that declares the field.
    pub fn of_field<'f>(self, parent: &Schema, name: &'f str, new: &'f Shared) -> Owner<'f> {
        let is_metadata = name == "metadata" && self.has_standard_field(parent, name);
        let undeclared = match self.undeclared {
            _ if is_metadata => Undeclared::KeptAtEveryDepth,
            Undeclared::KeptAtEveryDepth => Undeclared::KeptAtEveryDepth,
            Undeclared::SomeAdded if self.role == SchemaRole::Root => Undeclared::SomeAdded,
            _ => Undeclared::Pruned,
        };
        Owner {
            name,
            role: SchemaRole::Field,
            metadata_of: is_metadata.then_some(self.role),
            undeclared,
            new,
        }
    }

    /// `old` is the list or the map before the change.
    pub fn of_elements(self, old: &Schema) -> Self {
        let undeclared = match self.undeclared {
            Undeclared::KeptAtEveryDepth => Undeclared::KeptAtEveryDepth,
            // A list that keeps unknown fields lets its items keep them too.
            _ if old.items.is_some() && self.took_any_key(old) => Undeclared::Kept,
            _ => Undeclared::Pruned,
        };
        Self {
            name: "",
            role: SchemaRole::Field,
            metadata_of: None,
            undeclared,
            ..self
        }
    }

    /// Whether an old manifest could hold any key here. `old` may not say so itself.
    pub fn took_any_key(self, old: &Schema) -> bool {
        old.takes_any_key()
            || matches!(
                self.undeclared,
                Undeclared::Kept | Undeclared::KeptAtEveryDepth
            )
    }

    /// Whether the server knows the field, even if the owner's schema does not declare it.
    pub fn has_standard_field(self, schema: &Schema, name: &str) -> bool {
        let is_resource = self.role == SchemaRole::Root || schema.flag(&Keyword::EmbeddedResource);
        self.metadata_of.is_some() || (is_resource && STANDARD_FIELDS.contains(&name))
    }

    /// Whether the server lets no manifest without the field come as far as the schema.
    pub fn always_has(self, schema: &Schema, name: &str) -> bool {
        match self.metadata_of {
            Some(resource) => resource == SchemaRole::Root && name == "name",
            None => {
                let is_optional = self.role != SchemaRole::Root && name == "metadata";
                self.has_standard_field(schema, name) && !is_optional
            }
        }
    }

    pub fn upgrade<'s>(self, old: &'s Shared, new: &'s Shared) -> Upgrade<'s> {
        Upgrade {
            old,
            new,
            role: self.role,
            had_undeclared_fields: self.undeclared != Undeclared::Pruned,
        }
    }
}
