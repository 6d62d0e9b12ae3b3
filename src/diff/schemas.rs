//! Changes to the structure of a schema: types, fields and descriptions.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Impact::{Breaking, Compatible, Docs, Risky};
use super::{Change, DESCRIPTION_LOST, Log, conditions, keywords};
use crate::model::{Keyword, STANDARD_FIELDS, Schema, Shared, Type, Version};
use crate::prose;
use crate::text::single_spaced;
use crate::validate::{self, Budget};

pub fn compare_roots(old: &Version, new: &Version, log: &mut Log<'_>) {
    let first = log.changes.len();
    compare(&old.schema, &new.schema, "", log);
    if old.keeps_unknown_fields {
        // Where nothing was pruned, a mark that keeps it so changes nothing.
        let found = log.changes.split_off(first);
        log.changes.extend(
            found
                .into_iter()
                .filter(|change| change.change != "unknown-fields-kept"),
        );
    }
}

fn compare(old: &Shared, new: &Shared, name: &str, log: &mut Log<'_>) {
    if old == new {
        return;
    }
    description(old, new, name, log);
    let is_comparable = types(old, new, log);
    let first = log.changes.len();
    keywords::compare(old, new, log);
    conditions::rules(old, new, log);
    conditions::junctors(old, new, log);
    // With an enum, every value that worked is known, and can be tried.
    let (allowed, is_about_creation) = (
        old.list(&Keyword::Enum),
        new.rules.iter().all(|rule| !rule.rule.contains("oldSelf")),
    );
    if !allowed.is_empty() && is_about_creation && accepts_all(new, allowed) {
        let is_about_values = |change: &&mut Change| {
            change.impact == Breaking
                && !matches!(change.change, "nullable-changed" | "unknown-fields-pruned")
        };
        log.changes[first..]
            .iter_mut()
            .filter(is_about_values)
            .for_each(|change| change.impact = Compatible);
    }
    if is_comparable {
        fields(old, new, log);
        element(
            "item",
            old.items.as_ref(),
            new.items.as_ref(),
            (true, true),
            log,
        );
        element(
            "value",
            old.values.as_ref(),
            new.values.as_ref(),
            (old.takes_any_key(), new.takes_any_key()),
            log,
        );
    }
}

fn accepts_all(schema: &Schema, values: &[Value]) -> bool {
    let budget = Budget::for_value(&values.into());
    values
        .iter()
        .all(|value| validate::value(schema, value, &budget).is_empty())
}

/// For a schema that is gone, while its objects live on.
pub fn lose_descriptions(old: &Schema, log: &mut Log<'_>) {
    if prose::has_words(&old.description) {
        log.add(
            DESCRIPTION_LOST,
            Docs,
            "description lost",
            Some(&old.description),
            None,
        );
    }
    old.fields()
        .iter()
        .for_each(|(name, field)| log.in_field(name, |log| lose_descriptions(field, log)));
}

fn description(old: &Schema, new: &Schema, name: &str, log: &mut Log<'_>) {
    let (before, after) = (old.description.as_str(), new.description.as_str());
    if before == after || single_spaced(before) == single_spaced(after) {
        return;
    }
    let is_reported = log
        .changes
        .iter()
        .rev()
        .take_while(|change| change.path == log.path && change.version == log.version)
        .any(|change| change.change == DESCRIPTION_LOST);
    let (change, wording) = match (prose::has_words(before), prose::has_words(after)) {
        (true, false)
            if is_reported && !log.scope.is_empty()
                || log.kept_words.iter().any(|kept| kept == before) =>
        {
            return;
        }
        (true, false) => (DESCRIPTION_LOST, "description lost"),
        _ if prose::declares_deprecation(name, after)
            && !prose::declares_deprecation(name, before) =>
        {
            ("deprecated", "now deprecated")
        }
        (false, true) => ("description-added", "description added"),
        _ => ("description-changed", "description reworded"),
    };
    log.add(
        change,
        Docs,
        wording,
        Some(before).filter(|text| !text.is_empty()),
        Some(after).filter(|text| !text.is_empty()),
    );
}

