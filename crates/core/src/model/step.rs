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

    /// Returns a way such as `spec.ports[1].name`, or `None` for the root.
    pub fn written(steps: &[Self]) -> Option<String> {
        let mut path = String::new();
        for step in steps {
            match step {
                Self::Key(key) => path += &format!(".{key}"),
                Self::Index(index) => path += &format!("[{index}]"),
            }
        }
        let path = path.strip_prefix('.').unwrap_or(&path);
        (!path.is_empty()).then(|| path.to_owned())
    }

    /// Lists the way to the root, and then to each value that the steps pass or end on.
    pub fn ways_along(steps: &[Self]) -> impl DoubleEndedIterator<Item = &[Self]> {
        (0..=steps.len()).map(|length| &steps[..length])
    }

    /// Lists the fields or the items of a value, each with the step to it.
    pub fn all_into(value: &Value) -> impl Iterator<Item = (Self, &Value)> {
        let fields = value.as_object().into_iter().flatten();
        let items = value.as_array().into_iter().flatten().enumerate();
        let fields = fields.map(|(name, field)| (Self::Key(name.clone()), field));
        fields.chain(items.map(|(index, item)| (Self::Index(index), item)))
    }

    /// Returns the part of a value to which it leads.
    pub fn of<'a>(&self, holder: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Key(key) => holder.get(key),
            Self::Index(index) => holder.get(index),
        }
    }

    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

pub fn value_at<'a>(root: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(root, |value, step| step.of(value))
}
