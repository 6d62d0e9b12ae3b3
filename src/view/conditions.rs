//! Puts `allOf`, `oneOf`, `anyOf` and `not` into words.

use super::fact::{Fact, Label};
use super::keywords;
use super::phrase::{Phrase, code, codes, joined, led_by, listed, literals};
use crate::model::{Keyword, Schema, Shared};
use crate::prose::Inline;
use crate::text::one_line;

pub fn facts(schema: &Schema) -> Vec<Fact> {
    let mut facts = all_of(&schema.all_of);
    if !schema.one_of.is_empty() {
        facts.push(one_of(&schema.one_of));
    }
    if !schema.any_of.is_empty() {
        facts.push(choice("at least", &schema.any_of));
    }
    if let Some(branch) = &schema.not {
        facts.push(not(branch));
    }
    facts
}

/// Merges the branches that only add keywords, so that two bounds read as one range.
fn all_of(branches: &[Shared]) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut merged = Schema::default();
    for branch in branches {
        if only_adds_keywords(branch, &merged) {
            merged.keywords.extend(branch.keywords.iter().cloned());
            merged.keywords.sort_by(|(a, _), (b, _)| a.cmp(b));
        } else if is_only_one_of(branch) {
            facts.push(one_of(&branch.one_of));
        } else {
            facts.push(Fact::new("Must hold", condition(branch)));
        }
    }
    facts.extend(keywords::facts(&merged));
    facts
}

fn only_adds_keywords(branch: &Shared, so_far: &Schema) -> bool {
    let only_keywords = Schema {
        keywords: branch.keywords.clone(),
        ..Schema::default()
    };
    *branch == only_keywords.share()
        && branch
            .keywords
            .iter()
            .all(|(keyword, _)| !so_far.has(keyword) && always_has_fact(keyword))
}

fn is_only_one_of(branch: &Shared) -> bool {
    let only_one_of = Schema {
        one_of: branch.one_of.clone(),
        ..Schema::default()
    };
    !branch.one_of.is_empty() && *branch == only_one_of.share()
}

/// The other keywords show in a field's description or type, and a branch has neither.
fn always_has_fact(keyword: &Keyword) -> bool {
    !matches!(
        keyword,
        Keyword::Title
            | Keyword::IntOrString
            | Keyword::PreserveUnknownFields
            | Keyword::AdditionalProperties
    )
}

/// Generators write "at most one" as a further branch that is "none of the others".
fn one_of(branches: &[Shared]) -> Fact {
    for branch in branches {
        let negated = branch.not.as_ref().map_or(0, |not| not.any_of.len());
        if branch.not.is_none() || negated + 1 != branches.len() {
            continue;
        }

        let others: Vec<Shared> = branches
            .iter()
            .filter(|other| *other != branch)
            .cloned()
            .collect();
        if *branch == none_of(others.clone()) {
            return choice("at most", &others);
        }
    }
    choice("exactly", branches)
}

fn none_of(branches: Vec<Shared>) -> Shared {
    let any_of = Schema {
        any_of: branches,
        ..Schema::default()
    };
    Schema {
        not: Some(any_of.share()),
        ..Schema::default()
    }
    .share()
}

/// `how_many` goes before the word "one".
fn choice(how_many: &str, branches: &[Shared]) -> Fact {
    let names_by_branch: Option<Vec<&[String]>> = branches.iter().map(only_required).collect();
    let value = match names_by_branch {
        Some(names_by_branch) => {
            let choices = names_by_branch
                .into_iter()
                .map(|names| joined(codes(names), " with "));
            led_by(format!("set {how_many} one of "), joined(choices, ", "))
        }
        None => led_by(
            format!("{how_many} one must hold: "),
            alternatives(branches, " or "),
        ),
    };
    Fact::new("Choice", value)
}

