//! Lists values to try for a field that is no list and no object.

use serde_json::{Value, json};

use super::{numbers, strings};
use crate::model::{Keyword, Schema, Type};

/// Gives values of the right type, the most natural first. Not all of them are valid.
pub fn candidates(schema: &Schema, name: &str) -> Box<dyn Iterator<Item = Value>> {
    let constants = schema.go.iter().flat_map(|facts| &facts.values);
    let mut known: Vec<Value> = constants.map(|known| known.value.clone()).collect();
    known.retain(|value| value != "");
    Box::new(known.into_iter().chain(made_up(schema, name)))
}

fn made_up(schema: &Schema, name: &str) -> Box<dyn Iterator<Item = Value>> {
    if schema.flag(&Keyword::IntOrString) {
        let strings = strings::candidates(schema, name);
        let numbers = numbers::candidates(schema, name);
        // With a pattern, it is usually a quantity, which people write as a string.
        let prefers_string = schema.has(&Keyword::Pattern) && !name.to_lowercase().contains("port");
        return if prefers_string {
            Box::new(strings.chain(numbers))
        } else {
            Box::new(numbers.chain(strings))
        };
    }

    match schema.declared_type {
        Some(Type::Boolean) => Box::new([json!(true), json!(false)].into_iter()),
        Some(Type::Integer | Type::Number) => Box::new(numbers::candidates(schema, name)),
        Some(Type::String) => Box::new(strings::candidates(schema, name)),
        _ => Box::new(std::iter::once(json!({})).chain(strings::candidates(schema, name))),
    }
}
