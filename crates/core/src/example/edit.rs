//! An edit to an example, and how it is carried out.

use serde_json::{Map, Value};

use super::names::qualified;
use super::value_maker::ValueMaker;
use crate::model::{Schema, Step};

/// Changes to make together, all below one value.
pub struct Edit {
    /// The way from the root to that value.
    pub base: Vec<Step>,
    pub changes: Vec<ValueChange>,
}

#[derive(Clone)]
pub struct ValueChange {
    /// The names that lead from the edit's base to the field.
    pub path: Vec<String>,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    /// Give the field its usual value, unless it has one.
    Ensure,
    Set(Value),
    Remove,
    /// Add an item to a list.
    Grow,
}

impl ValueChange {
    pub fn new(path: &[String], action: Action) -> Self {
        Self {
            path: path.to_vec(),
            action,
        }
    }
}

impl Edit {
    /// Does nothing if the base is not there.
    pub fn apply(&self, root_schema: &Schema, root: &mut Value, maker: &dyn ValueMaker) {
        let Some(schema) = root_schema.at_steps(&self.base) else {
            return;
        };
        let Some(value) = value_mut(root, &self.base) else {
            return;
        };

        for change in &self.changes {
            Editor {
                maker,
                action: &change.action,
            }
            .descend(schema, value, "", &change.path);
        }
    }
}

fn value_mut<'a>(root: &'a mut Value, steps: &[Step]) -> Option<&'a mut Value> {
    steps.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })
}

struct Editor<'a> {
    maker: &'a dyn ValueMaker,
    action: &'a Action,
}

impl Editor<'_> {
    /// Follows the path from the value called `name`.
    ///
    /// In a list or map, the last member takes the change.
    fn descend(&self, schema: &Schema, value: &mut Value, name: &str, path: &[String]) {
        let Some(next) = path.first() else {
            return self.act(schema, value, name);
        };
        match (value, schema.element()) {
            (Value::Array(items), Some(element)) => {
                if let Some(item) = items.last_mut() {
                    self.descend(element, item, name, path);
                }
            }
            (Value::Object(entries), Some(element))
                if element.holder().property(next).is_some() =>
            {
                if let Some(entry) = entries.values_mut().next_back() {
                    self.descend(element, entry, name, path);
                }
            }
            (Value::Object(fields), _) => self.enter_field(schema, fields, name, path),
            _ => {}
        }
    }

    /// Creates the path's first field where it is missing, unless the action is to remove it.
    fn enter_field(
        &self,
        schema: &Schema,
        fields: &mut Map<String, Value>,
        name: &str,
        path: &[String],
    ) {
        let Some((key, rest)) = path.split_first() else {
            return;
        };
        if matches!(self.action, Action::Remove) && (rest.is_empty() || !fields.contains_key(key)) {
            fields.remove(key);
            return;
        }

        // Rules may read `metadata.name`, although no schema declares it.
        let field_schema = schema
            .for_key(key)
            .cloned()
            .unwrap_or_else(|| Schema::default().share());
        let field = fields
            .entry(key)
            .or_insert_with(|| self.maker.usual_value(&field_schema, &qualified(name, key)));
        self.descend(&field_schema, field, key, rest);
    }

    fn act(&self, schema: &Schema, value: &mut Value, name: &str) {
        match (self.action, value) {
            (Action::Set(new), value) => value.clone_from(new),
            (Action::Grow, Value::Array(items)) => {
                items.push(self.maker.list_item(schema, name, items.len()))
            }
            _ => {}
        }
    }
}