/// Returns whether it still makes sense to compare what is inside.
fn types(old: &Schema, new: &Schema, log: &mut Log<'_>) -> bool {
    const EITHER: &str = "integer or string";
    let name = |schema: &Schema| {
        if schema.flag(&Keyword::IntOrString) {
            EITHER
        } else {
            schema.effective_type().map_or("any", Type::name)
        }
    };
    let (before, after) = (name(old), name(new));
    if before == after || log.path.is_root() {
        return true;
    }
    let is_wider = matches!(
        (before, after),
        ("integer", "number") | ("integer" | "string", EITHER)
    ) || after == "any" && new.takes_any_key();
    log.value(
        "type-changed",
        if is_wider { Compatible } else { Breaking },
        "type",
        Some(before),
        Some(after),
    );
    false
}

fn fields(old: &Schema, new: &Schema, log: &mut Log<'_>) {
    let declared = old
        .properties
        .iter()
        .chain(&new.properties)
        .map(|(name, _)| name);
    let names: BTreeSet<&String> = declared.chain(&old.required).chain(&new.required).collect();
    let is_root = log.path.is_root();
    for name in names {
        let (before, after) = (old.property(name), new.property(name));
        let (was_required, is_required) = (old.requires(name), new.requires(name));
        if before == after && was_required == is_required {
            continue;
        }
        let is_standard = is_root && STANDARD_FIELDS.contains(&name.as_str());
        let must_be_written = is_required
            && !is_standard
            && after.is_none_or(|field| field.get(&Keyword::Default).is_none());
        let type_name = |field: &Shared| field.effective_type().map_or("any", Type::name);
        log.in_field(name, |log| {
            match (before, after) {
                (Some(before), Some(after)) => {
                    let levels = std::iter::successors(Some(after), |schema| schema.element());
                    log.kept_words = levels.map(|schema| schema.description.clone()).collect();
                    compare(before, after, name, log);
                }
                // These exist whether or not they are declared, so only their constraints can change.
                (Some(only), None) | (None, Some(only)) if is_standard => {
                    let bare = Schema {
                        declared_type: only.declared_type,
                        description: only.description.clone(),
                        ..Schema::default()
                    }
                    .share();
                    compare(before.unwrap_or(&bare), after.unwrap_or(&bare), name, log);
                }
                (Some(before), None) => {
                    return log.add(
                        "field-removed",
                        Breaking,
                        "field removed",
                        Some(type_name(before)),
                        None,
                    );
                }
                (None, Some(after)) => {
                    let (impact, wording) = match () {
                        () if must_be_written => (Breaking, "required field added"),
                        () if old.takes_any_key() => {
                            (Risky, "field added where any value was allowed")
                        }
                        () => (Compatible, "field added"),
                    };
                    return log.add("field-added", impact, wording, None, Some(type_name(after)));
                }
                (None, None) => {}
            }
            match (was_required, is_required) {
                (false, true) if must_be_written => log.add(
                    "required-added",
                    Breaking,
                    "now required",
                    Some(false),
                    Some(true),
                ),
                (false, true) => log.add(
                    "required-added",
                    Compatible,
                    "now required, but filled in when absent",
                    Some(false),
                    Some(true),
                ),
                (true, true)
                    if must_be_written
                        && before.is_some_and(|field| field.get(&Keyword::Default).is_some()) =>
                {
                    log.add(
                        "required-added",
                        Breaking,
                        "required, and no longer filled in when absent",
                        Some(false),
                        Some(true),
                    );
                }
                (true, false) => log.add(
                    "required-removed",
                    Compatible,
                    "no longer required",
                    Some(true),
                    Some(false),
                ),
                _ => {}
            }
        });
    }
}

/// `is_open` says, before and after, whether anything is allowed where there is no schema.
fn element(
    noun: &str,
    old: Option<&Shared>,
    new: Option<&Shared>,
    is_open: (bool, bool),
    log: &mut Log<'_>,
) {
    let outer = log.scope.len();
    match (old, new) {
        (Some(old), Some(new)) => {
            log.scope += &format!("each {noun}: ");
            compare(old, new, "", log);
            log.scope.truncate(outer);
        }
        (Some(old), None) => {
            log.add(
                "element-schema-removed",
                if is_open.1 { Compatible } else { Breaking },
                &format!("schema of its {noun}s removed"),
                Some(old.to_json()),
                None,
            );
        }
        (None, Some(new)) => {
            log.add(
                "element-schema-added",
                if is_open.0 { Breaking } else { Compatible },
                &format!("schema of its {noun}s added"),
                None,
                Some(new.to_json()),
            );
        }
        (None, None) => {}
    }
}
