//! Changes to keywords that hold a plain value.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde_json::Value;

use super::Impact::{Breaking, Compatible, Docs, Risky};
use super::{Impact, Log};
use crate::model::{Keyword, Schema};
use crate::validate::{self, formats};

pub fn compare(old: &Schema, new: &Schema, log: &mut Log<'_>) {
    let keywords: BTreeSet<&Keyword> = old
        .keywords
        .iter()
        .chain(&new.keywords)
        .map(|(keyword, _)| keyword)
        .collect();
    for keyword in keywords
        .into_iter()
        .filter(|keyword| old.get(keyword) != new.get(keyword))
    {
        match keyword {
            Keyword::Enum => allowed_values(old.list(keyword), new.list(keyword), log),
            // Reported as a change of type.
            Keyword::IntOrString => {}
            _ => {
                let (change, impact) = classify(keyword, old, new);
                log.value(
                    change,
                    impact,
                    &keyword.name().replace(['{', '}'], ""),
                    old.get(keyword),
                    new.get(keyword),
                );
            }
        }
    }
}

fn classify(keyword: &Keyword, old: &Schema, new: &Schema) -> (&'static str, Impact) {
    let (before, after) = (old.get(keyword), new.get(keyword));
    let by_presence = |added, removed, changed| match (before, after) {
        (None, _) => added,
        (_, None) => removed,
        _ => changed,
    };
    let bound = |is_tighter| {
        if is_tighter {
            ("bound-tightened", Breaking)
        } else {
            ("bound-loosened", Compatible)
        }
    };
    let order = |keyword: &Keyword| {
        Some(validate::compare(
            new.get(keyword)?.as_number()?,
            old.get(keyword)?.as_number()?,
        ))
    };
    let moves = |keyword: &Keyword, direction| {
        new.get(keyword).is_some() && order(keyword).is_none_or(|order| order == direction)
    };
    let is_only = |value: &str| {
        [before, after]
            .into_iter()
            .flatten()
            .all(|stated| stated == value)
    };
    match keyword {
        Keyword::Default => (
            by_presence("default-added", "default-removed", "default-changed"),
            Risky,
        ),
        Keyword::Pattern => {
            let change = by_presence("pattern-added", "pattern-removed", "pattern-changed");
            (
                change,
                if before.is_none() {
                    Breaking
                } else if after.is_none() {
                    Compatible
                } else {
                    Risky
                },
            )
        }
        Keyword::Format => (
            "format-changed",
            format_impact(old.text(keyword), new.text(keyword)),
        ),
        Keyword::MinLength | Keyword::MinItems | Keyword::MinProperties => {
            bound(new.count(keyword).unwrap_or(0) > old.count(keyword).unwrap_or(0))
        }
        Keyword::Minimum => bound(moves(keyword, Ordering::Greater)),
        Keyword::Maximum | Keyword::MaxLength | Keyword::MaxItems | Keyword::MaxProperties => {
            bound(moves(keyword, Ordering::Less))
        }
        Keyword::ExclusiveMinimum => {
            bound(after.is_some() && order(&Keyword::Minimum) != Some(Ordering::Less))
        }
        Keyword::ExclusiveMaximum => {
            bound(after.is_some() && order(&Keyword::Maximum) != Some(Ordering::Greater))
        }
        Keyword::MultipleOf => match (
            before.and_then(Value::as_number),
            after.and_then(Value::as_number),
        ) {
            (Some(before), Some(after)) => bound(!validate::is_multiple(before, after)),
            (_, after) => bound(after.is_some()),
        },
        Keyword::UniqueItems => bound(after.is_some()),
        Keyword::Nullable => (
            "nullable-changed",
            if after.is_some() {
                Compatible
            } else {
                Breaking
            },
        ),
        // Stating the default changes nothing for a manifest.
        Keyword::ListType => (
            "list-type-changed",
            if is_only("atomic") { Compatible } else { Risky },
        ),
        Keyword::MapType => (
            "map-type-changed",
            if is_only("granular") {
                Compatible
            } else {
                Risky
            },
        ),
        Keyword::ListMapKeys => ("list-keys-changed", Risky),
        Keyword::PreserveUnknownFields | Keyword::AdditionalProperties => {
            match (old.takes_any_key(), new.takes_any_key()) {
                (true, false) => ("unknown-fields-pruned", Breaking),
                (false, true) => ("unknown-fields-kept", Compatible),
                _ => ("keyword-changed", Risky),
            }
        }
        Keyword::EmbeddedResource => (
            "embedded-resource-changed",
            if after.is_some() { Breaking } else { Risky },
        ),
        Keyword::Title | Keyword::Example | Keyword::ExternalDocs => ("annotation-changed", Docs),
        Keyword::Enum | Keyword::IntOrString | Keyword::Other(_) => ("keyword-changed", Risky),
    }
}

fn format_impact(old: Option<&str>, new: Option<&str>) -> Impact {
    // No checked format accepts this text.
    let is_checked =
        |format: &str| format == "int32" || formats::fits(format, "\0 ?") != Some(true);
    match (old.is_some_and(is_checked), new.is_some_and(is_checked)) {
        (_, false) => Compatible,
        (false, true) => Breaking,
        (true, true) => Risky,
    }
}

fn allowed_values(old: &[Value], new: &[Value], log: &mut Log<'_>) {
    if old.is_empty() {
        return log.value("enum-introduced", Breaking, "enum", None, Some(new));
    }
    if new.is_empty() {
        return log.value("enum-dropped", Compatible, "enum", Some(old), None);
    }
    let only_in = |these: &[Value], those: &[Value]| {
        let those: foldhash::HashSet<_> = those.iter().collect();
        let mut values: Vec<_> = these
            .iter()
            .filter(|value| !those.contains(value))
            .cloned()
            .collect();
        if values.len() > 1 {
            Some(Value::Array(values))
        } else {
            values.pop()
        }
    };
    if let Some(removed) = only_in(old, new) {
        log.add(
            "enum-value-removed",
            Breaking,
            "no longer allows {old}",
            Some(removed),
            None,
        );
    }
    if let Some(added) = only_in(new, old) {
        log.add(
            "enum-value-added",
            Compatible,
            "now also allows {new}",
            None,
            Some(added),
        );
    }
}
