//! `oneOf`, `anyOf`, `allOf` and `not` in words.

use super::facts::{self, Fact, literals};
use super::{code, listed};
use crate::model::{Keyword, Schema, Shared};
use crate::prose::Inline;
use crate::text::{single_spaced, visible_line};

pub fn facts(schema: &Schema) -> Vec<Fact> {
    let mut found = Vec::new();
    // `allOf: [{minLength: 3}, {maxLength: 12}]` reads best as one range.
    let mut merged = Schema::default();
    for branch in &schema.all_of {
        let only_adds_keywords = *branch
            == Schema {
                keywords: branch.keywords.clone(),
                ..Schema::default()
            }
            .share()
            && branch
                .keywords
                .iter()
                .all(|(keyword, _)| merged.get(keyword).is_none() && is_shown_by_facts(keyword));
        if only_adds_keywords {
            merged.keywords.extend(branch.keywords.iter().cloned());
            merged.keywords.sort_by(|a, b| a.0.cmp(&b.0));
        } else if !branch.one_of.is_empty()
            && *branch
                == (Schema {
                    one_of: branch.one_of.clone(),
                    ..Schema::default()
                })
                .share()
        {
            found.push(one_of(&branch.one_of));
        } else {
            found.push(Fact::new("Must hold", condition(branch)));
        }
    }
    if !merged.keywords.is_empty() {
        found.extend(facts::facts(&merged));
    }
    if !schema.one_of.is_empty() {
        found.push(one_of(&schema.one_of));
    }
    if !schema.any_of.is_empty() {
        found.push(choice(&schema.any_of, "at least"));
    }
    found.extend(schema.not.as_ref().map(|branch| {
        match (only_required(branch), &branch.keywords[..]) {
            (Some(names), _) => Fact::new(
                "Choice",
                [
                    vec![Inline::text("do not set ")],
                    names_joined(names, " together with "),
                ]
                .concat(),
            ),
            (_, [(Keyword::Enum, _)])
                if branch.properties.is_empty() && branch.required.is_empty() =>
            {
                Fact::new(
                    "Value",
                    [
                        vec![Inline::text("not ")],
                        literals(branch.list(&Keyword::Enum), " or "),
                    ]
                    .concat(),
                )
            }
            _ => Fact::new("Must not hold", condition(branch)),
        }
    }));
    found
}

fn is_shown_by_facts(keyword: &Keyword) -> bool {
    !matches!(
        keyword,
        Keyword::Title
            | Keyword::IntOrString
            | Keyword::PreserveUnknownFields
            | Keyword::AdditionalProperties
    )
}

fn one_of(branches: &[Shared]) -> Fact {
    // Generators write "at most one" as a further branch that is "none of the others".
    let is_none_of_the_others = |branch: &Shared| {
        let others: Vec<Shared> = branches
            .iter()
            .filter(|other| *other != branch)
            .cloned()
            .collect();
        *branch
            == Schema {
                not: Some(
                    Schema {
                        any_of: others,
                        ..Schema::default()
                    }
                    .share(),
                ),
                ..Schema::default()
            }
            .share()
    };
    match branches.iter().find(|branch| {
        branch
            .not
            .as_ref()
            .is_some_and(|not| not.any_of.len() + 1 == branches.len())
            && is_none_of_the_others(branch)
    }) {
        Some(none) => choice(
            &branches
                .iter()
                .filter(|branch| *branch != none)
                .cloned()
                .collect::<Vec<_>>(),
            "at most",
        ),
        None => choice(branches, "exactly"),
    }
}

fn choice(branches: &[Shared], how_many: &str) -> Fact {
    let names: Option<Vec<_>> = branches.iter().map(only_required).collect();
    let (lead, choices) = match names {
        Some(names) => (
            format!("set {how_many} one of "),
            listed(
                names.into_iter().map(|names| names_joined(names, " with ")),
                ", ",
                ", ",
            ),
        ),
        None => (
            format!("{how_many} one must hold: "),
            alternatives(branches, " or "),
        ),
    };
    Fact::new("Choice", [vec![Inline::Text(lead)], choices].concat())
}

/// The names, if the branch says nothing but that they are set.
fn only_required(branch: &Shared) -> Option<&[String]> {
    let is_bare = *branch
        == Schema {
            required: branch.required.clone(),
            ..Schema::default()
        }
        .share();
    (is_bare && !branch.required.is_empty()).then_some(&branch.required)
}

fn names_joined(names: &[String], word: &str) -> Vec<Inline> {
    listed(names.iter().map(|name| vec![code(name)]), word, word)
}

fn alternatives(branches: &[Shared], word: &str) -> Vec<Inline> {
    listed(
        branches
            .iter()
            .map(|branch| enclosed("", condition(branch))),
        word,
        word,
    )
}

fn enclosed(lead: &str, phrase: Vec<Inline>) -> Vec<Inline> {
    [
        vec![Inline::Text(format!("{lead}("))],
        phrase,
        vec![Inline::text(")")],
    ]
    .concat()
}

/// Any branch as a phrase, however it is nested.
fn condition(branch: &Schema) -> Vec<Inline> {
    let mut parts: Vec<Vec<Inline>> = branch
        .required
        .iter()
        .map(|name| vec![code(name), Inline::text(" is set")])
        .collect();
    parts.extend(
        branch
            .declared_type
            .map(|declared| vec![Inline::Text(format!("type {}", declared.name()))]),
    );
    let (shown, unshown) = branch
        .keywords
        .iter()
        .cloned()
        .partition(|(keyword, _)| is_shown_by_facts(keyword));
    let own = Schema {
        keywords: shown,
        rules: branch.rules.clone(),
        ..Schema::default()
    };
    parts.extend(facts::facts(&own).into_iter().map(|fact| {
        let label = if fact.label == facts::ALLOWED {
            "is".to_owned()
        } else {
            fact.label.to_lowercase()
        };
        [vec![Inline::Text(label + " ")], fact.value].concat()
    }));
    parts.extend(
        Vec::into_iter(unshown).map(|(keyword, value): (Keyword, _)| {
            vec![code(&format!("{}: {value}", keyword.name()))]
        }),
    );
    for (name, field) in branch
        .properties
        .iter()
        .filter(|(_, field)| *field != Schema::default().share())
    {
        parts.push([vec![code(name), Inline::text(" ")], condition(field)].concat());
    }
    parts.extend(
        branch
            .items
            .iter()
            .map(|items| enclosed("each item ", condition(items))),
    );
    parts.extend(
        branch
            .values
            .iter()
            .map(|values| enclosed("each value ", condition(values))),
    );
    parts.extend(branch.all_of.iter().map(|inner| condition(inner)));
    parts.extend(
        (!branch.any_of.is_empty())
            .then(|| enclosed("any of ", alternatives(&branch.any_of, ", "))),
    );
    parts.extend(
        (!branch.one_of.is_empty())
            .then(|| enclosed("exactly one of ", alternatives(&branch.one_of, ", "))),
    );
    parts.extend(
        branch
            .not
            .iter()
            .map(|inner| enclosed("not ", condition(inner))),
    );
    parts.extend((!branch.description.is_empty()).then(|| {
        vec![Inline::text(visible_line(&single_spaced(
            &branch.description,
        )))]
    }));
    if parts.is_empty() {
        vec![Inline::text("anything")]
    } else {
        listed(parts, ", ", " and ")
    }
}
