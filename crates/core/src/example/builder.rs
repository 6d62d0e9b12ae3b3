//! Builds a value for a schema from the bottom up, and mends each level before the next.

use std::cell::RefCell;

use foldhash::HashMap;
use serde_json::{Map, Value, json};

use super::names::{map_key, qualified};
use super::repair::Repair;
use super::scalars;
use super::value_maker::ValueMaker;
use crate::known_types;
use crate::model::{Keyword, Schema, Shared, Type};
use crate::util::fingerprint::Fingerprint;
use crate::validate::{self, Budget, size_of};

/// Past this many values in one list or map, an example helps nobody. A warning says what is short.
const MOST_VALUES: usize = 2000;
const MOST_MEMBERS: usize = 200;

/// All searching for one example takes at most this many steps, and a few more for each field.
const FIXED_STEPS: usize = 2_000_000;
const STEPS_PER_FIELD: usize = 100;

pub struct Builder {
    budget: Budget,
    /// The values so far, by their schema, name and variant.
    built: RefCell<HashMap<Fingerprint, Value>>,
}

impl ValueMaker for Builder {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn usual_value(&self, schema: &Shared, name: &str) -> Value {
        self.value(schema, name, 0)
    }

    fn list_item(&self, list: &Schema, name: &str, index: usize) -> Value {
        let Some(item_schema) = &list.items else {
            return Value::Null;
        };
        let keys: Vec<(&str, &Shared)> = list
            .list_map_keys()
            .filter_map(|key| Some((key, item_schema.property(key)?)))
            .collect();
        if keys.is_empty() {
            return self.value(item_schema, name, index);
        }

        // The items of a keyed list need to differ only in their keys.
        let mut item = self.value(item_schema, name, 0);
        if index > 0
            && let Some(fields) = item.as_object_mut()
        {
            for (key, key_schema) in keys {
                fields.insert(key.to_owned(), self.value(key_schema, key, index));
            }
        }
        item
    }
}

impl Builder {
    /// Makes a builder with a budget that suits the schema of a whole kind.
    pub fn for_root(root: &Shared) -> Self {
        Self::with_budget(FIXED_STEPS + STEPS_PER_FIELD * root.field_count())
    }

    pub fn with_budget(steps: usize) -> Self {
        Self {
            budget: Budget::new(steps),
            built: RefCell::default(),
        }
    }

    /// Each `variant` gives another value if the schema allows one, for items that must differ.
    fn value(&self, schema: &Shared, name: &str, variant: usize) -> Value {
        let key = Fingerprint::of(&(schema, name, variant));
        if let Some(known) = self.built.borrow().get(&key) {
            return known.clone();
        }
        let value = self.build(schema, name, variant);
        self.built.borrow_mut().insert(key, value.clone());
        value
    }

    fn build(&self, schema: &Schema, name: &str, variant: usize) -> Value {
        let container = container_type(schema);
        if container.is_none() {
            return self.scalar(schema, name, variant);
        }

        let mut valid_stated = stated_values(schema).filter(|value| self.is_valid(schema, value));
        if let Some(stated) = valid_stated.nth(variant) {
            return stated;
        }

        let built = if container == Some(Type::Array) {
            self.list(schema, name)
        } else {
            self.object(schema, name, variant)
        };
        if schema.rules.is_empty() && schema.branches().next().is_none() {
            return built;
        }

        let repair = Repair {
            maker: self,
            schema,
            name,
            judge: &|value| validate::value(schema, value, &self.budget),
        };
        repair.run(built)
    }

    /// Takes the valid candidate with that number, or else the last valid one, or the very first.
    fn scalar(&self, schema: &Schema, name: &str, variant: usize) -> Value {
        let mut first = None;
        let mut valid = Vec::new();
        for candidate in stated_values(schema).chain(scalars::candidates(schema, name)) {
            first.get_or_insert_with(|| candidate.clone());
            if !valid.contains(&candidate) && self.is_valid(schema, &candidate) {
                valid.push(candidate);
            }
            if valid.len() > variant || self.budget.is_spent() {
                break;
            }
        }
        valid.pop().or(first).unwrap_or_default()
    }

    fn list(&self, schema: &Schema, name: &str) -> Value {
        let Some(item_schema) = &schema.items else {
            return json!([]);
        };
        let room = MOST_VALUES / size_of(&self.value(item_schema, name, 0));
        let length = wanted_size(schema, &Keyword::MinItems, &Keyword::MaxItems)
            .min(room)
            .min(MOST_MEMBERS);
        (0..length)
            .map(|index| self.list_item(schema, name, index))
            .collect()
    }

