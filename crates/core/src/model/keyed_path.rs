//! A path as people type it, which may have the keys of maps among its names.

use super::Schema;

/// In `spec.resources.requests.memory`, the last name is a key, and no field.
pub struct KeyedPath {
    /// The names of the fields, without the keys.
    pub fields: Vec<String>,
    pub keys: Vec<MapKey>,
}

pub struct MapKey {
    /// These lead to the map.
    pub fields: Vec<String>,
    pub key: String,
}

impl KeyedPath {
    /// From the first name that is neither a field nor a key, all count as fields, which the schema lacks.
    pub fn read(names: &[String], root: &Schema) -> Self {
        let mut path = Self {
            fields: Vec::new(),
            keys: Vec::new(),
        };
        let mut parent = root;
        let mut rest = names;
        while let Some((name, after)) = rest.split_first() {
            if let Some(field) = parent.holder().property(name) {
                path.fields.push(name.clone());
                parent = field;
            } else if is_map(parent) && parent.fields().is_empty() {
                // No field can follow, so the dots belong to the key, as in `nvidia.com/gpu`.
                path.add_key(rest.join("."));
                return path;
            } else if is_map(parent) && starts_with_field(after, parent) {
                path.add_key(name.clone());
            } else {
                break;
            }
            rest = after;
        }
        path.fields.extend_from_slice(rest);
        path
    }

    fn add_key(&mut self, key: String) {
        let fields = self.fields.clone();
        self.keys.push(MapKey { fields, key });
    }
}

/// A list of maps counts too.
fn is_map(schema: &Schema) -> bool {
    let is_own_map = schema.values.is_some();
    schema
        .element()
        .is_some_and(|element| is_own_map || is_map(element))
}

/// Otherwise the name before these is more likely a field with a slip.
fn starts_with_field(names: &[String], map: &Schema) -> bool {
    let first = names.first();
    first.is_some_and(|name| map.holder().property(name).is_some())
}
