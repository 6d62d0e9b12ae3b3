//! Finds the fields that the server would prune. kubectl asks it to refuse them.

use serde_json::{Map, Value};

use super::role::SchemaRole;
use super::violation::{Cause, Violation};
use crate::model::{Keyword, STANDARD_FIELDS, Schema, Step};

pub fn find(schema: &Schema, value: &Value, role: SchemaRole) -> Vec<Violation> {
    let mut finder = Finder::default();
    let surroundings = Surroundings {
        is_resource: role == SchemaRole::Root,
        is_free_form: false,
    };
    finder.visit(schema, value, surroundings);
    finder.violations
}

/// What holds for a value, although its own schema does not say so.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    is_resource: bool,
    /// A list that keeps unknown fields passes that on to its items. An object passes nothing on.
    is_free_form: bool,
}

#[derive(Default)]
struct Finder {
    steps: Vec<Step>,
    violations: Vec<Violation>,
}

impl Finder {
    fn visit(&mut self, schema: &Schema, value: &Value, outer: Surroundings) {
        let own = Surroundings {
            is_resource: outer.is_resource || schema.flag(&Keyword::EmbeddedResource),
            is_free_form: outer.is_free_form || schema.flag(&Keyword::PreserveUnknownFields),
        };
        match value {
            Value::Object(fields) => self.visit_object(schema, fields, own),
            Value::Array(items) => {
                let no_schema = Schema::default();
                let item_schema = schema.items.as_deref().unwrap_or(&no_schema);
                let inner = Surroundings {
                    is_resource: false,
                    ..own
                };
                for (index, item) in items.iter().enumerate() {
                    self.steps.push(Step::Index(index));
                    self.visit(item_schema, item, inner);
                    self.steps.pop();
                }
            }
            _ => {}
        }
    }

    fn visit_object(&mut self, schema: &Schema, fields: &Map<String, Value>, own: Surroundings) {
        let mut shared = None;
        let mut earlier = 0;
        for (name, field) in fields {
            if own.is_resource && STANDARD_FIELDS.contains(&name.as_str()) {
                continue;
            }

            let field_schema = schema.for_key(name);
            // A known scalar has nothing inside to look at.
            if field_schema.is_some() && !field.is_object() && !field.is_array() {
                continue;
            }

            self.steps.push(Step::Key(name.clone()));
            match field_schema {
                Some(field_schema) => self.visit(field_schema, field, Surroundings::default()),
                // `additionalProperties: true` allows any key, but none in an object below it.
                None if schema.flag(&Keyword::AdditionalProperties) => {
                    self.visit(&Schema::default(), field, Surroundings::default());
                }
                None if own.is_free_form && !schema.has(&Keyword::AdditionalProperties) => {}
                None => {
                    let holder = shared.get_or_insert_with(|| schema.clone().share()).clone();
                    let violation = Violation::certain("is not a field of the schema");
                    let violation = violation.because(Cause::UnknownField { holder, earlier });
                    self.violations.push(violation.at(self.steps.clone()));
                    earlier += 1;
                }
            }
            self.steps.pop();
        }
    }
}
