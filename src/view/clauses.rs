//! Words any branch of a junctor as a clause, such as "`type` is `"IP"` and `value` is set".

use super::choices::{any_one_name, names};
use super::combined::{combined, has_own_fact};
use super::fact::{Fact, Label};
use super::keywords;
use super::phrase::{Phrase, code, joined, led_by, listed, literals};
use crate::model::{Keyword, Schema, Shared};
use crate::prose::Inline;
use crate::text::one_line;

pub fn condition(branch: &Schema) -> Phrase {
    let parts = clauses(&combined(branch), &[]);
    if parts.is_empty() {
        vec![Inline::text("anything")]
    } else {
        listed(parts, " and ")
    }
}

/// `path` leads from the field that has the junctor to the value that `schema` is about.
fn clauses(schema: &Schema, path: &[&str]) -> Vec<Phrase> {
    let mut parts = Vec::new();
    for name in &schema.required {
        parts.push(about(
            &[path, &[name]].concat(),
            vec![Inline::text("is set")],
        ));
    }
    for predicate in predicates(schema) {
        parts.push(about(path, predicate));
    }

    for (name, field) in &schema.properties {
        parts.extend(clauses(&combined(field), &[path, &[name]].concat()));
    }
    for rest in &schema.all_of {
        parts.extend(clauses(rest, path));
    }
    if !schema.description.is_empty() {
        parts.push(vec![Inline::text(one_line(&schema.description))]);
    }
    parts
}

/// Puts the path before the words. Words about the field itself need no subject.
fn about(path: &[&str], predicate: Phrase) -> Phrase {
    if path.is_empty() {
        return predicate;
    }
    [vec![code(&path.join(".")), Inline::text(" ")], predicate].concat()
}

/// Lists what the schema says of its own value, such as "is a string" or "has format `ipv4`".
fn predicates(schema: &Schema) -> Vec<Phrase> {
    let mut parts = Vec::new();
    if let Some(declared) = schema.declared_type {
        parts.push(vec![Inline::text(format!("has type {}", declared.name()))]);
    }
    parts.extend(keyword_predicates(schema));

    if let Some(items) = &schema.items {
        parts.push(in_brackets("each item ", condition(items)));
    }
    if let Some(values) = &schema.values {
        parts.push(in_brackets("each value ", condition(values)));
    }
    if !schema.any_of.is_empty() {
        parts.push(alternatives("either ", &schema.any_of));
    }
    if !schema.one_of.is_empty() {
        parts.push(alternatives("exactly one of: ", &schema.one_of));
    }
    parts.extend(schema.not.as_ref().map(negation));
    parts
}

fn keyword_predicates(schema: &Schema) -> Vec<Phrase> {
    let (with_fact, without_fact): (Vec<_>, Vec<_>) = schema
        .keywords
        .iter()
        .cloned()
        .partition(|(keyword, _)| has_own_fact(keyword));
    let mut facts = keywords::facts(&Schema {
        keywords: with_fact,
        ..Schema::default()
    });
    facts.extend(schema.rules.iter().map(keywords::rule));

    let mut parts: Vec<Phrase> = facts
        .into_iter()
        .map(|fact| predicate_of(fact, schema))
        .collect();
    for (keyword, value) in without_fact {
        parts.push(vec![code(&format!("{}: {value}", keyword.name()))]);
    }
    parts
}

fn predicate_of(fact: Fact, schema: &Schema) -> Phrase {
    let lead = match fact.label {
        Label::Allowed => return led_by("is ", any_value_of(schema)),
        Label::Rule => "meets the rule".to_owned(),
        Label::Other("Range") => "is".to_owned(),
        Label::Other("Length" | "Size") => "has".to_owned(),
        Label::Other("Pattern") => "matches".to_owned(),
        label => format!("has {}", label.as_str().to_lowercase()),
    };
    led_by(lead + " ", fact.value)
}

fn any_value_of(schema: &Schema) -> Phrase {
    listed(literals(schema.list(&Keyword::Enum)), " or ")
}

/// Only an alternative of several clauses needs brackets.
fn alternatives(lead: &str, branches: &[Shared]) -> Phrase {
    let each = branches.iter().map(|branch| {
        let is_one_clause = clauses(&combined(branch), &[]).len() == 1;
        let has_junctor = branch.branches().next().is_some();
        if is_one_clause && !has_junctor {
            condition(branch)
        } else {
            in_brackets("", condition(branch))
        }
    });
    led_by(lead, joined(each, " or "))
}

fn negation(negated: &Shared) -> Phrase {
    if let Some(unset) = any_one_name(negated) {
        return led_by("has no ", listed(names(&unset), " or "));
    }

    let is_one_clause = clauses(&combined(negated), &[]).len() == 1;
    if is_one_clause && negated.has(&Keyword::Enum) {
        led_by("is not ", any_value_of(negated))
    } else {
        in_brackets("not ", condition(negated))
    }
}

fn in_brackets(lead: &str, phrase: Phrase) -> Phrase {
    let mut enclosed = led_by(format!("{lead}("), phrase);
    enclosed.push(Inline::text(")"));
    enclosed
}
