//! Finds every change between two catalogs, each with its impact on existing manifests.

mod change;
mod class;
mod conditions;
mod difference;
mod fields;
pub mod fold;
mod keywords;
mod kinds;
mod message;
mod schemas;
mod versions;

use std::collections::BTreeSet;

use crate::model::{Catalog, Kind, KindKey, Version};

pub use change::Change;
pub use class::{Class, Impact};
pub use message::Message;

use difference::Difference;

/// Returns the changes sorted by group and kind.
pub fn catalogs(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let all_kinds = old.kinds().iter().chain(new.kinds());
    let keys: BTreeSet<KindKey<'_>> = all_kinds.map(|kind| kind.key()).collect();

    let mut changes = Vec::new();
    for key in keys {
        let differences = match (old.get(key), new.get(key)) {
            (Some(old), Some(new)) => kinds::compare(old, new),
            (Some(_), None) => vec![
                Difference::new(Class::KindRemoved, Impact::Breaking, "kind removed").was(key.name),
            ],
            (None, _) => vec![
                Difference::new(Class::KindAdded, Impact::Compatible, "kind added").now(key.name),
            ],
        };
        changes.extend(
            differences
                .into_iter()
                .map(|difference| Change::new(key, difference)),
        );
    }
    changes
}

/// Lists what changes for a manifest that moves from one API version of a kind to another.
pub fn api_versions(kind: &Kind, old: &Version, new: &Version) -> Vec<Change> {
    versions::compare_contents(old, new)
        .into_iter()
        .map(|difference| Change::new(kind.key(), difference.in_version(new)))
        .collect()
}
