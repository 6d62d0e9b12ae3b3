//! Numbers that suit a field's name and bounds.

use serde_json::Value;

use crate::model::{Keyword, Schema, Type};
use crate::util::text::words;
use crate::validate::cel;

/// The first row that has a word of the field's name gives its number.
const BY_NAME: [(&[&str], f64); 5] = [
    (&["port", "ports"], 8080.0),
    (
        &["seconds", "timeout", "interval", "period", "ttl", "days"],
        30.0,
    ),
    (&["percent", "percentage"], 50.0),
    (&["code", "status"], 200.0),
    (&["size", "limit", "max", "capacity"], 10.0),
];

/// A list whose items must differ can need this many numbers.
const MOST_IN_A_ROW: u8 = 200;

/// Gives the most natural number first, then those near the bounds, then a long run of others.
pub fn candidates(schema: &Schema, name: &str) -> impl Iterator<Item = Value> + use<> {
    let natural = natural_number(name);
    let grid = Grid::of(schema);
    let stated_edges = edges_of(schema);
    let edges: Vec<f64> = stated_edges.iter().filter_map(Value::as_f64).collect();

    let mut likely = vec![grid.near(natural, 0.0), grid.near(1.0, 0.0)];
    for &edge in &edges {
        likely.extend([
            grid.near(edge, 0.0),
            grid.near(edge, 1.0),
            grid.near(edge, -1.0),
        ]);
    }
    if schema.declared_type == Some(Type::Number) {
        likely.extend(edges.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    }

    let mut values: Vec<Value> = likely.into_iter().map(to_json).collect();
    // A float cannot hold a very large bound exactly, so each is also tried as it was stated.
    values.extend(stated_edges);
    for part in schema.with_branches() {
        values.extend_from_slice(part.list(&Keyword::Enum));
    }
    values.push(0.into());

    let first_edge = edges.first().copied().unwrap_or(natural);
    let counting = (1..=MOST_IN_A_ROW)
        .map(f64::from)
        .flat_map(move |steps| [grid.near(natural, steps), grid.near(first_edge, steps)]);
    values.into_iter().chain(counting.map(to_json))
}

fn natural_number(name: &str) -> f64 {
    let words = words(name);
    let row = BY_NAME
        .iter()
        .find(|(known, _)| words.iter().any(|word| known.contains(&word.as_str())));
    row.map_or(1.0, |(_, number)| *number)
}

/// Lists the numbers at which a value may turn valid or invalid: bounds, and those in rules.
fn edges_of(schema: &Schema) -> Vec<Value> {
    let mut edges = Vec::new();
    for bound in [Keyword::Minimum, Keyword::Maximum] {
        edges.extend(
            schema
                .with_branches()
                .filter_map(|part| part.get(&bound))
                .cloned(),
        );
    }
    for program in schema.rules.iter().filter_map(cel::compile) {
        edges.extend_from_slice(&program.mentions.literals);
    }
    edges.retain(Value::is_number);
    edges
}

/// The numbers that `multipleOf` allows.
#[derive(Clone, Copy)]
struct Grid {
    spacing: Option<f64>,
}

impl Grid {
    fn of(schema: &Schema) -> Self {
        let stated = schema
            .with_branches()
            .find_map(|part| part.get(&Keyword::MultipleOf)?.as_f64());
        Self {
            spacing: stated.filter(|spacing| *spacing > 0.0),
        }
    }

    /// Goes up to the next allowed number, and from there by `steps` further.
    fn near(self, number: f64, steps: f64) -> f64 {
        match self.spacing {
            Some(spacing) => ((number / spacing).ceil() + steps) * spacing,
            None => number + steps,
        }
    }
}

fn to_json(number: f64) -> Value {
    /// Up to about here, a float holds every whole number.
    const LARGEST_EXACT: f64 = 9e15;

    if number.fract() == 0.0 && number.abs() < LARGEST_EXACT {
        return Value::from(number as i64);
    }
    // This rounds away the noise of binary fractions, so that three times 0.1 is 0.3.
    Value::from(format!("{number:.12e}").parse().unwrap_or(number))
}
