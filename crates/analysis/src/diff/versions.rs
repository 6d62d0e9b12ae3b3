//! Compares two versions: their state, their subresources and columns, and their schemas.

use crdbook_core::model::{Column, DefinedBy, Keyword, Schema, Type, Version};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Docs, Risky};
use super::difference::{self, Difference};
use super::focus::Focus;
use super::witness::{Aim, Hop, Lead};
use super::{compiled_in, descriptions, schemas};

/// Compares a version with the same version in an earlier release.
pub fn compare(
    old: &Version,
    new: &Version,
    defined_by: &DefinedBy,
    focus: Focus<'_>,
) -> Vec<Difference> {
    let mut contents = compare_contents(old, new, defined_by, focus);
    if !old.served {
        // No manifest worked with this version, so none can stop working.
        let cleared = contents
            .into_iter()
            .map(|change| change.cleared(Compatible));
        contents = cleared.collect();
    }

    let mut differences = compare_states(old, new);
    differences.extend(contents);
    differences
}

/// Compares all but the state, which means nothing between two versions of different names.
pub fn compare_contents(
    old: &Version,
    new: &Version,
    defined_by: &DefinedBy,
    focus: Focus<'_>,
) -> Vec<Difference> {
    let mut differences = compare_subresources(old, new);
    differences.extend(difference::of_names(
        "selectable field",
        &old.selectable_fields,
        &new.selectable_fields,
        Class::SelectableFieldRemoved,
        Class::SelectableFieldAdded,
    ));
    differences.extend(compare_columns(&old.columns, &new.columns));
    differences.extend(compare_pruning(old, new));
    differences.extend(compare_schemas(old, new, defined_by, focus));
    if defined_by.is_openapi() {
        return differences
            .into_iter()
            .map(compiled_in::reconsider)
            .collect();
    }
    differences
}

fn compare_states(old: &Version, new: &Version) -> Vec<Difference> {
    let mut differences = Vec::new();

    if old.served != new.served {
        differences.push(if new.served {
            Difference::of_flag(Class::VersionServed, Compatible, "now served", true)
        } else {
            Difference::of_flag(Class::VersionUnserved, Breaking, "no longer served", false)
        });
    }
    if old.deprecated != new.deprecated {
        differences.push(if new.deprecated {
            Difference::of_flag(Class::Deprecated, Docs, "now deprecated", true)
        } else {
            Difference::of_flag(Class::Undeprecated, Docs, "no longer deprecated", false)
        });
    }
    if old.deprecation_warning != new.deprecation_warning {
        differences.push(Difference::of_values(
            Class::DeprecationWarningChanged,
            Docs,
            "deprecation warning",
            old.deprecation_warning.as_ref(),
            new.deprecation_warning.as_ref(),
        ));
    }
    differences
}

fn compare_subresources(old: &Version, new: &Version) -> Vec<Difference> {
    let mut differences = Vec::new();

    if old.status_subresource != new.status_subresource {
        let words = if new.status_subresource {
            "status subresource added"
        } else {
            "status subresource removed"
        };
        differences.push(Difference::of_flag(
            Class::SubresourceChanged,
            Risky,
            words,
            new.status_subresource,
        ));
    }
    if old.scale_subresource != new.scale_subresource {
        let impact = if old.scale_subresource.is_none() {
            Compatible
        } else {
            Risky
        };
        differences.push(Difference::of_values(
            Class::SubresourceChanged,
            impact,
            "scale subresource",
            old.scale_subresource.as_ref(),
            new.scale_subresource.as_ref(),
        ));
    }
    differences.extend(difference::of_names(
        "subresource",
        &old.other_subresources,
        &new.other_subresources,
        Class::SubresourceChanged,
        Class::SubresourceChanged,
    ));
    differences
}

