//! Puts into words what only some channels have.

use std::collections::BTreeSet;
use std::hash::Hash;

use crdbook_core::markdown::prose::Inline;
use crdbook_core::model::{InSet, Keyword, Schema, Shared};
use crdbook_core::util::grouping::group_by;
use foldhash::HashMap;
use serde_json::Value;

use super::fact::Fact;
use super::phrase::{joined, literals};

/// Returns words such as "experimental only", or "alpha and beta only".
pub fn only(channels: &[String]) -> String {
    format!("{} only", in_words(channels))
}

/// Returns words such as "the experimental channel".
pub fn named(channels: &[String]) -> String {
    let ending = if channels.len() == 1 { "" } else { "s" };
    format!("the {} channel{ending}", in_words(channels))
}

fn in_words(channels: &[String]) -> String {
    match channels {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => channels.concat(),
    }
}

/// Lists the facts of the main set, and then those that only some channels have.
///
/// Where the main set lacks the field, the facts that all its channels share take that place.
pub fn facts(variants: &[InSet<Shared>], facts_of: fn(&Schema) -> Vec<Fact>) -> Vec<Fact> {
    let (further_values, common_values): (Vec<_>, Vec<_>) = enum_values(variants)
        .into_iter()
        .partition(|value| !value.only_in.is_empty());
    let common_enum: Vec<Value> = common_values.into_iter().map(|value| value.item).collect();

    let facts = spread(variants, |schema| {
        let mut schema = schema.clone();
        if !common_enum.is_empty() {
            schema.set(Keyword::Enum, common_enum.clone().into());
        }
        facts_of(&schema)
    });
    let (further_facts, common_facts): (Vec<_>, Vec<_>) =
        facts.into_iter().partition(|fact| !fact.only_in.is_empty());

    let mut all: Vec<Fact> = common_facts.into_iter().map(with_remark).collect();
    for same in group_by(further_values, |value| value.only_in.clone()) {
        let values: Vec<Value> = same.iter().map(|value| value.item.clone()).collect();
        all.push(with_remark(Spread {
            item: Fact::new("Also allowed", joined(literals(&values), ", ")),
            only_in: same[0].only_in.clone(),
            not_in: Vec::new(),
        }));
    }
    all.extend(further_facts.into_iter().map(with_remark));
    all
}

/// Lists the enum values that only some channels allow, each with those channels.
pub fn further_values(schema: &Schema) -> Vec<(Value, Vec<String>)> {
    let variants = schema
        .channels
        .as_ref()
        .map_or(&[][..], |sets| &sets.variants);
    let values = enum_values(variants).into_iter();
    let further = values.filter(|value| !value.only_in.is_empty());
    further.map(|value| (value.item, value.only_in)).collect()
}

/// Gives none if there is no list to add to: if a set has no enum, or if the sets share no value.
fn enum_values(variants: &[InSet<Shared>]) -> Vec<Spread<Value>> {
    if !variants.iter().all(|set| set.value.has(&Keyword::Enum)) {
        return Vec::new();
    }
    let values = spread(variants, |schema| schema.list(&Keyword::Enum).to_vec());
    let has_common_value = values.iter().any(|value| value.only_in.is_empty());
    if has_common_value { values } else { Vec::new() }
}

fn with_remark(fact: Spread<Fact>) -> Fact {
    let remark = if !fact.only_in.is_empty() {
        only(&fact.only_in)
    } else if !fact.not_in.is_empty() {
        format!("not in {}", in_words(&fact.not_in))
    } else {
        return fact.item;
    };

    let mut value = fact.item.value;
    value.push(Inline::text(" "));
    value.push(Inline::Strong(vec![Inline::text(format!("({remark})"))]));
    Fact {
        label: fact.item.label,
        value,
        only_in: fact.only_in,
    }
}

/// Something, and which sets have it. If all do, both lists are empty.
struct Spread<T> {
    item: T,
    /// The channels that have it, if the main set does not.
    only_in: Vec<String>,
    /// The channels that lack it, if the main set has it.
    not_in: Vec<String>,
}

fn spread<T: Clone + Eq + Hash>(
    variants: &[InSet<Shared>],
    items_of: impl Fn(&Schema) -> Vec<T>,
) -> Vec<Spread<T>> {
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

    let mut spreads = Vec::new();
    for item in in_order {
        let sets = &sets_by_item[&item];
        let channels = variants.iter().filter_map(|set| set.channel.clone());
        let (having, lacking): (Vec<_>, Vec<_>) =
            channels.partition(|name| sets.contains(&Some(name.clone())));

        let (only_in, not_in) = if sets.contains(&None) || sets.len() == variants.len() {
            (Vec::new(), lacking)
        } else {
            (having, Vec::new())
        };
        spreads.push(Spread {
            item,
            only_in,
            not_in,
        });
    }
    spreads
}
