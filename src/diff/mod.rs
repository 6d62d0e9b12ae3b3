//! Finds every change between two catalogs, each with its impact on existing manifests.
//!
//! A change that could refuse a manifest is `compatible` only if there is a proof. Without one,
//! it carries a lead, along which a manifest is sought that really fails.

mod acceptance;
mod bounds;
mod change;
mod class;
mod descriptions;
mod difference;
mod elements;
mod enums;
mod evidence;
mod fields;
pub mod fold;
mod junctors;
mod keyword_change;
mod keywords;
mod kinds;
mod lists;
mod message;
mod owner;
mod pruning;
mod rules;
mod schemas;
mod strings;
mod types;
mod versions;

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::model::{Catalog, Kind, KindKey, Version};
use crate::witness::Side;

pub use acceptance::Acceptance;
pub use change::Change;
pub use class::{Class, Impact};
pub use evidence::Evidence;
pub use message::Message;

use difference::Difference;

/// Returns the changes sorted by group and kind.
pub fn catalogs(old: &Catalog, new: &Catalog) -> Vec<Change> {
    differences(old, new)
        .into_par_iter()
        .map(|(key, difference)| {
            let evidence = old.get(key).map_or(Evidence::None, |old| {
                Evidence::of(&difference, old, new.get(key))
            });
            Change::new(key, difference, evidence)
        })
        .collect()
}

/// Whether nothing differs but words.
pub fn mean_the_same(old: &Catalog, new: &Catalog) -> bool {
    let mut differences = differences(old, new).into_iter();
    differences.all(|(_, difference)| difference.impact == Impact::Docs)
}

pub fn are_equal(old: &Catalog, new: &Catalog) -> bool {
    differences(old, new).is_empty()
}

fn differences<'a>(old: &'a Catalog, new: &'a Catalog) -> Vec<(KindKey<'a>, Difference)> {
    let all_kinds = old.kinds().iter().chain(new.kinds());
    let keys: BTreeSet<KindKey<'_>> = all_kinds.map(|kind| kind.key()).collect();

    let mut differences = Vec::new();
    for key in keys {
        let of_kind = match (old.get(key), new.get(key)) {
            (Some(old), Some(new)) => kinds::compare(old, new),
            (Some(_), None) => vec![
                Difference::new(Class::KindRemoved, Impact::Breaking, "kind removed").was(key.name),
            ],
            (None, _) => vec![
                Difference::new(Class::KindAdded, Impact::Compatible, "kind added").now(key.name),
            ],
        };
        differences.extend(of_kind.into_iter().map(|difference| (key, difference)));
    }
    differences
}

/// Lists what changes for a manifest that moves from one API version of a kind to another.
pub fn api_versions(kind: &Kind, old: &Version, new: &Version) -> Vec<Change> {
    let side = |version| Side { kind, version };
    let mut changes = Vec::new();
    for difference in versions::compare_contents(old, new) {
        // No one manifest suits both versions, so a witness only settles what is in doubt.
        let evidence = match difference.impact {
            Impact::Risky => Evidence::between(&difference, side(old), side(new)),
            _ => Evidence::None,
        };
        changes.push(Change {
            evidence: Evidence::None,
            ..Change::new(kind.key(), difference.in_version(new), evidence)
        });
    }
    changes
}
