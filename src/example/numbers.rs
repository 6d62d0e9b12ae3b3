//! Numbers that suit a field's name and bounds.

use serde_json::Value;

use crate::model::{Keyword, Schema, Type};
use crate::text::words;
use crate::validate::cel;

pub fn candidates(schema: &Schema, name: &str) -> impl Iterator<Item = Value> + use<> {
    let words = words(name);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let natural = match () {
        () if has(&["port", "ports"]) => 8080.0,
        () if has(&["seconds", "timeout", "interval", "period", "ttl", "days"]) => 30.0,
        () if has(&["percent", "percentage"]) => 50.0,
        () if has(&["code", "status"]) => 200.0,
        () if has(&["size", "limit", "max", "capacity"]) => 10.0,
        () => 1.0,
    };
    let schemas = || {
        std::iter::once(schema).chain(
            schema
                .junctors()
                .into_iter()
                .flat_map(|(_, branches)| branches)
                .map(|branch| &**branch),
        )
    };
    let stated = |keyword: Keyword| schemas().filter_map(move |schema| schema.get(&keyword));
    let in_rules = schema
        .rules
        .iter()
        .filter_map(cel::compile)
        .flat_map(|program| program.mentions.literals.clone());
    let exact: Vec<Value> = stated(Keyword::Minimum)
        .chain(stated(Keyword::Maximum))
        .cloned()
        .chain(in_rules)
        .filter(Value::is_number)
        .collect();
    let edges: Vec<f64> = exact.iter().filter_map(Value::as_f64).collect();
    let step = stated(Keyword::MultipleOf)
        .find_map(Value::as_f64)
        .filter(|step| *step > 0.0);
    let snap = move |number: f64, offset: f64| {
        step.map_or(number + offset, |step| {
            ((number / step).ceil() + offset) * step
        })
    };

    let near_edges = edges
        .iter()
        .flat_map(|&edge| [0.0, 1.0, -1.0].map(|offset| snap(edge, offset)));
    let between = edges
        .windows(2)
        .map(|pair| pair[0].midpoint(pair[1]))
        .filter(|_| schema.declared_type == Some(Type::Number));
    let first: Vec<f64> = [snap(natural, 0.0), snap(1.0, 0.0)]
        .into_iter()
        .chain(near_edges)
        .chain(between)
        .collect();
    let lowest = edges.first().copied().unwrap_or(natural);
    let counting = (1..=200)
        .flat_map(move |offset| [snap(natural, offset.into()), snap(lowest, offset.into())]);
    let allowed: Vec<Value> = schemas()
        .flat_map(|schema| schema.list(&Keyword::Enum))
        .cloned()
        .collect();
    first
        .into_iter()
        .map(to_json)
        .chain(exact)
        .chain(allowed)
        .chain([0.into()])
        .chain(counting.map(to_json))
}

/// Rounds away the noise of binary fractions, so that three times 0.1 is 0.3.
fn to_json(number: f64) -> Value {
    let rounded = format!("{number:.12e}").parse().unwrap_or(number);
    if number.fract() == 0.0 && number.abs() < 9e15 {
        (number as i64).into()
    } else {
        Value::from(rounded)
    }
}
