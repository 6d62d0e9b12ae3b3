//! The way to a value in a manifest.

use serde_json::Value;

/// One step into a manifest: to a key's value, or to an item of a list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Step {
    /// Makes a way that passes no list.
    pub fn keys<S: AsRef<str>>(keys: impl IntoIterator<Item = S>) -> Vec<Self> {
        keys.into_iter()
            .map(|key| Self::Key(key.as_ref().to_owned()))
            .collect()
    }

    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

pub fn value_at<'a>(root: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}
