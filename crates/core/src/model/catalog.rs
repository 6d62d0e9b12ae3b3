//! The kinds of one release, indexed by group and name.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::{
    Channel, FieldOrder, FieldPattern, HiddenFields, Kind, KindKey, KindPattern, NamedType, Shared,
    Version,
};

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The kinds in display order, which keeps those of one group together.
    kinds: Vec<Arc<Kind>>,
    /// The same kinds, sorted by group and name.
    by_key: Vec<Arc<Kind>>,
    /// The part of `kinds` that each group takes.
    group_ranges: HashMap<String, Range<usize>>,
    /// The further sets that go with this one, sorted by name. Their kinds are not in `kinds`.
    channels: Vec<Channel>,
}

/// Its other members follow from these two.
impl Hash for Catalog {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.kinds, &self.channels).hash(state);
    }
}

/// The kinds of one API group, in display order. There is at least one.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub name: &'a str,
    pub kinds: &'a [Arc<Kind>],
}

impl Catalog {
    /// Puts the kinds in alphabetical order.
    pub fn new(mut kinds: Vec<Arc<Kind>>) -> Self {
        kinds.sort_by_cached_key(|kind| {
            (
                kind.group.clone(),
                kind.name.to_lowercase(),
                kind.name.clone(),
            )
        });
        Self::in_given_order(kinds)
    }

    fn in_given_order(kinds: Vec<Arc<Kind>>) -> Self {
        let mut by_key = kinds.clone();
        by_key.sort_by(|a, b| a.key().cmp(&b.key()));

        let mut group_ranges = HashMap::<String, Range<usize>>::default();
        for (index, kind) in kinds.iter().enumerate() {
            group_ranges
                .entry(kind.group.clone())
                .or_insert(index..index)
                .end += 1;
        }

        Self {
            kinds,
            by_key,
            group_ranges,
            channels: Vec::new(),
        }
    }

    /// Adds channels, given the kinds that each defines. A name may come with several catalogs.
    pub fn with_channels<'a>(self, parts: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let mut own_kinds = BTreeMap::<&str, Vec<Arc<Kind>>>::new();
        for (name, part) in parts {
            own_kinds.entry(name).or_default().extend(part.kinds);
        }

