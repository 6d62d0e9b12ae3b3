//! Puts into words what only some channels have.

use std::collections::BTreeSet;
use std::hash::Hash;

use foldhash::HashMap;
use serde_json::Value;

use super::fact::Fact;
use super::phrase::{joined, literals};
use crate::grouping::group_by;
use crate::model::{InSet, Keyword, Schema, Shared};
use crate::prose::Inline;

/// Returns words such as "experimental only", or "alpha and beta only".
pub fn only(channels: &[String]) -> String {
    format!("{} only", listed(channels))
}

/// Returns words such as "the experimental channel".
pub fn named(channels: &[String]) -> String {
    let ending = if channels.len() == 1 { "" } else { "s" };
    format!("the {} channel{ending}", listed(channels))
}

fn listed(channels: &[String]) -> String {
    match channels {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => channels.concat(),
    }
}

/// Lists the facts of the main set, and then those that only some channels have.
///
/// Where the main set lacks the field, the facts that all its channels share take that place.
pub fn facts(variants: &[InSet<Shared>], facts_of: fn(&Schema) -> Vec<Fact>) -> Vec<Fact> {
    let values = sort_out(variants, |schema| schema.list(&Keyword::Enum).to_vec());
    // A set without an enum allows any value, so then each enum is a fact of its own.
    let has_enums = variants.iter().all(|set| set.value.has(&Keyword::Enum));
    let further_values = if has_enums {
        values.further
    } else {
        Vec::new()
    };

    let facts = sort_out(variants, |schema| {
        let mut schema = schema.clone();
        if has_enums {
            schema.set(Keyword::Enum, values.common.clone().into());
        }
        facts_of(&schema)
    });

    let mut all = facts.common;
    for same in group_by(further_values, |(_, channels)| channels.clone()) {
        let values: Vec<Value> = same.iter().map(|(value, _)| value.clone()).collect();
        let fact = Fact::new("Also allowed", joined(literals(&values), ", "));
        all.push(limited_to(fact, same[0].1.clone()));
    }
    let further = facts.further.into_iter();
    all.extend(further.map(|(fact, channels)| limited_to(fact, channels)));
    all
}

fn limited_to(mut fact: Fact, channels: Vec<String>) -> Fact {
    fact.value.push(Inline::text(" "));
    fact.value.push(Inline::Strong(vec![Inline::text(format!(
        "({})",
        only(&channels)
    ))]));
    Fact {
        only_in: channels,
        ..fact
    }
}

struct Sorted<T> {
    common: Vec<T>,
    /// Each comes with the channels that have it.
    further: Vec<(T, Vec<String>)>,
}

fn sort_out<T: Clone + Eq + Hash>(
    variants: &[InSet<Shared>],
    items_of: impl Fn(&Schema) -> Vec<T>,
) -> Sorted<T> {
    let mut in_order = Vec::new();
    let mut sets_by_item = HashMap::<T, BTreeSet<&Option<String>>>::default();
    for set in variants {
        for item in items_of(&set.value) {
            let sets = sets_by_item.entry(item.clone()).or_default();
            if sets.is_empty() {
                in_order.push(item);
            }
            sets.insert(&set.channel);
        }
    }

    let (mut common, mut further) = (Vec::new(), Vec::new());
    for item in in_order {
        let sets = &sets_by_item[&item];
        let channels: Option<Vec<String>> = sets.iter().copied().cloned().collect();
        match channels {
            Some(channels) if sets.len() < variants.len() => further.push((item, channels)),
            _ => common.push(item),
        }
    }
    Sorted { common, further }
}
