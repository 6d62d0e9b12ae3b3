//! Finds a schema deep inside another.
//!
//! There are two ways to point into a schema. *Names* are those of fields, as in `spec.ports.name`.
//! *Steps* lead into a manifest, so they also hold list indices and map keys: `spec.ports[0].name`.

use super::{Schema, Shared};
use crate::model::{FieldPath, Step};

impl Schema {
    /// Returns the schema of the field to which the names lead.
    pub fn field_at<S: AsRef<str>>(&self, names: &[S]) -> Option<&Schema> {
        let mut schema = self;
        for name in names {
            schema = schema.holder().property(name.as_ref())?;
        }
        Some(schema)
    }

    /// Returns the schema of the value to which the steps lead.
    pub fn at_steps(&self, steps: &[Step]) -> Option<&Schema> {
        let mut schema = self;
        for step in steps {
            schema = schema.at_step(step)?;
        }
        Some(schema)
    }

    pub fn at_step(&self, step: &Step) -> Option<&Shared> {
        match step {
            Step::Key(key) => self.for_key(key),
            Step::Index(_) => self.items.as_ref(),
        }
    }

    /// Returns the path of the last field that the steps pass. Indices and map keys are no fields.
    pub fn path_of(&self, steps: &[Step]) -> FieldPath {
        let mut path = FieldPath::default();
        let mut schema = self;
        for step in steps {
            if let Some(key) = step.key()
                && let Some(field) = schema.property(key)
            {
                path.push(key);
                schema = field;
            } else if let Some(element) = schema.element() {
                schema = element;
            } else {
                break;
            }
        }
        path
    }

    /// Returns the path of the declared field on which the steps end, if they end on one.
    pub fn path_of_field(&self, steps: &[Step]) -> Option<FieldPath> {
        self.field_at_steps(steps).map(|_| self.path_of(steps))
    }

    /// Returns the schema of the declared field on which the steps end, if they end on one.
    pub fn field_at_steps(&self, steps: &[Step]) -> Option<&Shared> {
        let (last, way_to_parent) = steps.split_last()?;
        self.at_steps(way_to_parent)?.property(last.key()?)
    }
}
