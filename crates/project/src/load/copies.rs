//! Chooses one of the copies of each definition.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use crdbook_core::definition::Reading;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Kind, Schema, Shared, Version, version_priority};
use crdbook_core::util::fingerprint::{ExactJson, Fingerprint};

#[derive(Clone, Copy)]
struct Definition<'a> {
    kind: &'a Arc<Kind>,
    /// The place of its source in the user's list.
    rank: usize,
}

/// `sources` holds the readings of each source, in the user's order.
///
/// Of copies that differ in more than words, a rendered one counts, and then the earliest source's.
pub fn one_of_each(sources: &[Vec<&Reading>], problems: &mut Vec<Diagnostic>) -> Vec<Arc<Kind>> {
    let mut copies = Vec::new();
    for (rank, readings) in sources.iter().enumerate() {
        let kinds = readings.iter().flat_map(|reading| &reading.kinds);
        copies.extend(kinds.map(|kind| Definition { kind, rank }));
    }
    let mut of_documents =
        Vec::from_iter(copies.extract_if(.., |copy| copy.kind.origin.defined_by.is_openapi()));
    copies.sort_by_key(|copy| {
        (
            copy.kind.origin.from_template,
            copy.kind.origin.defined_by.is_recipe(),
        )
    });
    let defined = first_of_each(copies, |kind| kind.key(), problems);

    // A document shows less of a CRD than its definition does. It gives a kind for each version.
    of_documents.retain(|copy| !defined.contains_key(&copy.kind.key()));
    let versions = first_of_each(
        of_documents,
        |kind| (kind.key(), version_priority(&kind.versions[0].name)),
        problems,
    );
    let versions = Vec::from_iter(versions.into_values());
    let documented = versions
        .chunk_by(|a, b| a.key() == b.key())
        .map(with_all_versions);

    defined.into_values().cloned().chain(documented).collect()
}

fn first_of_each<'a, K: Ord>(
    copies: Vec<Definition<'a>>,
    key_of: impl Fn(&'a Kind) -> K,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<K, &'a Arc<Kind>> {
    let mut chosen = BTreeMap::new();
    for copy in copies {
        match chosen.entry(key_of(copy.kind)) {
            Entry::Vacant(free) => {
                free.insert(copy);
            }
            Entry::Occupied(mut taken) => problems.extend(settle(taken.get_mut(), copy)),
        }
    }
    chosen
        .into_iter()
        .map(|(key, copy)| (key, copy.kind))
        .collect()
}

/// Each of the kinds has one version, and that with the highest priority comes first.
fn with_all_versions(kinds: &[&Arc<Kind>]) -> Arc<Kind> {
    let mut whole = Kind::clone(kinds[0]);
    for other in &kinds[1..] {
        let mut version = other.versions[0].clone();
        // A kind has one file, in which the lines of another would mean nothing.
        if other.origin.file != whole.origin.file {
            version.position = whole.origin.position;
            version.field_positions =
                vec![whole.origin.position; version.schema.field_count()].into();
        }
        whole.versions.push(version);
    }
    Arc::new(whole)
}

/// Reports two copies that differ. If they differ only in words, the better described one is chosen.
fn settle<'a>(chosen: &mut Definition<'a>, mut other: Definition<'a>) -> Option<Diagnostic> {
    let are_alike = |view| identity(chosen.kind, view) == identity(other.kind, view);
    // A dump of a cluster has both a recipe and the CRD that was made of it.
    let is_made_of_it =
        other.kind.origin.defined_by.is_recipe() && !chosen.kind.origin.defined_by.is_recipe();
    if Arc::ptr_eq(chosen.kind, other.kind) || is_made_of_it || are_alike(Shared::clone) {
        return None;
    }

    if are_alike(without_descriptions) {
        if Descriptions::of(other.kind) > Descriptions::of(chosen.kind) {
            std::mem::swap(&mut chosen.kind, &mut other.kind);
        }
        let difference = defined("with other descriptions", chosen.kind, other.kind);
        return Some(passed_over(difference, chosen.kind));
    }

    let difference = defined("differently", chosen.kind, other.kind);
    // A template was read without its actions, and so may differ for that reason alone.
    let is_only_a_template = other.kind.origin.from_template && !chosen.kind.origin.from_template;
    if chosen.rank != other.rank || is_only_a_template {
        return Some(passed_over(difference, chosen.kind));
    }
    Some(difference.hint(
        "one of them may be stale; name only the source that you mean, or name it first, \
         or set `excludeFiles` or `channels`",
    ))
}

fn defined(how: &str, first: &Kind, second: &Kind) -> Diagnostic {
    let message = format!(
        "{} ({}) is defined {how} in {} and {}",
        second.name, second.group, first.origin.file, second.origin.file
    );
    Diagnostic::error(message)
        .in_file(Arc::clone(&second.origin.file))
        .at(second.origin.position)
}

fn passed_over(difference: Diagnostic, chosen: &Kind) -> Diagnostic {
    difference.into_warning().hint(format!(
        "using the one in {}; name only the source that you mean, \
         or set `excludeFiles` or `channels`",
        chosen.origin.file
    ))
}

/// Sums up all that a page would show of a kind, with each schema passed through `view` first.
fn identity(kind: &Kind, view: fn(&Shared) -> Shared) -> Fingerprint {
    let names = (
        &kind.plural,
        &kind.singular,
        &kind.short_names,
        &kind.categories,
    );
    let versions: Vec<_> = kind
        .versions
        .iter()
        .map(|version| (identity_beside_schema(version), view(&version.schema)))
        .collect();
    Fingerprint::of(&(names, kind.scope, versions))
}

fn identity_beside_schema(version: &Version) -> Fingerprint {
    let state = (
        version.served,
        version.storage,
        version.deprecated,
        &version.deprecation_warning,
    );
    let subresources = (
        version.status_subresource,
        version.scale_subresource.as_ref().map(ExactJson),
    );
    let columns: Vec<_> = version
        .columns
        .iter()
        .map(|column| {
            (
                &column.name,
                &column.value_type,
                &column.json_path,
                column.priority,
            )
        })
        .collect();
    Fingerprint::of(&(
        &version.name,
        state,
        subresources,
        columns,
        &version.selectable_fields,
        version.keeps_unknown_fields,
    ))
}

fn without_descriptions(schema: &Shared) -> Shared {
    let mut bare = Schema::clone(schema);
    bare.description.clear();
    for inner in bare.inner_schemas_mut() {
        *inner = without_descriptions(inner);
    }
    bare.share()
}

/// How well a kind is described. More descriptions compare as greater, and then longer ones.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Descriptions {
    pub count: usize,
    bytes: usize,
}

impl Descriptions {
    pub fn of(kind: &Kind) -> Self {
        let mut total = Self::default();
        for version in &kind.versions {
            total.add(&version.schema);
        }
        total
    }

    fn add(&mut self, schema: &Schema) {
        if !schema.description.is_empty() {
            self.count += 1;
            self.bytes += schema.description.len();
        }
        for inner in schema
            .properties
            .iter()
            .map(|(_, field)| field)
            .chain(schema.element())
        {
            self.add(inner);
        }
    }
}
