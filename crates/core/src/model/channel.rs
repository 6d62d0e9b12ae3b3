//! Further sets of CRDs, such as an experimental one, and how they are laid over the main set.
//!
//! The result is only for showing. Whatever judges a manifest takes one real set.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Catalog, Junctor, Kind, Schema, Shared, Version, version_priority};

#[derive(Clone, Debug, Hash)]
pub struct Channel {
    pub name: String,
    /// Its own kinds, and those of the main set that it leaves as they are.
    pub catalog: Catalog,
}

/// What sets a schema apart in the channels.
#[derive(Debug, Default, Hash)]
pub struct ChannelFacts {
    /// The channels that have this field, unless every set that has its parent does.
    pub only_in: Vec<String>,
    /// The schema in each set that has it, if the sets constrain it differently.
    pub variants: Vec<InSet<Shared>>,
}

/// Something as one set has it. In a list, the main set comes first.
#[derive(Clone, Debug, Hash)]
pub struct InSet<T> {
    /// The main set has no name.
    pub channel: Option<String>,
    pub value: T,
}

impl Catalog {
    /// Lists this set, and then those of its channels.
    pub fn named_sets(&self) -> Vec<InSet<&Self>> {
        let main = InSet {
            channel: None,
            value: self,
        };
        let channels = self.channels().iter().map(|channel| InSet {
            channel: Some(channel.name.clone()),
            value: &channel.catalog,
        });
        std::iter::once(main).chain(channels).collect()
    }

    /// Returns every kind, version and field of any set. What the main set lacks is marked.
    pub fn with_channels_shown(&self) -> Self {
        if self.channels().is_empty() {
            return self.clone();
        }

        let sets = self.named_sets();
        let all_kinds = sets.iter().flat_map(|set| set.value.kinds());
        let keys: BTreeSet<_> = all_kinds.map(|kind| kind.key()).collect();
        let kinds = keys.into_iter().map(|key| {
            let copies = find_in_each(&sets, |catalog| catalog.get(key));
            Arc::new(merged_kind(&copies))
        });
        Self::new(kinds.collect())
    }
}

/// Leaves out the sets in which nothing is found.
fn find_in_each<'a, A, B>(
    sets: &[InSet<&'a A>],
    find: impl Fn(&'a A) -> Option<&'a B>,
) -> Vec<InSet<&'a B>> {
    let found = sets.iter().filter_map(|set| {
        Some(InSet {
            value: find(set.value)?,
            channel: set.channel.clone(),
        })
    });
    found.collect()
}

/// Names the channels among the sets. If the main set is there, nothing needs a name.
fn names_without_main<T>(sets: &[InSet<T>]) -> Vec<String> {
    let names: Option<Vec<String>> = sets.iter().map(|set| set.channel.clone()).collect();
    names.unwrap_or_default()
}

fn merged_kind(copies: &[InSet<&Kind>]) -> Kind {
    let all_versions = copies.iter().flat_map(|copy| &copy.value.versions);
    let names: BTreeSet<&str> = all_versions.map(|version| &*version.name).collect();

    let first = copies[0].value;
    let mut versions = Vec::new();
    for name in names {
        let mut version = merged_version(find_in_each(copies, |kind| kind.version(name)));
        // A kind has one storage version, and that of the first set counts.
        version.storage = first.version(name).is_some_and(|own| own.storage);
        versions.push(version);
    }
    versions.sort_by_key(|version| version_priority(&version.name));
    Kind {
        versions,
        ..first.clone()
    }
}

fn merged_version(mut copies: Vec<InSet<&Version>>) -> Version {
    // To a reader, a set that does not serve a version is one that lacks it.
    if copies.iter().any(|copy| copy.value.served) {
        copies.retain(|copy| copy.value.served);
    }

    let schemas = find_in_each(&copies, |version| Some(&version.schema));
    Version {
        only_in: names_without_main(&copies),
        schema: merged_schema(&schemas, Vec::new()),
        // The positions count the fields, so they no longer fit.
        field_positions: Arc::default(),
        ..copies[0].value.clone()
    }
}

fn merged_schema(copies: &[InSet<&Shared>], only_in: Vec<String>) -> Shared {
    let first = copies[0].value;
    if only_in.is_empty() && copies.iter().all(|copy| copy.value == first) {
        return first.clone();
    }

    let mut merged = Schema::clone(first);
    // The parts of another type would make no sense under this one.
    let mut alike = copies.to_vec();
    alike.retain(|copy| copy.value.effective_type() == first.effective_type());
    merge_fields(&alike, &mut merged);
    merged.items = merged_element(&alike, |schema| schema.items.as_ref());
    merged.values = merged_element(&alike, |schema| schema.values.as_ref());

    let variants = variants(copies);
    if !only_in.is_empty() || !variants.is_empty() {
        merged.channels = Some(Arc::new(ChannelFacts { only_in, variants }));
    }
    merged.share()
}

fn merged_element(
    copies: &[InSet<&Shared>],
    element_of: impl Fn(&Shared) -> Option<&Shared>,
) -> Option<Shared> {
    let declared = copies.iter().find_map(|copy| element_of(copy.value))?;
    // With this in place of a missing schema, the fields of the others get their marks.
    let bare = Schema {
        declared_type: declared.declared_type,
        ..Schema::default()
    };
    let bare = bare.share();
    let elements = find_in_each(copies, |schema| element_of(schema).or(Some(&bare)));
    Some(merged_schema(&elements, Vec::new()))
}

fn merge_fields(copies: &[InSet<&Shared>], merged: &mut Schema) {
    let all_fields = copies.iter().flat_map(|copy| &copy.value.properties);
    let names: BTreeSet<&String> = all_fields.map(|(name, _)| name).collect();

    merged.properties.clear();
    for name in names {
        let fields = find_in_each(copies, |schema| schema.property(name));
        let only_in = if fields.len() < copies.len() {
            names_without_main(&fields)
        } else {
            Vec::new()
        };
        let field = merged_schema(&fields, only_in);
        merged.properties.push((name.clone(), field));

        let parents = copies.iter().map(|copy| copy.value);
        let mut with_field = parents.filter(|parent| parent.property(name).is_some());
        if with_field.all(|parent| parent.requires(name)) {
            merged.required.push(name.clone());
        }
    }
    merged.required.sort();
    merged.required.dedup();

    // The set with the most fields knows where the further ones stand among the others.
    let orders = copies.iter().rev().map(|copy| &copy.value.order);
    merged.order = orders
        .max_by_key(|order| order.len())
        .cloned()
        .unwrap_or_default();
}

fn variants(copies: &[InSet<&Shared>]) -> Vec<InSet<Shared>> {
    let first = copies[0].value;
    let has_same_constraints = |other: &Schema| {
        let mut junctors = Junctor::ALL.into_iter();
        other.keywords == first.keywords
            && other.rules == first.rules
            && junctors.all(|junctor| other.branches_of(junctor) == first.branches_of(junctor))
    };
    if copies.iter().all(|copy| has_same_constraints(copy.value)) {
        return Vec::new();
    }

    let owned = copies.iter().map(|copy| InSet {
        channel: copy.channel.clone(),
        value: copy.value.clone(),
    });
    owned.collect()
}
