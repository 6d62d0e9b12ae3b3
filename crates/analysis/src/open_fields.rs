//! Gives the fields that a CRD leaves open the schemas that the config has for them.

use crdbook_core::model::{BeyondCrd, Expectation, FieldPattern, Schema, Shared, Type};

/// The open fields that one entry of the config names.
#[derive(Clone, Copy)]
pub struct OpenFields<'a> {
    pub pattern: &'a FieldPattern,
    /// The name of a field that must stand beside each.
    pub sibling: Option<&'a str>,
}

impl OpenFields<'_> {
    pub fn are_in(self, schema: &Schema) -> bool {
        self.are_below(schema, &mut Vec::new())
    }

    /// Returns the schema with the expectation on each of them.
    pub fn given(self, expectation: &Expectation, schema: &Shared) -> Shared {
        self.given_below(expectation, schema, &mut Vec::new())
    }

    /// `names` is the way from the root to the schema.
    fn are_below<'s>(self, schema: &'s Schema, names: &mut Vec<&'s str>) -> bool {
        schema.fields().iter().any(|(name, field)| {
            names.push(name);
            let is_found = if self.pattern.covers(names) {
                self.fits(field, schema.holder())
            } else {
                self.are_below(field, names)
            };
            names.pop();
            is_found
        })
    }

    fn given_below<'s>(
        self,
        expectation: &Expectation,
        schema: &'s Shared,
        names: &mut Vec<&'s str>,
    ) -> Shared {
        if schema.field_count() == 0 {
            return schema.clone();
        }

        let mut changed = Schema::clone(schema);
        if let (Some(own), Some(element)) = (changed.element_mut(), schema.element()) {
            *own = self.given_below(expectation, element, names);
        }
        for (name, field) in &schema.properties {
            names.push(name);
            if !self.pattern.covers(names) {
                changed.set_property(name, self.given_below(expectation, field, names));
            } else if self.fits(field, schema) {
                changed.set_property(name, expecting(expectation.clone(), field));
            }
            names.pop();
        }
        changed.share()
    }

    fn fits(self, field: &Shared, parent: &Schema) -> bool {
        let can_have_fields =
            matches!(field.declared_type, None | Some(Type::Object | Type::Array));
        let is_open =
            field.holder().takes_any_key() || (can_have_fields && field.field_count() == 0);
        is_open
            && self
                .sibling
                .is_none_or(|name| parent.property(name).is_some())
    }
}

/// A path passes through a list without a mark, so for a list, the schema of an item will do.
fn expecting(mut expectation: Expectation, field: &Schema) -> Shared {
    for expected in expectation.schemas_mut() {
        if field.declared_type == Some(Type::Array) && expected.declared_type != Some(Type::Array) {
            *expected = Schema::list_of(expected.clone()).share();
        }
    }
    field.clone().being(BeyondCrd::Open(expectation)).share()
}