/// Names need not be unique, so each old column is matched at most once.
fn compare_columns(old: &[Column], new: &[Column]) -> Vec<Difference> {
    let mut unmatched: Vec<&Column> = old.iter().collect();
    let mut different = Vec::new();
    for column in new {
        if take_first(&mut unmatched, |earlier| earlier == column).is_none() {
            different.push(column);
        }
    }

    let mut changed_or_added = Vec::new();
    for column in different {
        changed_or_added.push(
            match take_first(&mut unmatched, |earlier| earlier.name == column.name) {
                Some(earlier) => column_changed(earlier, column),
                None => column_came_or_went(None, Some(&column.name)),
            },
        );
    }

    let removed = unmatched
        .iter()
        .map(|column| column_came_or_went(Some(&column.name), None));
    removed.chain(changed_or_added).collect()
}

fn take_first<'a>(
    columns: &mut Vec<&'a Column>,
    is_wanted: impl Fn(&Column) -> bool,
) -> Option<&'a Column> {
    let index = columns.iter().position(|column| is_wanted(column))?;
    Some(columns.remove(index))
}

fn column_changed(old: &Column, new: &Column) -> Difference {
    let words = format!("printer column {} changed", new.name);
    Difference::new(Class::PrinterColumnChanged, Compatible, &words)
        .was(old)
        .now(new)
}

fn column_came_or_went(old_name: Option<&str>, new_name: Option<&str>) -> Difference {
    Difference::of_values(
        Class::PrinterColumnChanged,
        Compatible,
        "printer column",
        old_name,
        new_name,
    )
}

/// The flag for the whole version matters only where the schema does not keep everything anyway.
fn compare_pruning(old: &Version, new: &Version) -> Option<Difference> {
    match (old.keeps_unknown_fields, new.keeps_unknown_fields) {
        (true, false) => {
            let way = way_to_pruning(&new.schema)?;
            let words = "unknown fields are now pruned";
            Some(Difference {
                lead: Some(Lead {
                    way,
                    aim: Aim::FreeKey,
                }),
                ..Difference::of_flag(Class::PruningStarted, Breaking, words, true)
            })
        }
        (false, true) => {
            way_to_pruning(&old.schema)?;
            let words = "unknown fields are no longer pruned";
            Some(Difference::of_flag(
                Class::PruningStopped,
                Compatible,
                words,
                false,
            ))
        }
        _ => None,
    }
}

/// Returns the way to an object that does not keep unknown fields, if there is one.
fn way_to_pruning(schema: &Schema) -> Option<Vec<Hop>> {
    let prunes_own_keys = schema.declared_type == Some(Type::Object)
        && schema.values.is_none()
        && !schema.flag(&Keyword::PreserveUnknownFields);
    if prunes_own_keys {
        return Some(Vec::new());
    }

    let fields = schema.properties.iter();
    let fields = fields
        .filter(|(name, _)| name != "metadata")
        .map(|(name, field)| (Hop::Field(name.clone()), field));
    let elements = schema.element().map(|element| (Hop::Element, element));
    fields
        .chain(elements)
        .find_map(|(hop, inner)| Some([vec![hop], way_to_pruning(inner)?].concat()))
}

fn compare_schemas(
    old: &Version,
    new: &Version,
    defined_by: &DefinedBy,
    focus: Focus<'_>,
) -> Vec<Difference> {
    match (old.has_schema, new.has_schema) {
        (true, true) => schemas::compare_roots(old, new, defined_by, focus),
        (true, false) => {
            let mut differences = vec![Difference::of_flag(
                Class::SchemaRemoved,
                Risky,
                "schema removed",
                false,
            )];
            differences.extend(descriptions::all_lost(&old.schema));
            differences
        }
        (false, true) if new.schema.field_count() > 0 => {
            let added = Difference::of_flag(Class::SchemaAdded, Breaking, "schema added", true);
            vec![
                added
                    .suspecting(Aim::FreeKey)
                    .after(Hop::Field("spec".to_owned())),
            ]
        }
        (false, _) => Vec::new(),
    }
}
