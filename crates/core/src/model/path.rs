//! The path of a field in a schema.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

/// What `kubectl explain` takes after the kind, such as `spec.rules.path`.
///
/// A dot inside a name is written `\.`. The root has the empty path.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FieldPath(String);

/// Where a path ended before it grew.
pub struct Ancestor(usize);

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
        names_in(text).map(Cow::into_owned).collect()
    }

    pub fn names(&self) -> Vec<String> {
        Self::split(&self.0)
    }

    /// Does what [`Self::names`] does, but copies only a name that has an escape.
    pub fn each_name(&self) -> impl Iterator<Item = Cow<'_, str>> {
        names_in(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Counts its names.
    pub fn depth(&self) -> usize {
        names_in(&self.0).count()
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is the other field, or lies below that.
    pub fn is_within(&self, outer: &Self) -> bool {
        let rest = self.0.strip_prefix(&outer.0);
        outer.is_root() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    pub fn child(&self, name: &str) -> Self {
        let mut path = Self(String::with_capacity(self.0.len() + ".".len() + name.len()));
        path.0.push_str(&self.0);
        path.push(name);
        path
    }

    /// Runs `visit` with `name` appended. Unlike `child`, this allocates no new path.
    pub fn within<T>(&mut self, name: &str, visit: impl FnOnce(&mut Self) -> T) -> T {
        let parent = self.enter(name);
        let result = visit(self);
        self.return_to(parent);
        result
    }

    /// Appends `name`, until [`Self::return_to`] is called with the result.
    pub fn enter(&mut self, name: &str) -> Ancestor {
        let parent = Ancestor(self.0.len());
        self.push(name);
        parent
    }

    pub fn return_to(&mut self, ancestor: Ancestor) {
        self.0.truncate(ancestor.0);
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

fn names_in(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut rest = Some(text).filter(|text| !text.is_empty());
    std::iter::from_fn(move || {
        let (name, after_dot) = first_name_in(rest?);
        rest = after_dot;
        Some(name)
    })
}

/// Returns the first name without its escapes, and what follows its dot if it has one.
fn first_name_in(text: &str) -> (Cow<'_, str>, Option<&str>) {
    let mut name = Cow::Borrowed("");
    let mut rest = text;
    while let Some(offset) = rest.bytes().position(|byte| matches!(byte, b'.' | b'\\')) {
        name += &rest[..offset];
        let (symbol, after) = rest[offset..].split_at(1);
        if symbol == "." {
            return (name, Some(after));
        }

        // A backslash that escapes nothing stands for itself.
        let (kept, after) = if after.starts_with(['.', '\\']) {
            after.split_at(1)
        } else {
            (symbol, after)
        };
        name += kept;
        rest = after;
    }
    (name + rest, None)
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

    #[test]
    fn a_typed_path_keeps_its_empty_names_and_stray_backslashes() {
        assert_eq!(FieldPath::split(r".a\b..c\"), ["", r"a\b", "", r"c\"]);
        assert_eq!(FieldPath::split("a."), ["a", ""]);
        assert!(FieldPath::split("").is_empty());
    }
}
