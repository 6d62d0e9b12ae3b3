//! Changes to CEL rules and junctors, where crdbook can seldom tell whether a rewrite is stricter.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Impact::{Breaking, Compatible, Docs, Risky};
use super::Log;
use crate::model::{CelRule, STANDARD_FIELDS, Schema, Shared};
use crate::prose::Inline;
use crate::text::{single_spaced, visible_line};
use crate::validate::{self, Budget, cel};

/// Past this many rules that came and went in one place, no likeness is sought among them.
const MOST_REWRITES: usize = 100;

pub fn rules(old: &Schema, new: &Schema, log: &mut Log<'_>) {
    let (before, after) = (distinct(&old.rules), distinct(&new.rules));
    for (before, after) in before
        .iter()
        .filter_map(|(text, rule)| Some((*rule, *after.get(text)?)))
    {
        let worded = |rule: &CelRule| {
            rule.options
                .iter()
                .map(|(key, value)| {
                    (
                        key.clone(),
                        value.as_str().map_or(value.to_string(), single_spaced),
                    )
                })
                .collect::<Vec<_>>()
        };
        if before.options.get("optionalOldSelf") != after.options.get("optionalOldSelf") {
            log.value("rule-changed", Risky, "rule", Some(before), Some(after));
        } else if worded(before) != worded(after) {
            log.value(
                "rule-message-changed",
                Docs,
                "rule message",
                Some(&before.options),
                Some(&after.options),
            );
        }
    }
    let (mut removed, mut added) = (only_in(&before, &after), only_in(&after, &before));
    if removed.len() + added.len() <= MOST_REWRITES {
        let mut rewritten = take_pairs(&mut removed, &mut added, |a, b| {
            a.message().is_some() && a.message() == b.message()
        });
        // Two rules with different messages say different things, unless they look much alike.
        let is_only_pair = matches!((&removed[..], &added[..]), ([a], [b]) if a.message().is_none() || b.message().is_none());
        rewritten.extend(take_pairs(&mut removed, &mut added, |a, b| {
            is_only_pair || strsim::sorensen_dice(&a.rule, &b.rule) > 0.7
        }));
        for (before, after) in rewritten {
            log.value(
                "rule-changed",
                Risky,
                "rule",
                Some(&before.rule),
                Some(&after.rule),
            );
        }
    }
    for rule in added {
        log.value(
            "rule-added",
            if concerns_only_new_fields(rule, old, new) {
                Compatible
            } else {
                Breaking
            },
            "rule",
            None,
            Some(&rule.rule),
        );
        // The message says what the rule is for, which the expression seldom does.
        if let (Some(change), Some(message)) = (log.changes.last_mut(), rule.message()) {
            let at = change.message.len() - 1;
            change.message.insert(
                at,
                Inline::Text(format!("“{}” ", visible_line(&single_spaced(message)))),
            );
        }
    }
    removed
        .into_iter()
        .for_each(|rule| log.value("rule-removed", Compatible, "rule", Some(&rule.rule), None));
}

/// Whether the rule reads nothing that an old manifest could have set, and holds for one that sets none of it.
fn concerns_only_new_fields(rule: &CelRule, old: &Schema, new: &Schema) -> bool {
    let Some(program) = cel::compile(rule).filter(|program| {
        !program.mentions.old_self && !program.mentions.whole_self && !old.takes_any_key()
    }) else {
        return false;
    };
    let is_new = |name: &String| {
        old.property(name).is_none()
            && new.property(name).is_some()
            && !STANDARD_FIELDS.contains(&name.as_str())
    };
    let fields = &program.mentions.fields;
    if fields.is_empty() || !fields.iter().all(|field| is_new(&field.path[0])) {
        return false;
    }
    let Some(untouched) = validate::with_defaults(new, &serde_json::json!({})) else {
        return false;
    };
    let with_only_this_rule = Schema {
        rules: vec![rule.clone()],
        ..new.clone()
    };
    cel::judge(
        &with_only_this_rule,
        &untouched,
        &Budget::for_value(&untouched),
    )[0]
    .1 == cel::Verdict::Holds
}

fn distinct(rules: &[CelRule]) -> BTreeMap<String, &CelRule> {
    rules
        .iter()
        .map(|rule| (rule.without_layout(), rule))
        .collect()
}

fn only_in<'a>(
    these: &BTreeMap<String, &'a CelRule>,
    those: &BTreeMap<String, &CelRule>,
) -> Vec<&'a CelRule> {
    these
        .iter()
        .filter(|(text, _)| !those.contains_key(*text))
        .map(|(_, rule)| *rule)
        .collect()
}

fn take_pairs<'a>(
    old: &mut Vec<&'a CelRule>,
    new: &mut Vec<&'a CelRule>,
    belong: impl Fn(&CelRule, &CelRule) -> bool,
) -> Vec<(&'a CelRule, &'a CelRule)> {
    let mut pairs = Vec::new();
    old.retain(|before| {
        let partner = new.iter().position(|after| belong(before, after));
        pairs.extend(partner.map(|index| (*before, new.remove(index))));
        partner.is_none()
    });
    pairs
}

pub fn junctors(old: &Schema, new: &Schema, log: &mut Log<'_>) {
    for ((name, before), (_, after)) in old.junctors().into_iter().zip(new.junctors()) {
        let lost_some = before.iter().any(|branch| !after.contains(branch));
        let gained_some = after.iter().any(|branch| !before.contains(branch));
        let impact = match (name, lost_some, gained_some) {
            (_, false, false) => continue,
            _ if before.is_empty() => Breaking,
            _ if after.is_empty() => Compatible,
            ("allOf", false, true) | ("anyOf" | "oneOf", true, false) => Breaking,
            ("allOf", true, false) | ("anyOf", false, true) => Compatible,
            _ => Risky,
        };
        let written = |branches: &[Shared]| {
            (!branches.is_empty()).then(|| {
                branches
                    .iter()
                    .map(|branch| branch.to_json())
                    .collect::<Value>()
            })
        };
        log.value(
            "junctor-changed",
            impact,
            name,
            written(before),
            written(after),
        );
    }
}
