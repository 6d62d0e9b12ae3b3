//! Tells what the server keeps of a value that no schema declares.

use crdbook_core::model::{Keyword, Schema, Type};

use super::types;

/// Whether the parent keeps all of an undeclared part that fits `part`.
pub fn keeps_undeclared(parent: &Schema, part: &Schema) -> bool {
    keeps_everything(parent)
        || (parent.flag(&Keyword::AdditionalProperties) && !can_hold_keys(part))
}

/// `additionalProperties: true` allows any key, but prunes the objects below it.
pub fn keeps_everything(schema: &Schema) -> bool {
    schema.flag(&Keyword::PreserveUnknownFields)
        && !schema.has(&Keyword::AdditionalProperties)
        && schema.values.is_none()
}

/// Whether a value can be an object with a key, or have one inside it.
pub fn can_hold_keys(schema: &Schema) -> bool {
    let has_keys = !schema.properties.is_empty()
        || schema.values.is_some()
        || schema.takes_any_key()
        || schema.flag(&Keyword::EmbeddedResource);
    (has_keys && types::takes(schema, Type::Object))
        || schema.items.as_deref().is_some_and(can_hold_keys)
        || (schema.takes_any_key() && types::takes(schema, Type::Array))
}
