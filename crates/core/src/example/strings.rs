//! Strings as a person would write them.
//!
//! The field's format and name are tried first, then stock values, and its pattern last.

use serde_json::Value;

use super::{matches, vocabulary};
use crate::model::{Keyword, Schema};
use crate::validate::cel;

const FILLER: &str = "example";
/// A list whose items must differ can need this many strings.
const MOST_IN_A_ROW: usize = 200;
const LONGEST_SEPARATOR: usize = 3;

pub fn candidates(schema: &Schema, name: &str) -> impl Iterator<Item = Value> + use<> {
    let clues = Clues::of(schema);
    let mut readable = natural_strings(schema, name);
    readable.push(FILLER.to_owned());
    let best = readable[0].clone();
    readable.push(of_length(
        FILLER.len().max(clues.min_length).min(clues.max_length),
    ));

    // Where any string will do, the next best is the best one with a number.
    let takes_any_form = clues.patterns.is_empty() && !schema.has(&Keyword::Format);
    let early_variations = takes_any_form.then(|| variations(best.clone()));

    let joined = joined_by_literals(&best, &clues);
    let around_literals = clues
        .literals
        .into_iter()
        .flat_map(|literal| around(&literal));
    let pattern_matches = clues
        .patterns
        .into_iter()
        .flat_map(move |pattern| matches::of_pattern(&pattern, clues.min_length));
    readable
        .into_iter()
        .chain(early_variations.into_iter().flatten())
        .chain(around_literals)
        .chain(vocabulary::stock())
        .chain(joined)
        .chain(variations(best))
        .chain(pattern_matches)
        .map(Value::from)
}

/// What a schema, its branches and its rules say about a string.
struct Clues {
    literals: Vec<String>,
    patterns: Vec<String>,
    min_length: usize,
    max_length: usize,
}

impl Clues {
    fn of(schema: &Schema) -> Self {
        let programs: Vec<_> = schema.rules.iter().filter_map(cel::compile).collect();
        let mut clues = Self {
            literals: Vec::new(),
            patterns: Vec::new(),
            min_length: 0,
            max_length: usize::MAX,
        };

        for program in &programs {
            clues.add_literals(&program.mentions.literals);
        }
        for part in schema.with_branches() {
            clues.add_literals(part.list(&Keyword::Enum));
            clues
                .patterns
                .extend(part.text(&Keyword::Pattern).map(str::to_owned));
            if let Some(least) = part.count(&Keyword::MinLength) {
                clues.min_length = clues.min_length.max(least.min(matches::LONGEST));
            }
            if let Some(most) = part.count(&Keyword::MaxLength) {
                clues.max_length = clues.max_length.min(most);
            }
        }
        for program in &programs {
            clues.patterns.extend_from_slice(&program.mentions.patterns);
        }
        clues
    }

    fn add_literals(&mut self, values: &[Value]) {
        self.literals
            .extend(values.iter().filter_map(Value::as_str).map(str::to_owned));
    }
}

fn natural_strings(schema: &Schema, name: &str) -> Vec<String> {
    schema
        .with_branches()
        .filter_map(|part| vocabulary::for_format(part.text(&Keyword::Format)?))
        .chain(vocabulary::for_name(name))
        .chain(schema.is_quantity().then(|| "1".to_owned()))
        .collect()
}

/// A rule may cut a string at a literal, and match one part. This gives `name@sha256:…`.
fn joined_by_literals(plain: &str, clues: &Clues) -> impl Iterator<Item = String> + use<> {
    let plain = plain.to_owned();
    let mut separators = clues.literals.clone();
    separators.retain(|literal| literal.len() <= LONGEST_SEPARATOR);
    let patterns = if separators.is_empty() {
        Vec::new()
    } else {
        clues.patterns.clone()
    };

    let parts = patterns
        .into_iter()
        .filter_map(|pattern| matches::of_pattern(&pattern, 0).next());
    parts.flat_map(move |part| {
        let mut joined = Vec::new();
        for separator in &separators {
            joined.push(format!("{plain}{separator}{part}"));
            joined.push(format!("{part}{separator}{plain}"));
        }
        joined
    })
}

fn variations(text: String) -> impl Iterator<Item = String> {
    (2..MOST_IN_A_ROW).map(move |number| vocabulary::numbered(&text, number))
}

pub fn of_length(length: usize) -> String {
    FILLER.chars().cycle().take(length).collect()
}

/// Returns strings that equal, start with or end in a literal of a rule.
pub fn around(literal: &str) -> [String; 4] {
    [
        literal.to_owned(),
        format!("{literal}example"),
        format!("example{literal}"),
        format!("{literal}example.com"),
    ]
}
