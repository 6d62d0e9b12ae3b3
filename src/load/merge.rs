//! Merges the definitions of many files into one catalog, in which each kind counts once.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::incomplete;
use crate::crd::Reading;
use crate::diagnostic::Diagnostic;
use crate::fingerprint::{ExactJson, Fingerprint};
use crate::model::{Catalog, Kind, Schema, Shared, Version};

pub struct Merged {
    pub catalog: Catalog,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub fn merge(readings: &[&Reading]) -> Merged {
    let mut warnings = Vec::new();
    let kinds = one_copy_of_each(readings, &mut warnings);
    warnings.extend(unrendered_templates(&kinds));
    let catalog = Catalog::new(kinds);

    let mut errors: Vec<Diagnostic> = readings
        .iter()
        .flat_map(|reading| reading.errors.clone())
        .collect();
    for problem in incomplete::problems(readings, &catalog) {
        if problem.is_error() {
            errors.push(problem);
        } else {
            warnings.push(problem);
        }
    }
    Merged {
        catalog,
        errors,
        warnings,
    }
}

/// The first copy counts, and a rendered one comes before a template.
fn one_copy_of_each(readings: &[&Reading], warnings: &mut Vec<Diagnostic>) -> Vec<Arc<Kind>> {
    let mut copies: Vec<&Arc<Kind>> = readings.iter().flat_map(|reading| &reading.kinds).collect();
    copies.sort_by_key(|kind| kind.origin.from_template);

    let mut chosen = BTreeMap::new();
    for copy in copies {
        match chosen.entry(copy.key()) {
            Entry::Vacant(free) => {
                free.insert(copy);
            }
            Entry::Occupied(mut taken) => warnings.extend(settle(taken.get_mut(), copy)),
        }
    }
    chosen.into_values().cloned().collect()
}

/// Warns if two copies differ. If they differ only in words, the better described one is chosen.
fn settle<'a>(chosen: &mut &'a Arc<Kind>, mut other: &'a Arc<Kind>) -> Option<Diagnostic> {
    if Arc::ptr_eq(chosen, other)
        || identity(chosen, Shared::clone) == identity(other, Shared::clone)
    {
        return None;
    }

    let only_words_differ =
        identity(chosen, without_descriptions) == identity(other, without_descriptions);
    if only_words_differ && Descriptions::of(other) > Descriptions::of(chosen) {
        std::mem::swap(chosen, &mut other);
    }

    let how = if only_words_differ {
        "with other descriptions"
    } else {
        "differently"
    };
    let chosen_file = &chosen.origin.file;
    let other_file = &other.origin.file;
    let message = format!(
        "{} ({}) is defined {how} in {chosen_file} and {other_file}",
        other.name, other.group
    );
    let hint = format!(
        "using the one in {chosen_file}; name only the source that you mean, \
         or set `excludeFiles` or `channels`"
    );
    Some(
        Diagnostic::warning(message)
            .in_file(Arc::clone(other_file))
            .at(other.origin.position)
            .hint(hint),
    )
}

fn unrendered_templates(kinds: &[Arc<Kind>]) -> Vec<Diagnostic> {
    let origins = kinds.iter().map(|kind| &kind.origin);
    let files: BTreeSet<&Arc<str>> = origins
        .filter(|origin| origin.from_template)
        .map(|origin| &origin.file)
        .collect();

    let warning =
        Diagnostic::warning("this file is a Helm template, and was read without rendering it")
            .hint("point crdbook at the chart, the folder with Chart.yaml, to have Helm render it");
    files
        .into_iter()
        .map(|file| warning.clone().in_file(Arc::clone(file)))
        .collect()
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
