//! Changes to a kind's names and versions, and to what a version has beside its schema.

use super::Impact::{Breaking, Compatible, Docs, Risky};
use super::{Impact, Log, schemas};
use crate::model::{Column, Keyword, Kind, Schema, Version};

pub fn compare<'a>(old: &'a Kind, new: &'a Kind, log: &mut Log<'a>) {
    let storage = |kind: &'a Kind| {
        kind.versions
            .iter()
            .find(|version| version.storage)
            .map(|version| version.name.as_str())
    };
    for (change, impact, subject, before, after) in [
        (
            "scope-changed",
            Breaking,
            "scope",
            Some(old.scope.name()),
            Some(new.scope.name()),
        ),
        (
            "plural-changed",
            Breaking,
            "plural",
            Some(&old.plural),
            Some(&new.plural),
        ),
        (
            "singular-changed",
            Risky,
            "singular",
            Some(&old.singular),
            Some(&new.singular),
        ),
        (
            "storage-version-changed",
            Risky,
            "storage version",
            storage(old),
            storage(new),
        ),
    ] {
        if before != after {
            log.value(change, impact, subject, before, after);
        }
    }
    members(
        log,
        "short name",
        ["short-name-removed", "short-name-added"],
        &old.short_names,
        &new.short_names,
    );
    members(
        log,
        "category",
        ["category-removed", "category-added"],
        &old.categories,
        &new.categories,
    );
    for version in &new.versions {
        log.version = &version.name;
        match old.version(&version.name) {
            Some(before) => versions(before, version, log),
            None => log.add(
                "version-added",
                Compatible,
                "version added",
                None,
                Some(&version.name),
            ),
        }
    }
    for version in old
        .versions
        .iter()
        .filter(|version| new.version(&version.name).is_none())
    {
        log.version = &version.name;
        // Objects may still be stored in a version that is not served.
        let (impact, wording) = if version.served {
            (Breaking, "version removed")
        } else {
            (Risky, "unserved version removed")
        };
        log.add(
            "version-removed",
            impact,
            wording,
            Some(&version.name),
            None,
        );
    }
}

/// Scripts may use what is removed, but no manifest does.
fn members(
    log: &mut Log<'_>,
    subject: &str,
    [removed, added]: [&'static str; 2],
    old: &[String],
    new: &[String],
) {
    old.iter()
        .filter(|name| !new.contains(name))
        .for_each(|name| log.value(removed, Risky, subject, Some(name), None));
    new.iter()
        .filter(|name| !old.contains(name))
        .for_each(|name| log.value(added, Compatible, subject, None, Some(name)));
}

fn versions(old: &Version, new: &Version, log: &mut Log<'_>) {
    let mut flag = |before: bool, after: bool, on: (&'static str, Impact, &str), off| {
        let (change, impact, wording) = if after { on } else { off };
        if before != after {
            log.add(change, impact, wording, Some(before), Some(after));
        }
    };
    flag(
        old.served,
        new.served,
        ("version-served", Compatible, "now served"),
        ("version-unserved", Breaking, "no longer served"),
    );
    flag(
        old.deprecated,
        new.deprecated,
        ("deprecated", Docs, "now deprecated"),
        ("undeprecated", Docs, "no longer deprecated"),
    );
    if old.deprecation_warning != new.deprecation_warning {
        log.value(
            "deprecation-warning-changed",
            Docs,
            "deprecation warning",
            old.deprecation_warning.as_ref(),
            new.deprecation_warning.as_ref(),
        );
    }
    let first = log.changes.len();
    compare_contents(old, new, log);
    if !old.served {
        // No manifest worked with this version, so none can stop working.
        log.changes[first..]
            .iter_mut()
            .for_each(|change| change.impact = change.impact.max(Compatible));
    }
}

pub fn compare_contents(old: &Version, new: &Version, log: &mut Log<'_>) {
    if old.status_subresource != new.status_subresource {
        let wording = if new.status_subresource {
            "status subresource added"
        } else {
            "status subresource removed"
        };
        log.add(
            "subresource-changed",
            Risky,
            wording,
            Some(old.status_subresource),
            Some(new.status_subresource),
        );
    }
    if old.scale_subresource != new.scale_subresource {
        let impact = if old.scale_subresource.is_none() {
            Compatible
        } else {
            Risky
        };
        log.value(
            "subresource-changed",
            impact,
            "scale subresource",
            old.scale_subresource.as_ref(),
            new.scale_subresource.as_ref(),
        );
    }
    members(
        log,
        "selectable field",
        ["selectable-field-removed", "selectable-field-added"],
        &old.selectable_fields,
        &new.selectable_fields,
    );
    columns(old, new, log);

    let keeps_all =
        |version: &Version| version.keeps_unknown_fields || preserves_everywhere(&version.schema);
    if old.keeps_unknown_fields && !keeps_all(new) {
        log.add(
            "pruning-started",
            Breaking,
            "unknown fields are now pruned",
            Some(false),
            Some(true),
        );
    } else if new.keeps_unknown_fields && !keeps_all(old) {
        log.add(
            "pruning-stopped",
            Compatible,
            "unknown fields are no longer pruned",
            Some(true),
            Some(false),
        );
    }
    match (old.has_schema, new.has_schema) {
        (false, true) if new.schema.field_count() > 0 => log.add(
            "schema-added",
            Breaking,
            "schema added",
            Some(false),
            Some(true),
        ),
        (true, false) => {
            log.add(
                "schema-removed",
                Risky,
                "schema removed",
                Some(true),
                Some(false),
            );
            schemas::lose_descriptions(&old.schema, log);
        }
        (true, true) => schemas::compare_roots(old, new, log),
        _ => {}
    }
}

fn preserves_everywhere(schema: &Schema) -> bool {
    let is_pruned = schema.declared_type == Some(crate::model::Type::Object)
        && schema.values.is_none()
        && !schema.flag(&Keyword::PreserveUnknownFields);
    !is_pruned
        && schema
            .properties
            .iter()
            .filter(|(name, _)| name != "metadata")
            .map(|(_, field)| field)
            .chain(schema.element())
            .all(|inner| preserves_everywhere(inner))
}

/// Names need not be unique, so each old column is matched at most once.
fn columns(old: &Version, new: &Version, log: &mut Log<'_>) {
    let mut unmatched: Vec<&Column> = old.columns.iter().collect();
    let mut different = Vec::new();
    for column in &new.columns {
        if take_first(&mut unmatched, |earlier| earlier == column).is_none() {
            different.push(column);
        }
    }
    let mut pairs = Vec::new();
    for column in different {
        pairs.push((
            take_first(&mut unmatched, |earlier| earlier.name == column.name),
            column,
        ));
    }

    for removed in unmatched {
        log.value(
            "printer-column-changed",
            Compatible,
            "printer column",
            Some(&removed.name),
            None,
        );
    }
    for (earlier, column) in pairs {
        if earlier.is_some() {
            let wording = format!(
                "printer column {} changed",
                column.name.replace(['{', '}'], "")
            );
            log.add(
                "printer-column-changed",
                Compatible,
                &wording,
                earlier,
                Some(column),
            );
        } else {
            log.value(
                "printer-column-changed",
                Compatible,
                "printer column",
                None,
                Some(&column.name),
            );
        }
    }
}

fn take_first<'a>(
    columns: &mut Vec<&'a Column>,
    is_wanted: impl Fn(&Column) -> bool,
) -> Option<&'a Column> {
    let index = columns.iter().position(|column| is_wanted(column))?;
    Some(columns.remove(index))
}
