//! Narrows a comparison to some fields, so that it need not walk the others.

use std::collections::BTreeMap;

use crdbook_core::model::FieldPath;

/// Some places of a kind, as a tree. Its first level has the versions, and the others the fields.
#[derive(Default)]
pub struct Places {
    is_wanted: bool,
    below: BTreeMap<String, Places>,
}

impl Places {
    /// The version is empty for the kind itself.
    pub fn add(&mut self, version: &str, path: &FieldPath) {
        let mut node = self.below.entry(version.to_owned()).or_default();
        for name in path.names() {
            node = node.below.entry(name).or_default();
        }
        node.is_wanted = true;
    }

    pub(super) fn has(&self, version: &str, names: &[String]) -> bool {
        let of_version = Focus::On(self).on(version);
        let focus =
            of_version.and_then(|start| names.iter().try_fold(start, |own, name| own.on(name)));
        focus.is_some_and(Focus::is_wanted)
    }
}

#[derive(Clone, Copy)]
pub enum Focus<'a> {
    Everything,
    On(&'a Places),
}

impl Focus<'_> {
    /// Returns `None` if nothing is wanted in the version or the field of this name.
    pub fn on(self, name: &str) -> Option<Self> {
        match self {
            Self::Everything => Some(self),
            Self::On(places) => places.below.get(name).map(Self::On),
        }
    }

    /// Whether the changes of this very place are wanted, and not only some below it.
    pub fn is_wanted(self) -> bool {
        match self {
            Self::Everything => true,
            Self::On(places) => places.is_wanted,
        }
    }
}
