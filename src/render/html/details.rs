//! Descriptions and facts as template values.

use tera::Value;

use super::prose::{inlines, push_blocks};
use crate::prose::{self, Inline};
use crate::render::theme::record;
use crate::view::facts::{self, Fact, Level};

/// A longer fact gets a line of its own.
const LONGEST_SHORT_FACT: usize = 48;

/// What `details.html` takes.
pub fn levels(levels: &[Level]) -> Value {
    let level = |level: &Level| {
        let mut description = String::new();
        level
            .description
            .iter()
            .for_each(|blocks| push_blocks(blocks, &mut description));
        let (rules, facts): (Vec<_>, Vec<_>) = level
            .facts
            .iter()
            .cloned()
            .partition(|fact| fact.label == facts::RULE);
        record! {
            label: level.label,
            description: Value::safe_string(&description),
            facts: fact_values(&facts),
            rules: rules.iter().map(|rule| inlines(&rule.value)).collect::<Vec<_>>(),
        }
    };
    levels.iter().map(level).collect::<Vec<_>>().into()
}

pub fn fact_values(facts: &[Fact]) -> Value {
    let is_long = |value: &[Inline]| prose::plain(value).chars().count() > LONGEST_SHORT_FACT;
    let fact = |fact: &Fact| record! { label: fact.label, value: inlines(&fact.value), long: is_long(&fact.value) };
    facts.iter().map(fact).collect::<Vec<_>>().into()
}
