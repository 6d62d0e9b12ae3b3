//! The variables of `details.html`: the description and the facts of a field or a kind.

use crdbook_core::markdown::prose;
use serde::Serialize;

use crate::markup::html::{Html, blocks, inlines};
use crate::view::fact::{Fact, Label};
use crate::view::levels::{Level, Levels};
use crate::view::phrase::literal;
use crate::view::type_facts::Values;

/// A fact with more characters than this gets a line of its own.
const LONGEST_SHORT_FACT: usize = 48;

#[derive(Hash, Serialize)]
pub struct LevelVariables {
    /// The label is empty for the field itself.
    label: &'static str,
    pub description: Html,
    /// The same description in two parts, if it is so long that its end should be folded.
    long_description: Option<LongDescription>,
    type_comment: Option<TypeCommentVariables>,
    values: Option<ValuesVariables>,
    facts: Vec<FactVariables>,
    rules: Vec<Html>,
    /// For each of the rules, the channels that have it if the main set does not.
    rules_only_in: Vec<Vec<String>>,
}

#[derive(Hash, Serialize)]
struct LongDescription {
    start: Html,
    rest: Html,
}

#[derive(Hash, Serialize)]
pub struct FactVariables {
    label: &'static str,
    value: Html,
    long: bool,
    only_in: Vec<String>,
}

#[derive(Hash, Serialize)]
struct TypeCommentVariables {
    name: String,
    description: Html,
    long_description: Option<LongDescription>,
    /// Whether the description opens with the name, as Go comments do.
    is_named: bool,
}

/// The variable of `values.html`.
#[derive(Hash, Serialize)]
pub struct ValuesVariables {
    label: &'static str,
    all: Vec<DescribedValue>,
    /// Whether any of the values has a description.
    is_explained: bool,
}

#[derive(Hash, Serialize)]
struct DescribedValue {
    value: Html,
    description: Html,
    only_in: Vec<String>,
}

pub fn values(values: &Values) -> ValuesVariables {
    let all = values.all.iter().map(|explained| DescribedValue {
        value: inlines(&[literal(&explained.value)]),
        description: blocks(&explained.prose),
        only_in: explained.only_in.clone(),
    });
    ValuesVariables {
        label: values.label,
        all: all.collect(),
        is_explained: values.is_explained(),
    }
}

pub fn levels(levels: &Levels) -> Vec<LevelVariables> {
    levels.iter().map(level).collect()
}

pub fn facts(facts: &[Fact]) -> Vec<FactVariables> {
    facts.iter().map(fact).collect()
}

fn level(level: &Level) -> LevelVariables {
    let (rules, others): (Vec<&Fact>, Vec<&Fact>) = level
        .facts
        .iter()
        .partition(|fact| fact.label == Label::Rule);
    let description = level.description.as_deref().unwrap_or_default();
    LevelVariables {
        label: level.label.unwrap_or_default(),
        description: blocks(description),
        long_description: long_description(description),
        type_comment: level
            .type_comment
            .as_ref()
            .map(|comment| TypeCommentVariables {
                name: comment.name.clone(),
                description: blocks(&comment.prose),
                long_description: long_description(&comment.prose),
                is_named: comment.text.starts_with(&comment.name),
            }),
        values: level.values.as_ref().map(values),
        facts: others.into_iter().map(fact).collect(),
        rules: rules.iter().map(|rule| inlines(&rule.value)).collect(),
        rules_only_in: rules.iter().map(|rule| rule.only_in.clone()).collect(),
    }
}

fn long_description(description: &[prose::Block]) -> Option<LongDescription> {
    let (start, rest) = prose::start_and_rest(description)?;
    Some(LongDescription {
        start: blocks(start),
        rest: blocks(rest),
    })
}

fn fact(fact: &Fact) -> FactVariables {
    FactVariables {
        label: fact.label.as_str(),
        value: inlines(&fact.value),
        long: prose::plain(&fact.value).chars().count() > LONGEST_SHORT_FACT,
        only_in: fact.only_in.clone(),
    }
}
