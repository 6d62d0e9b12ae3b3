//! Gives the maps of an example the keys that someone has asked for.

use serde_json::{Map, Value};

use super::builder::Builder;
use super::value_maker::ValueMaker;
use crate::model::{MapKey, Shared};

/// The value has each map already, with a key that was made up. The first wanted key takes its place.
pub fn set_all(builder: &Builder, root: &Shared, value: &mut Value, keys: &[&MapKey]) {
    for wanted in keys {
        let of_same_map = keys.iter().filter(|other| other.fields == wanted.fields);
        let setter = KeySetter {
            builder,
            key: &wanted.key,
            kept: of_same_map.map(|other| other.key.as_str()).collect(),
        };
        setter.set_below(root, value, &wanted.fields);
    }
}

struct KeySetter<'a> {
    builder: &'a Builder,
    key: &'a str,
    /// All keys that are wanted in this map.
    kept: Vec<&'a str>,
}

impl KeySetter<'_> {
    /// `names` lead from the value to the map.
    fn set_below(&self, schema: &Shared, value: &mut Value, names: &[String]) {
        match (value, schema.element(), names) {
            (Value::Object(entries), Some(element), []) => self.set_in(entries, element),
            (Value::Object(entries), Some(element), _) => {
                for entry in entries.values_mut() {
                    self.set_below(element, entry, names);
                }
            }
            (Value::Array(items), Some(element), _) => {
                for item in items {
                    self.set_below(element, item, names);
                }
            }
            (Value::Object(fields), None, [name, rest @ ..]) => {
                if let Some((field, inner)) = schema.property(name).zip(fields.get_mut(name)) {
                    self.set_below(field, inner, rest);
                }
            }
            _ => {}
        }
    }

    fn set_in(&self, entries: &mut Map<String, Value>, element: &Shared) {
        if entries.contains_key(self.key) {
            return;
        }

        // An object has the fields that were asked for, and a plain value should suit its key.
        let entry = match entries.values().next() {
            Some(object) if element.field_count() > 0 => object.clone(),
            _ => self.builder.usual_value(element, self.key),
        };
        let made_up = entries
            .keys()
            .find(|key| !self.kept.contains(&key.as_str()));
        if let Some(key) = made_up.cloned() {
            entries.remove(&key);
        }
        entries.insert(self.key.to_owned(), entry);
    }
}
