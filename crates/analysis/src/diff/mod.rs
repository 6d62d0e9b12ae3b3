//! Finds every change between two catalogs, each with its impact on existing manifests.
//!
//! A change that could refuse a manifest is `compatible` only if there is a proof. Without one,
//! it carries a lead, along which a manifest is sought that really fails.

mod acceptance;
mod bounds;
mod change;
mod channels;
mod class;
mod comparison;
mod compiled_in;
mod descriptions;
mod difference;
mod elements;
mod enums;
mod evidence;
mod fields;
mod focus;
pub mod fold;
mod item_count;
mod junctors;
mod keyword_change;
mod keywords;
mod kinds;
mod lists;
mod message;
mod owner;
mod proof;
mod pruning;
mod rules;
mod schemas;
mod side_effects;
mod strings;
mod types;
mod uniqueness;
mod versions;
mod witness;

use std::collections::BTreeSet;

use crdbook_core::model::{Catalog, Kind, KindKey, Version};
use rayon::prelude::*;

use difference::Difference;
use evidence::Evidence;
use focus::Focus;
use witness::Side;

pub use acceptance::Acceptance;
pub use change::Change;
pub use channels::all_sets;
pub use class::{Class, Impact};
pub(crate) use focus::Places;
pub use message::Message;

/// A witness is a whole manifest, so one for each field of a large kind would take quadratic time.
const MOST_SEARCHES_FOR_A_KIND: usize = 300;

/// Returns the changes sorted by group and kind.
pub fn catalogs(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let differences = differences(old, new).into_par_iter();
    differences
        .map(|(key, difference)| with_evidence(key, difference, old.get(key), new.get(key)))
        .collect()
}

/// Finds the changes of one kind, apart from those to words. With `places`, it looks only there.
pub(crate) fn of_kind(
    key: KindKey<'_>,
    old: &Catalog,
    new: &Catalog,
    places: Option<&Places>,
) -> Vec<Change> {
    let (old, new) = (old.get(key), new.get(key));
    let mut differences =
        kinds::compare_any(key, old, new, places.map_or(Focus::Everything, Focus::On));
    differences.retain(|own| {
        own.impact != Impact::Docs
            && places.is_none_or(|places| places.has(&own.version, &own.names))
    });
    limit_searches(&mut differences);

    let all = differences.into_iter();
    all.map(|difference| with_evidence(key, difference, old, new))
        .collect()
}

/// The differences are those of one kind.
fn limit_searches(differences: &mut [Difference]) {
    let with_leads = differences.iter_mut().filter(|own| own.lead.is_some());
    for difference in with_leads.skip(MOST_SEARCHES_FOR_A_KIND) {
        difference.lead = None;
    }
}

fn with_evidence(
    key: KindKey<'_>,
    difference: Difference,
    old: Option<&Kind>,
    new: Option<&Kind>,
) -> Change {
    let evidence = old.map_or(Evidence::None, |old| Evidence::of(&difference, old, new));
    Change::new(key, difference, evidence)
}

/// Tells how far apart two catalogs are, without the cost of seeking witnesses.
pub fn count(old: &Catalog, new: &Catalog) -> usize {
    differences(old, new).len()
}

/// Whether nothing differs but words.
pub fn mean_the_same(old: &Catalog, new: &Catalog) -> bool {
    let mut differences = differences(old, new).into_iter();
    differences.all(|(_, difference)| difference.impact == Impact::Docs)
}

fn differences<'a>(old: &'a Catalog, new: &'a Catalog) -> Vec<(KindKey<'a>, Difference)> {
    let all_kinds = old.kinds().iter().chain(new.kinds());
    let keys: BTreeSet<KindKey<'_>> = all_kinds.map(|kind| kind.key()).collect();

    let mut differences = Vec::new();
    for key in keys {
        let mut of_kind = kinds::compare_any(key, old.get(key), new.get(key), Focus::Everything);
        limit_searches(&mut of_kind);
        differences.extend(of_kind.into_iter().map(|difference| (key, difference)));
    }
    differences
}

/// Lists what changes for a manifest that moves from one API version of a kind to another.
pub fn api_versions(kind: &Kind, old: &Version, new: &Version) -> Vec<Change> {
    let side = |version| Side { kind, version };
    let mut changes = Vec::new();
    for difference in
        versions::compare_contents(old, new, &kind.origin.defined_by, Focus::Everything)
    {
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