    fn object(&self, schema: &Schema, name: &str, variant: usize) -> Value {
        let mut fields = if schema.flag(&Keyword::EmbeddedResource) {
            embedded_header(schema)
        } else {
            Map::new()
        };

        // One differing field is enough to tell two items apart, so the variant is used up by it.
        let mut variant = variant;
        for key in &schema.required {
            if fields.contains_key(key) {
                continue;
            }
            if let Some(field_schema) = schema.for_key(key) {
                let field_name = qualified(name, key);
                let value = self.value(field_schema, &field_name, variant);
                if variant > 0 && value != self.value(field_schema, &field_name, 0) {
                    variant = 0;
                }
                fields.insert(key.clone(), value);
            } else if schema.takes_any_key() {
                fields.insert(key.clone(), json!("example"));
            }
        }

        self.add_optional_fields(schema, name, variant, &mut fields);
        Value::Object(fields)
    }

    /// Adds declared fields and then free keys, until the object is large and distinct enough.
    fn add_optional_fields(
        &self,
        schema: &Schema,
        name: &str,
        variant: usize,
        fields: &mut Map<String, Value>,
    ) {
        let least = if schema.values.is_some() {
            wanted_size(schema, &Keyword::MinProperties, &Keyword::MaxProperties)
        } else {
            let to_differ = if variant > 0 { fields.len() + 1 } else { 0 };
            schema
                .count(&Keyword::MinProperties)
                .unwrap_or(0)
                .max(to_differ)
        };

        let declared = schema.properties.iter().map(|(key, field)| {
            (
                key.clone(),
                self.value(field, &qualified(name, key), variant),
            )
        });
        let free_keys = if schema.values.is_some() || schema.takes_any_key() {
            MOST_MEMBERS
        } else {
            0
        };
        let free = (0..free_keys).map(|index| self.free_entry(schema, map_key(name, index)));

        let mut candidates = declared.chain(free);
        let mut added_size = 0;
        while fields.len() < least {
            let Some((key, value)) = candidates.next() else {
                break;
            };
            added_size += size_of(&value);
            if added_size > MOST_VALUES {
                break;
            }
            fields.entry(key).or_insert(value);
        }
    }

    fn free_entry(&self, map: &Schema, key: String) -> (String, Value) {
        let name = if key == "cpu" { "cpu" } else { "value" };
        let value = map
            .values
            .as_ref()
            .map_or(json!("value"), |values| self.value(values, name, 0));
        (key, value)
    }
}

/// Returns `None` for a schema whose example is a scalar, or `{}` for want of any type.
fn container_type(schema: &Schema) -> Option<Type> {
    match schema.effective_type() {
        _ if schema.flag(&Keyword::IntOrString) => None,
        Some(container @ (Type::Array | Type::Object)) => Some(container),
        None if schema.flag(&Keyword::EmbeddedResource) => Some(Type::Object),
        _ => None,
    }
}

/// Lists the values that the schema names itself.
///
/// An empty string teaches nothing, so it counts only if it is the one choice.
fn stated_values(schema: &Schema) -> impl Iterator<Item = Value> {
    let allowed = schema.list(&Keyword::Enum);
    [schema.get(&Keyword::Example), schema.get(&Keyword::Default)]
        .into_iter()
        .flatten()
        .chain(known_types::example_of(schema))
        .chain(allowed)
        .filter(|value| !value.is_null() && (**value != "" || allowed.len() == 1))
        .cloned()
}

/// Asks for at least one member, unless the schema forbids it.
fn wanted_size(schema: &Schema, least: &Keyword, most: &Keyword) -> usize {
    let least = schema.count(least).unwrap_or(0).max(1);
    least.min(schema.count(most).unwrap_or(usize::MAX))
}

/// Makes the `apiVersion` and `kind` of an embedded object.
fn embedded_header(schema: &Schema) -> Map<String, Value> {
    let usual = match schema.property("spec") {
        Some(_) => [("apiVersion", "example.com/v1"), ("kind", "Example")],
        None => [("apiVersion", "v1"), ("kind", "ConfigMap")],
    };

    let mut header = Map::new();
    for (key, usual_value) in usual {
        let stated = schema.property(key).and_then(|field| {
            field
                .get(&Keyword::Default)
                .or(field.list(&Keyword::Enum).first())
        });
        header.insert(
            key.to_owned(),
            stated.cloned().unwrap_or(usual_value.into()),
        );
    }
    header
}