fn not(branch: &Shared) -> Fact {
    if let Some(names) = only_required(branch) {
        return Fact::new(
            "Choice",
            led_by("do not set ", joined(codes(names), " together with ")),
        );
    }

    let is_about_fields = !branch.properties.is_empty() || !branch.required.is_empty();
    if !is_about_fields && matches!(branch.keywords[..], [(Keyword::Enum, _)]) {
        return Fact::new(
            "Value",
            led_by(
                "not ",
                listed(literals(branch.list(&Keyword::Enum)), " or "),
            ),
        );
    }
    Fact::new("Must not hold", condition(branch))
}

/// Returns the names of some fields, if the branch says nothing but that they are set.
fn only_required(branch: &Shared) -> Option<&[String]> {
    let only_required = Schema {
        required: branch.required.clone(),
        ..Schema::default()
    };
    (!branch.required.is_empty() && *branch == only_required.share()).then_some(&branch.required)
}

/// Words any branch, however it is nested.
fn condition(branch: &Schema) -> Phrase {
    let mut parts: Vec<Phrase> = Vec::new();
    for name in &branch.required {
        parts.push(vec![code(name), Inline::text(" is set")]);
    }
    if let Some(declared) = branch.declared_type {
        parts.push(vec![Inline::text(format!("type {}", declared.name()))]);
    }
    parts.extend(keyword_conditions(branch));
    parts.extend(inner_conditions(branch));
    if !branch.description.is_empty() {
        parts.push(vec![Inline::text(one_line(&branch.description))]);
    }

    if parts.is_empty() {
        vec![Inline::text("anything")]
    } else {
        listed(parts, " and ")
    }
}

fn keyword_conditions(branch: &Schema) -> Vec<Phrase> {
    let (with_fact, without_fact): (Vec<_>, Vec<_>) = branch
        .keywords
        .iter()
        .cloned()
        .partition(|(keyword, _)| always_has_fact(keyword));
    let mut facts = keywords::facts(&Schema {
        keywords: with_fact,
        ..Schema::default()
    });
    facts.extend(branch.rules.iter().map(keywords::rule));

    let mut parts = Vec::new();
    for fact in facts {
        let lead = match fact.label {
            Label::Allowed => "is".to_owned(),
            label => label.as_str().to_lowercase(),
        };
        parts.push(led_by(lead + " ", fact.value));
    }
    for (keyword, value) in without_fact {
        parts.push(vec![code(&format!("{}: {value}", keyword.name()))]);
    }
    parts
}

/// Words the schemas that a branch holds.
fn inner_conditions(branch: &Schema) -> Vec<Phrase> {
    let mut parts = Vec::new();
    let anything = Schema::default().share();
    for (name, field) in branch
        .properties
        .iter()
        .filter(|(_, field)| *field != anything)
    {
        parts.push([vec![code(name), Inline::text(" ")], condition(field)].concat());
    }
    if let Some(items) = &branch.items {
        parts.push(in_brackets("each item ", condition(items)));
    }
    if let Some(values) = &branch.values {
        parts.push(in_brackets("each value ", condition(values)));
    }

    for inner in &branch.all_of {
        parts.push(condition(inner));
    }
    if !branch.any_of.is_empty() {
        parts.push(in_brackets("any of ", alternatives(&branch.any_of, ", ")));
    }
    if !branch.one_of.is_empty() {
        parts.push(in_brackets(
            "exactly one of ",
            alternatives(&branch.one_of, ", "),
        ));
    }
    if let Some(inner) = &branch.not {
        parts.push(in_brackets("not ", condition(inner)));
    }
    parts
}

fn alternatives(branches: &[Shared], separator: &str) -> Phrase {
    joined(
        branches
            .iter()
            .map(|branch| in_brackets("", condition(branch))),
        separator,
    )
}

fn in_brackets(lead: &str, phrase: Phrase) -> Phrase {
    let mut enclosed = led_by(format!("{lead}("), phrase);
    enclosed.push(Inline::text(")"));
    enclosed
}
