//! The definitions of many files into one catalog, in which each counts once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::incomplete;
use crate::crd::Reading;
use crate::diagnostic::Diagnostic;
use crate::memo::{ExactJson, Fingerprint};
use crate::model::{Catalog, Kind, Schema, Shared};

pub struct Merged {
    pub catalog: Catalog,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub fn merge(readings: &[&Reading]) -> Merged {
    let mut all: Vec<&Arc<Kind>> = readings.iter().flat_map(|reading| &reading.kinds).collect();
    all.sort_by_key(|kind| kind.origin.from_template);
    let (mut chosen, mut warnings) = (BTreeMap::<_, &Arc<Kind>>::new(), Vec::new());
    for kind in all {
        let first = chosen.entry(kind.key()).or_insert(kind);
        if Arc::ptr_eq(first, kind)
            || identity(first, Shared::clone) == identity(kind, Shared::clone)
        {
            continue;
        }
        let only_words_differ = identity(first, undescribed) == identity(kind, undescribed);
        let other = if only_words_differ && described_fields(kind) > described_fields(first) {
            std::mem::replace(first, kind)
        } else {
            kind
        };
        let difference = if only_words_differ {
            "with other descriptions"
        } else {
            "differently"
        };
        let message = format!(
            "{} ({}) is defined {difference} in {} and {}",
            kind.name, kind.group, first.origin.file, other.origin.file
        );
        let hint = format!(
            "using the one in {}; name only the source that you mean, or set `excludeFiles`",
            first.origin.file
        );
        warnings.push(
            Diagnostic::warning(message)
                .in_file(other.origin.file.clone())
                .at(other.origin.position)
                .hint(hint),
        );
    }
    let templates: BTreeSet<_> = chosen
        .values()
        .filter(|kind| kind.origin.from_template)
        .map(|kind| &kind.origin.file)
        .collect();
    warnings.extend(templates.into_iter().map(|file| {
        Diagnostic::warning("this file is a Helm template, and was read without rendering it")
            .in_file(file.clone())
            .hint("point crdbook at the chart, the folder with Chart.yaml, to have Helm render it")
    }));

    let mut errors: Vec<_> = readings
        .iter()
        .flat_map(|reading| reading.errors.clone())
        .collect();
    let catalog = Catalog::new(chosen.into_values().cloned().collect());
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

/// Everything that a page would show, with each schema seen through `view`.
fn identity(kind: &Kind, view: fn(&Shared) -> Shared) -> Fingerprint {
    let versions = kind.versions.iter().map(|version| {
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
        let state = (
            &version.name,
            version.served,
            version.storage,
            version.deprecated,
            &version.deprecation_warning,
        );
        (
            state,
            (version.status_subresource, version.keeps_unknown_fields),
            version.scale_subresource.as_ref().map(ExactJson),
            &version.selectable_fields,
            columns,
            view(&version.schema),
        )
    });
    Fingerprint::of(&(
        &kind.plural,
        &kind.singular,
        &kind.short_names,
        &kind.categories,
        kind.scope,
        versions.collect::<Vec<_>>(),
    ))
}

fn undescribed(schema: &Shared) -> Shared {
    let properties = schema
        .properties
        .iter()
        .map(|(name, field)| (name.clone(), undescribed(field)))
        .collect();
    let (items, values) = (
        schema.items.as_ref().map(undescribed),
        schema.values.as_ref().map(undescribed),
    );
    Schema {
        description: String::new(),
        properties,
        items,
        values,
        ..Schema::clone(schema)
    }
    .share()
}

/// How many schemas have a description, and then how long those are.
pub fn described_fields(kind: &Kind) -> (usize, usize) {
    fn add(sum: (usize, usize), schema: &Shared) -> (usize, usize) {
        let own = (
            sum.0 + usize::from(!schema.description.is_empty()),
            sum.1 + schema.description.len(),
        );
        schema
            .properties
            .iter()
            .map(|(_, field)| field)
            .chain(schema.element())
            .fold(own, add)
    }
    kind.versions
        .iter()
        .map(|version| &version.schema)
        .fold((0, 0), add)
}
