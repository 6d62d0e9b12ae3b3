//! Paths to a field in a schema, and to a value in a manifest.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

/// What `kubectl explain` takes after the kind, such as `spec.rules.path`. A dot inside a name is `\.`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FieldPath(String);

impl FieldPath {
    pub fn from_names<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        let mut path = Self::default();
        names.into_iter().for_each(|name| path.push(name.as_ref()));
        path
    }

    /// The names in a path that someone typed.
    pub fn split(text: &str) -> Vec<String> {
        let mut names = Vec::new();
        let (mut name, mut letters) = (String::new(), text.chars().peekable());
        while let Some(letter) = letters.next() {
            match letter {
                '.' => names.push(std::mem::take(&mut name)),
                '\\' => name.push(
                    letters
                        .next_if(|next| matches!(next, '.' | '\\'))
                        .unwrap_or('\\'),
                ),
                _ => name.push(letter),
            }
        }
        names.extend((!text.is_empty()).then_some(name));
        names
    }

    pub fn names(&self) -> Vec<String> {
        Self::split(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn child(&self, name: &str) -> Self {
        let mut path = self.clone();
        path.push(name);
        path
    }

    /// Runs `visit` with `name` appended, without allocating a new path.
    pub fn within<T>(&mut self, name: &str, visit: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.0.len();
        self.push(name);
        let result = visit(self);
        self.0.truncate(length);
        result
    }

    fn push(&mut self, name: &str) {
        if !self.0.is_empty() {
            self.0.push('.');
        }
        match name {
            // An empty name would otherwise have its parent's path.
            "" => self.0.push_str("\"\""),
            _ if name.bytes().any(|byte| matches!(byte, b'.' | b'\\')) => self
                .0
                .push_str(&name.replace('\\', r"\\").replace('.', r"\.")),
            _ => self.0.push_str(name),
        }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One step into a manifest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

pub fn value_at<'a>(root: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}

/// The deepest field that the steps pass, and whether they end on it. Indices and map keys are no fields.
pub fn field_path(root: &super::Schema, steps: &[Step]) -> (FieldPath, bool) {
    let (mut path, mut schema, mut ends_on_field) = (FieldPath::default(), root, false);
    for step in steps {
        let named = match step {
            Step::Key(key) => schema.property(key).map(|field| (key, field)),
            Step::Index(_) => None,
        };
        ends_on_field = named.is_some();
        schema = match (named, schema.element()) {
            (Some((key, field)), _) => {
                path.push(key);
                field
            }
            (None, Some(element)) => element,
            (None, None) => break,
        };
    }
    (path, ends_on_field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_a_round_trip() {
        let names = ["spec", "log.level", "back\\", "slash"];
        let path = FieldPath::from_names(names);
        assert_eq!(path.as_str(), r"spec.log\.level.back\\.slash");
        assert_eq!(path.names(), names);
    }
}
