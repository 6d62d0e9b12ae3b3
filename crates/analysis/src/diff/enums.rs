//! Compares lists of allowed values.

use crdbook_core::model::{Keyword, Schema, Type};
use foldhash::HashSet;
use serde_json::Value;

use super::class::Class;
use super::class::Impact::{Breaking, Compatible};
use super::difference::Difference;
use super::strings;
use super::witness::Aim;

pub fn compare(old: &Schema, new: &Schema) -> Vec<Difference> {
    let before = old.list(&Keyword::Enum);
    let after = new.list(&Keyword::Enum);
    if before.is_empty() {
        return vec![introduced(old, new)];
    }
    if after.is_empty() {
        let dropped =
            Difference::of_values(Class::EnumDropped, Compatible, "enum", Some(before), None);
        return vec![dropped];
    }

    let mut differences = Vec::new();
    if let Some(removed) = only_in(before, after) {
        let difference = Difference::new(Class::EnumValueRemoved, Breaking, "no longer allows");
        let difference = difference.showing(&removed).was(removed);
        differences.push(difference.suspecting_keywords(new, &[Keyword::Enum]));
    }
    if let Some(added) = only_in(after, before) {
        let difference = Difference::new(Class::EnumValueAdded, Compatible, "now also allows");
        differences.push(difference.showing(&added).now(added));
    }
    differences
}

fn introduced(old: &Schema, new: &Schema) -> Difference {
    let values = new.list(&Keyword::Enum);
    let with_impact =
        |impact| Difference::of_values(Class::EnumIntroduced, impact, "enum", None, Some(values));

    if old.allows_null() && new.flag(&Keyword::Nullable) {
        with_impact(Breaking).suspecting(Aim::Null)
    } else if old.declared_type == Some(Type::String)
        && !strings::may_not_match(old, &as_pattern(values))
    {
        with_impact(Compatible)
    } else {
        with_impact(Breaking).suspecting_keywords(new, &[Keyword::Enum])
    }
}

fn as_pattern(values: &[Value]) -> String {
    let texts = values.iter().filter_map(Value::as_str);
    let choices: Vec<String> = texts
        .map(|text| format!("^{}$", regex_syntax::escape(text)))
        .collect();
    // An empty pattern would match every string.
    if choices.is_empty() {
        return "$a".to_owned();
    }
    choices.join("|")
}

/// Returns the one value that `those` lacks, or a list if it lacks several.
fn only_in(these: &[Value], those: &[Value]) -> Option<Value> {
    let those: HashSet<&Value> = those.iter().collect();
    let mut values: Vec<Value> = these
        .iter()
        .filter(|value| !those.contains(value))
        .cloned()
        .collect();
    if values.len() > 1 {
        Some(Value::Array(values))
    } else {
        values.pop()
    }
}
