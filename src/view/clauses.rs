//! Words any branch of a junctor as a clause, such as "`type` is `"IP"` and `value` is set".

use crdbook_core::markdown::prose::Inline;
use crdbook_core::model::{Keyword, Schema, Shared};
use crdbook_core::util::text::one_line;

use super::choices::any_one_name;
use super::combined::{combined, has_own_fact};
use super::fact::{Fact, Label};
use super::keywords;
use super::phrase::{Phrase, code, in_brackets, joined, led_by, listed, literals};

/// One of the things that a branch demands.
struct Clause {
    /// The field that it is about. Words about the field that has the junctor need no subject.
    subject: Option<String>,
    words: Phrase,
    /// Whether the words have an "or" between further clauses.
    has_alternatives: bool,
}

pub fn condition(branch: &Schema) -> Phrase {
    all_of(clauses(&combined(branch), &[]))
}

/// Alternatives get brackets wherever their "or" could be taken to reach over another clause.
fn all_of(clauses: Vec<Clause>) -> Phrase {
    let total = clauses.len();
    if total == 0 {
        return vec![Inline::text("anything")];
    }

    let mut parts = Vec::new();
    for (clause, number) in clauses.into_iter().zip(1..) {
        let is_set_apart = total == 1 || (number == total && clause.subject.is_some());
        let words = if clause.has_alternatives && !is_set_apart {
            in_brackets("", clause.words)
        } else {
            clause.words
        };
        parts.push(match clause.subject {
            Some(subject) => [vec![code(&subject), Inline::text(" ")], words].concat(),
            None => words,
        });
    }
    listed(parts, " and ")
}

/// `path` leads from the field that has the junctor to the value that `schema` is about.
fn clauses(schema: &Schema, path: &[&str]) -> Vec<Clause> {
    let mut parts = Vec::new();
    for name in &schema.required {
        parts.push(Clause::saying(&[path, &[name]].concat(), "is set"));
    }
    for predicate in predicates(schema) {
        parts.push(Clause::new(path, predicate));
    }

    if !schema.any_of.is_empty() {
        parts.push(alternatives(path, "either ", &schema.any_of));
    }
    if !schema.one_of.is_empty() {
        parts.push(alternatives(path, "exactly one of: ", &schema.one_of));
    }
    if let Some(negated) = &schema.not {
        parts.extend(negation(path, negated));
    }

    for (name, field) in &schema.properties {
        parts.extend(clauses(&combined(field), &[path, &[name]].concat()));
    }
    for rest in &schema.all_of {
        parts.extend(clauses(rest, path));
    }
    if !schema.description.is_empty() {
        parts.push(Clause::saying(&[], &one_line(&schema.description)));
    }
    parts
}

impl Clause {
    fn new(path: &[&str], words: Phrase) -> Self {
        Self {
            subject: (!path.is_empty()).then(|| path.join(".")),
            words,
            has_alternatives: false,
        }
    }

    fn saying(path: &[&str], words: &str) -> Self {
        Self::new(path, vec![Inline::text(words)])
    }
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
    parts
}

fn keyword_predicates(schema: &Schema) -> Vec<Phrase> {
    let (with_fact, without_fact): (Vec<_>, Vec<_>) = schema
        .keywords
        .iter()
        .cloned()
        .partition(|(keyword, _)| has_own_fact(keyword));
    let mut facts = keywords::facts(&Schema {
        keywords: with_fact.into(),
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
        Label::Other("Multiple of") => "is a multiple of".to_owned(),
        Label::Other("Pattern") => "matches".to_owned(),
        label => format!("has {}", label.as_str().to_lowercase()),
    };
    led_by(lead + " ", fact.value)
}

fn any_value_of(schema: &Schema) -> Phrase {
    listed(literals(schema.list(&Keyword::Enum)), " or ")
}

/// An alternative that is one simple clause needs no brackets.
fn alternatives(path: &[&str], lead: &str, branches: &[Shared]) -> Clause {
    let each = branches.iter().map(|branch| {
        let inner = clauses(&combined(branch), &[]);
        if matches!(&inner[..], [only] if !only.has_alternatives) {
            all_of(inner)
        } else {
            in_brackets("", all_of(inner))
        }
    });
    Clause {
        has_alternatives: true,
        ..Clause::new(path, led_by(lead, joined(each, " or ")))
    }
}

fn negation(path: &[&str], negated: &Shared) -> Vec<Clause> {
    if let Some(unset) = any_one_name(negated) {
        let is_not_set = |name| Clause::saying(&[path, &[name]].concat(), "is not set");
        return unset.into_iter().map(is_not_set).collect();
    }

    let negated = combined(negated);
    let inner = clauses(&negated, &[]);
    let words = match inner.len() {
        0 if path.is_empty() => vec![Inline::text("nothing")],
        0 => vec![Inline::text("is not set")],
        1 if negated.has(&Keyword::Enum) => led_by("is not ", any_value_of(&negated)),
        _ => in_brackets("not ", all_of(inner)),
    };
    vec![Clause::new(path, words)]
}
