//! The path of a field in a schema.

use std::fmt;

use serde::Serialize;

/// What `kubectl explain` takes after the kind, such as `spec.rules.path`.
///
/// A dot inside a name is written `\.`. The root has the empty path.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FieldPath(String);

impl FieldPath {
    pub fn from_names<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        let mut path = Self::default();
        for name in names {
            path.push(name.as_ref());
        }
        path
    }

    /// Splits a path that someone typed into its names.
    pub fn split(text: &str) -> Vec<String> {
        if text.is_empty() {
            return Vec::new();
        }

        let mut names = Vec::new();
        let mut name = String::new();
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            match letter {
                '.' => names.push(std::mem::take(&mut name)),
                '\\' => {
                    let escaped = letters.next_if(|next| matches!(next, '.' | '\\'));
                    name.push(escaped.unwrap_or('\\'));
                }
                _ => name.push(letter),
            }
        }
        names.push(name);
        names
    }

    pub fn names(&self) -> Vec<String> {
        Self::split(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Counts its names.
    pub fn depth(&self) -> usize {
        self.names().len()
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn child(&self, name: &str) -> Self {
        let mut path = self.clone();
        path.push(name);
        path
    }

    /// Runs `visit` with `name` appended. Unlike `child`, this allocates no new path.
    pub fn within<T>(&mut self, name: &str, visit: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.0.len();
        self.push(name);
        let result = visit(self);
        self.0.truncate(length);
        result
    }

    pub fn push(&mut self, name: &str) {
        if !self.is_root() {
            self.0.push('.');
        }

        if name.is_empty() {
            // The field would otherwise have its parent's path.
            self.0.push_str("\"\"");
        } else if name.bytes().any(|byte| matches!(byte, b'.' | b'\\')) {
            self.0
                .push_str(&name.replace('\\', r"\\").replace('.', r"\."));
        } else {
            self.0.push_str(name);
        }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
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
