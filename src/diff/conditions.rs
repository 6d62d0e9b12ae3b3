//! Compares CEL rules and junctors. Here crdbook can seldom tell whether a rewrite is stricter.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::class::Impact::{Breaking, Compatible, Docs, Risky};
use super::class::{Class, Impact};
use super::difference::Difference;
use crate::model::{CelRule, Junctor, STANDARD_FIELDS, Schema, Shared};
use crate::text::{one_line, single_spaced};
use crate::validate::{self, Budget, Role, cel};

/// If more rules than this came and went in one place, no likeness is sought among them.
const MOST_REWRITES: usize = 100;
/// Two rules that are more alike than this, on a scale to 1, count as one that was rewritten.
const LEAST_LIKENESS: f64 = 0.7;

pub fn compare_rules(old: &Schema, new: &Schema) -> Vec<Difference> {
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
    for rule in unmatched.added {
        differences.push(rule_added(rule, old, new));
    }
    for rule in unmatched.removed {
        differences.push(Difference::of_values(
            Class::RuleRemoved,
            Compatible,
            "rule",
            Some(&rule.rule),
            None,
        ));
    }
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
        return Some(Difference::of_values(
            Class::RuleChanged,
            Risky,
            "rule",
            Some(old),
            Some(new),
        ));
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
            rewrites.push(Difference::of_values(
                Class::RuleChanged,
                Risky,
                "rule",
                Some(&old.rule),
                Some(&new.rule),
            ));
        }
        rewrites
    }
}

fn rule_added(rule: &CelRule, old: &Schema, new: &Schema) -> Difference {
    let impact = if concerns_only_new_fields(rule, old, new) {
        Compatible
    } else {
        Breaking
    };
    // The message says what the rule is for, which the expression seldom does.
    let words = match rule.message() {
        Some(message) => format!("rule added: “{}”", one_line(message)),
        None => "rule added:".to_owned(),
    };

    let expression = json!(rule.rule);
    Difference::new(Class::RuleAdded, impact, &words)
        .showing(&expression)
        .now(expression)
}

/// Whether the rule reads nothing that an old manifest could have set, and holds without it.
fn concerns_only_new_fields(rule: &CelRule, old: &Schema, new: &Schema) -> bool {
    let Some(program) = cel::compile(rule) else {
        return false;
    };
    let mentions = &program.mentions;
    if mentions.old_self || mentions.whole_self || mentions.fields.is_empty() || old.takes_any_key()
    {
        return false;
    }

    mentions
        .fields
        .iter()
        .all(|field| is_new_field(&field.path[0], old, new))
        && holds_by_default(rule, new)
}

fn is_new_field(name: &str, old: &Schema, new: &Schema) -> bool {
    old.property(name).is_none() && new.property(name).is_some() && !STANDARD_FIELDS.contains(&name)
}

/// Whether the rule holds for an object that sets nothing.
fn holds_by_default(rule: &CelRule, schema: &Schema) -> bool {
    let Some(untouched) = validate::with_defaults(schema, &json!({})) else {
        return false;
    };
    let with_only_this_rule = Schema {
        rules: vec![rule.clone()],
        ..schema.clone()
    };

    let scope = cel::Scope {
        schema: &with_only_this_rule,
        role: Role::Field,
    };
    let budget = Budget::for_value(&untouched);
    let verdicts = cel::judge(scope, &untouched, cel::Operation::Create, &budget);
    verdicts
        .iter()
        .all(|(_, verdict)| *verdict == cel::Verdict::Holds)
}

pub fn compare_junctors(old: &Schema, new: &Schema) -> Vec<Difference> {
    let mut differences = Vec::new();
    for junctor in Junctor::ALL {
        let before = old.branches_of(junctor);
        let after = new.branches_of(junctor);
        if let Some(impact) = impact_of_branches(junctor, before, after) {
            differences.push(Difference::of_values(
                Class::JunctorChanged,
                impact,
                junctor.name(),
                as_json(before),
                as_json(after),
            ));
        }
    }
    differences
}

/// Returns `None` if the branches are the same, in whatever order.
fn impact_of_branches(junctor: Junctor, before: &[Shared], after: &[Shared]) -> Option<Impact> {
    let has_lost_some = before.iter().any(|branch| !after.contains(branch));
    let has_gained_some = after.iter().any(|branch| !before.contains(branch));
    if !has_lost_some && !has_gained_some {
        return None;
    }

    Some(match junctor {
        _ if before.is_empty() => Breaking,
        _ if after.is_empty() => Compatible,
        _ if has_lost_some && has_gained_some => Risky,
        Junctor::AllOf if has_gained_some => Breaking,
        Junctor::AllOf => Compatible,
        Junctor::AnyOf | Junctor::OneOf if has_lost_some => Breaking,
        Junctor::AnyOf => Compatible,
        // A value that fitted exactly one branch may now fit two.
        Junctor::OneOf | Junctor::Not => Risky,
    })
}

fn as_json(branches: &[Shared]) -> Option<Value> {
    if branches.is_empty() {
        return None;
    }
    Some(branches.iter().map(|branch| branch.to_json()).collect())
}
