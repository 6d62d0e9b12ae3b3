//! Finds the CEL rules that came, went or were rewritten.

use std::collections::BTreeMap;

use crdbook_core::model::{CelRule, Schema};
use crdbook_core::util::text::{one_line, single_spaced};
use serde_json::{Value, json};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Docs, Risky};
use super::difference::Difference;
use super::witness::Aim;

/// If more rules than this came and went in one place, no likeness is sought among them.
const MOST_REWRITES: usize = 100;
/// Two rules that are more alike than this, on a scale to 1, count as one that was rewritten.
const LEAST_LIKENESS: f64 = 0.7;

pub fn compare(old: &Schema, new: &Schema) -> Vec<Difference> {
    let before = by_expression(&old.rules);
    let after = by_expression(&new.rules);

    let mut differences = Vec::new();
    for (expression, old_rule) in &before {
        if let Some(new_rule) = after.get(expression) {
            differences.extend(compare_options(old_rule, new_rule));
        }
    }

    let mut unmatched = Unmatched {
        removed: only_in(&before, &after),
        added: only_in(&after, &before),
    };
    differences.extend(unmatched.take_rewrites());
    differences.extend(unmatched.added.into_iter().map(rule_added));
    differences.extend(unmatched.removed.into_iter().map(rule_removed));
    differences
}

fn by_expression(rules: &[CelRule]) -> BTreeMap<String, &CelRule> {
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
        .filter(|(expression, _)| !those.contains_key(*expression))
        .map(|(_, rule)| *rule)
        .collect()
}

/// Compares two rules that have the same expression.
fn compare_options(old: &CelRule, new: &CelRule) -> Option<Difference> {
    if old.options.get("optionalOldSelf") != new.options.get("optionalOldSelf") {
        let difference =
            Difference::of_values(Class::RuleChanged, Risky, "rule", Some(old), Some(new));
        return Some(difference.suspecting(Aim::Breach(new.clone())));
    }
    if options_without_layout(old) != options_without_layout(new) {
        return Some(Difference::of_values(
            Class::RuleMessageChanged,
            Docs,
            "rule message",
            Some(&old.options),
            Some(&new.options),
        ));
    }
    None
}

fn options_without_layout(rule: &CelRule) -> Value {
    let mut options = rule.options.clone();
    for value in options.values_mut() {
        if let Value::String(text) = value {
            *text = single_spaced(text);
        }
    }
    Value::Object(options)
}

/// The rules whose expressions only one side has.
struct Unmatched<'a> {
    removed: Vec<&'a CelRule>,
    added: Vec<&'a CelRule>,
}

impl Unmatched<'_> {
    /// Takes out each pair of a removed and an added rule that is really one rule, rewritten.
    fn take_rewrites(&mut self) -> Vec<Difference> {
        if self.removed.len() + self.added.len() > MOST_REWRITES {
            return Vec::new();
        }
        let mut rewrites =
            self.take_pairs(|old, new| old.message().is_some() && old.message() == new.message());

        // Two rules with different messages say different things, unless they look much alike.
        let is_only_pair = match (&self.removed[..], &self.added[..]) {
            ([old], [new]) => old.message().is_none() || new.message().is_none(),
            _ => false,
        };
        rewrites.extend(self.take_pairs(|old, new| {
            is_only_pair || strsim::sorensen_dice(&old.rule, &new.rule) > LEAST_LIKENESS
        }));
        rewrites
    }

    fn take_pairs(&mut self, is_pair: impl Fn(&CelRule, &CelRule) -> bool) -> Vec<Difference> {
        let mut rewrites = Vec::new();
        for old in std::mem::take(&mut self.removed) {
            let Some(index) = self.added.iter().position(|new| is_pair(old, new)) else {
                self.removed.push(old);
                continue;
            };
            let new = self.added.remove(index);
            rewrites.push(rule_rewritten(old, new));
        }
        rewrites
    }
}

fn rule_rewritten(old: &CelRule, new: &CelRule) -> Difference {
    let (before, after) = (Some(&old.rule), Some(&new.rule));
    Difference::of_values(Class::RuleChanged, Risky, &subject(new), before, after)
        .suspecting(Aim::Breach(new.clone()))
}

fn rule_removed(rule: &CelRule) -> Difference {
    let before = Some(&rule.rule);
    Difference::of_values(Class::RuleRemoved, Compatible, &subject(rule), before, None)
}

/// The message says what the rule is for, which the expression seldom does.
fn subject(rule: &CelRule) -> String {
    match rule.message() {
        Some(message) => format!("rule “{}”", one_line(message)),
        None => "rule".to_owned(),
    }
}

fn rule_added(rule: &CelRule) -> Difference {
    let words = match rule.message() {
        Some(message) => format!("rule added: “{}”", one_line(message)),
        None => "rule added:".to_owned(),
    };

    let expression = json!(rule.rule);
    Difference::new(Class::RuleAdded, Breaking, &words)
        .showing(&expression)
        .now(expression)
        .suspecting(Aim::Breach(rule.clone()))
}