        let mut channels = Vec::new();
        for (name, mut kinds) in own_kinds {
            kinds.extend_from_slice(&self.kinds);
            kinds.sort_by(|a, b| a.key().cmp(&b.key()));
            kinds.dedup_by(|a, b| a.key() == b.key());
            channels.push(Channel {
                name: name.to_owned(),
                catalog: Self::new(kinds),
            });
        }
        Self { channels, ..self }
    }

    pub fn without_channels(&self) -> Self {
        Self::in_given_order(self.kinds.clone())
    }

    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    pub fn channel(&self, name: &str) -> Option<&Self> {
        let channel = self.channels.iter().find(|channel| channel.name == name)?;
        Some(&channel.catalog)
    }

    /// Lists this set, and then those of its channels.
    pub fn sets(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.channels.iter().map(|channel| &channel.catalog))
    }

    /// Makes the same change to the kinds of every set.
    fn map_sets(&self, mut change: impl FnMut(&[Arc<Kind>]) -> Vec<Arc<Kind>>) -> Self {
        let channels = self.channels.iter().map(|channel| Channel {
            name: channel.name.clone(),
            catalog: Self::in_given_order(change(&channel.catalog.kinds)),
        });
        Self {
            channels: channels.collect(),
            ..Self::in_given_order(change(&self.kinds))
        }
    }

    /// Gives the versions of every set the schemas that `change` makes of theirs.
    pub fn with_schemas(&self, mut change: impl FnMut(&Kind, &Version) -> Shared) -> Self {
        self.map_sets(|kinds| {
            let changed = kinds.iter().map(|kind| with_schemas(kind, &mut change));
            changed.collect()
        })
    }

    /// Adds to every set the kinds of another catalog that it lacks.
    pub fn beside(&self, other: &Self) -> Self {
        self.map_sets(|kinds| {
            let own = BTreeSet::from_iter(kinds.iter().map(|kind| kind.key()));
            let further = other.kinds.iter().filter(|kind| !own.contains(&kind.key()));
            let mut all = Vec::from_iter(kinds.iter().chain(further).cloned());
            gather_groups(&mut all);
            all
        })
    }

    /// Makes one catalog of several, with their channels. Of two copies of a kind, the first counts.
    pub fn joined<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut seen = BTreeSet::new();
        let mut kinds = Vec::new();
        let mut channels = Vec::new();
        for part in parts {
            for Channel { name, catalog } in &part.channels {
                channels.push((
                    name.as_str(),
                    catalog.only(|kind| !seen.contains(&kind.key())),
                ));
            }
            kinds.extend(
                part.kinds
                    .iter()
                    .filter(|kind| seen.insert(kind.key()))
                    .cloned(),
            );
        }
        Self::new(kinds).with_channels(channels)
    }

    pub fn kinds(&self) -> &[Arc<Kind>] {
        &self.kinds
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.kinds
            .chunk_by(|a, b| a.group == b.group)
            .map(|kinds| Group {
                name: &kinds[0].group,
                kinds,
            })
    }

    pub fn group(&self, name: &str) -> Option<Group<'_>> {
        let (name, range) = self.group_ranges.get_key_value(name)?;
        Some(Group {
            name,
            kinds: &self.kinds[range.clone()],
        })
    }

    pub fn get(&self, key: KindKey<'_>) -> Option<&Kind> {
        let index = self
            .by_key
            .binary_search_by(|kind| kind.key().cmp(&key))
            .ok()?;
        Some(&self.by_key[index])
    }

    /// Whether this very copy of a kind is the catalog's.
    pub fn holds(&self, kind: &Kind) -> bool {
        self.get(kind.key())
            .is_some_and(|own| std::ptr::eq(own, kind))
    }

    /// Returns this catalog's own copy of a version from another catalog, or else that version.
    ///
    /// A version that the main set lacks comes from the first channel that has it.
    pub fn counterpart<'a>(&'a self, kind: &Kind, version: &'a Version) -> &'a Version {
        let channel = version.only_in.first().and_then(|name| self.channel(name));
        let set = channel.unwrap_or(self);
        set.get(kind.key())
            .and_then(|kind| kind.version(&version.name))
            .unwrap_or(version)
    }

    /// Returns the wanted kinds of the main set, in their usual order and without channels.
    pub fn only(&self, is_wanted: impl Fn(&Kind) -> bool) -> Self {
        let wanted = self.kinds.iter().filter(|kind| is_wanted(kind));
        Self::new(wanted.cloned().collect())
    }

    /// Keeps the kinds and versions that `include` names, in its order. An empty one names them all.
    pub fn select(&self, include: &[KindPattern], exclude: &[KindPattern]) -> Self {
        self.map_sets(|kinds| {
            let selected = kinds
                .iter()
                .filter_map(|kind| with_selected_versions(kind, include, exclude));
            let mut kinds = Vec::from_iter(selected);
            if !include.is_empty() {
                kinds.sort_by_cached_key(|kind| first_match(include, kind));
                gather_groups(&mut kinds);
            }
            kinds
        })
    }

    /// Lists the types that its schemas name or embed.
    pub fn named_types(&self) -> BTreeSet<&NamedType> {
        let mut types = BTreeSet::new();
        let versions = self.kinds.iter().flat_map(|kind| &kind.versions);
        for version in versions.filter(|version| version.schema.named_type.is_some()) {
            version.schema.add_named_types(&mut types);
        }
        types
    }

    /// Whether the pattern names any field of any kind.
    pub fn has_field(&self, pattern: &FieldPattern) -> bool {
        self.kinds.iter().any(|kind| {
            HiddenFields::of(kind, std::slice::from_ref(pattern)).is_some_and(|hidden| {
                let mut schemas = kind.versions.iter().map(|version| &version.schema);
                schemas.any(|schema| hidden.removed_from(schema) != *schema)
            })
        })
    }

    pub fn with_fields_in(&self, order: FieldOrder) -> Self {
        self.map_sets(|kinds| kinds.iter().map(|kind| order.apply(kind)).collect())
    }

    /// Returns the catalog without the fields that the patterns name.
    pub fn hide(&self, patterns: &[FieldPattern]) -> Self {
        self.with_schemas(|kind, version| match HiddenFields::of(kind, patterns) {
            Some(hidden) => hidden.removed_from(&version.schema),
            None => version.schema.clone(),
        })
    }
}

fn first_match(patterns: &[KindPattern], kind: &Kind) -> Option<usize> {
    patterns
        .iter()
        .position(|pattern| pattern.matches_some_version(kind))
}

/// Returns `None` if no version is left.
fn with_selected_versions(
    kind: &Arc<Kind>,
    include: &[KindPattern],
    exclude: &[KindPattern],
) -> Option<Arc<Kind>> {
    let is_selected = |version: &Version| {
        let names_it = |pattern: &KindPattern| pattern.matches_version(kind, version);
        (include.is_empty() || include.iter().any(names_it)) && !exclude.iter().any(names_it)
    };
    if kind.versions.iter().all(is_selected) {
        return Some(Arc::clone(kind));
    }

    let mut narrowed = Kind::clone(kind);
    narrowed.versions.retain(is_selected);
    (!narrowed.versions.is_empty()).then(|| Arc::new(narrowed))
}

/// Moves the kinds of each group up to the first of them.
fn gather_groups(kinds: &mut [Arc<Kind>]) {
    let mut group_order = HashMap::default();
    for (position, kind) in kinds.iter().enumerate() {
        group_order.entry(kind.group.clone()).or_insert(position);
    }
    kinds.sort_by_key(|kind| group_order[&kind.group]);
}

/// A kind whose schemas stay the same is not copied.
fn with_schemas(kind: &Arc<Kind>, change: &mut impl FnMut(&Kind, &Version) -> Shared) -> Arc<Kind> {
    let mut changed = Arc::clone(kind);
    for (place, version) in kind.versions.iter().enumerate() {
        let schema = change(kind, version);
        if schema == version.schema {
            continue;
        }

        let own = &mut Arc::make_mut(&mut changed).versions[place];
        // The positions count the fields, so they fit only as long as those stay.
        if schema.field_count() != version.schema.field_count() {
            own.field_positions = Arc::default();
        }
        own.schema = schema;
    }
    changed
}
