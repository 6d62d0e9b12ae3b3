//! Reads the arguments of kubebuilder's markers, such as `Fast;Slow` or `rule="…",message="…"`.

use crdbook_core::model::{Schema, Type};
use crdbook_core::util::text::outside_quotes;
use serde_json::{Map, Value};

use super::bad_markers::MarkerFault;
use crate::go::strings::unquote;

/// Braces may nest this deeply, which keeps the work on one marker small.
const DEEPEST: usize = 16;

/// Reads a value that the schema is to take, such as its default.
///
/// A marker has no types: `1.10` may be meant as a string, and `{}` as an empty list.
pub fn value_for(schema: &Schema, text: &str) -> Result<Value, MarkerFault> {
    let text = text.trim();
    if text == "null" {
        return Ok(Value::Null);
    }

    match schema.declared_type {
        Some(Type::String) => string(text).map(Value::from),
        Some(Type::Integer) => number(text)
            .ok()
            .filter(|number| number.as_f64().is_some_and(|own| own.fract() == 0.0))
            .ok_or(MarkerFault::MustBe("a whole number")),
        Some(Type::Number) => number(text),
        Some(Type::Boolean) if !text.is_empty() => flag(text).map(Value::from),
        Some(Type::Array) if !text.starts_with('[') => {
            let any_item = Schema::default();
            values_for(schema.items.as_deref().unwrap_or(&any_item), text)
        }
        Some(Type::Object) => Some(any_value(text, 0)?)
            .filter(Value::is_object)
            .ok_or(MarkerFault::MustBe("an object, such as `{name: value}`")),
        _ => any_value(text, 0),
    }
}

/// Reads a list of values that the schema is to take.
pub fn values_for(schema: &Schema, text: &str) -> Result<Value, MarkerFault> {
    let items = list(text)?.into_iter();
    items.map(|item| value_for(schema, item)).collect()
}

/// Splits `a;b` or `{a, b}` into its items, as they are written.
fn list(text: &str) -> Result<Vec<&str>, MarkerFault> {
    let text = text.trim();
    let mut items = match between(text, '{', '}') {
        Some(inside) => split(inside, ','),
        None if text.is_empty() || text.starts_with('{') || split(text, ',').len() > 1 => {
            return Err(MarkerFault::MustBe("a list, such as `a;b` or `{a, b}`"));
        }
        None => split(text, ';'),
    };
    items.retain(|item| !item.trim().is_empty());
    Ok(items)
}

/// Reads a list of names.
pub fn strings(text: &str) -> Result<Vec<String>, MarkerFault> {
    list(text)?.into_iter().map(string).collect()
}

/// Splits `name=value,name=value` into its pairs.
pub fn named(text: &str) -> Result<Vec<(&str, &str)>, MarkerFault> {
    let mut pairs = Vec::new();
    for part in split(text, ',') {
        match part.split_once('=') {
            Some((name, value)) => pairs.push((name.trim(), value)),
            None if part.trim().is_empty() => {}
            None => return Err(MarkerFault::MustBe("pairs such as `name=\"value\"`")),
        }
    }
    Ok(pairs)
}

/// Reads a string, with or without quotes.
pub fn string(text: &str) -> Result<String, MarkerFault> {
    let text = text.trim();
    if !text.is_empty() && !text.starts_with(['"', '`']) {
        return Ok(text.to_owned());
    }

    // Go refuses `"\d"`, but what it means is plain.
    let as_typed = || between(text, '"', '"').filter(|inside| !inside.contains('"'));
    unquote(text)
        .or_else(|| as_typed().map(str::to_owned))
        .ok_or(MarkerFault::MustBe("a string"))
}

pub fn number(text: &str) -> Result<Value, MarkerFault> {
    let text = text.trim();
    let in_json = serde_json::from_str(text).ok().filter(Value::is_number);
    // Go also has `007` and `.5`.
    in_json
        .or_else(|| text.parse::<i64>().ok().map(Value::from))
        .or_else(|| text.parse::<f64>().ok().map(Value::from))
        .filter(Value::is_number)
        .ok_or(MarkerFault::MustBe("a number"))
}

/// A flag without a value is on.
pub fn flag(text: &str) -> Result<bool, MarkerFault> {
    match text.trim() {
        "" | "true" => Ok(true),
        "false" => Ok(false),
        _ => Err(MarkerFault::MustBe("true or false")),
    }
}

/// Reads a string, a number, a flag, `a;b`, `{a, b}` or `{key: value}`.
fn any_value(text: &str, depth: usize) -> Result<Value, MarkerFault> {
    const MALFORMED: MarkerFault = MarkerFault::MustBe("`{a, b}` or `{name: value}`");

    let text = text.trim();
    if let Ok(json) = serde_json::from_str(text) {
        return Ok(json);
    }
    if let parts @ [_, _, ..] = &split(text, ';')[..] {
        return parts.iter().map(|part| any_value(part, depth)).collect();
    }
    if !text.starts_with('{') {
        return string(text).map(Value::from);
    }

    let inside = between(text, '{', '}').filter(|_| depth < DEEPEST);
    let mut parts = split(inside.ok_or(MALFORMED)?, ',');
    parts.retain(|part| !part.trim().is_empty());

    // The first part tells a list from an object.
    if parts.first().is_some_and(|first| entry(first).is_none()) {
        return parts
            .iter()
            .map(|part| any_value(part, depth + 1))
            .collect();
    }
    let mut entries = Map::new();
    for part in parts {
        let (key, value) = entry(part).ok_or(MALFORMED)?;
        entries.insert(string(key)?, any_value(value, depth + 1)?);
    }
    Ok(entries.into())
}

/// Splits `key: value`.
fn entry(text: &str) -> Option<(&str, &str)> {
    let key = *split(text, ':').first()?;
    Some((key, text[key.len()..].strip_prefix(':')?))
}

fn between(text: &str, opening: char, closing: char) -> Option<&str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

/// Splits at each separator that stands outside all quotes and braces.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut open_braces = 0_usize;
    for (offset, letter) in outside_quotes(text) {
        match letter {
            '{' => open_braces += 1,
            '}' => open_braces = open_braces.saturating_sub(1),
            _ if letter == separator && open_braces == 0 => {
                parts.push(&text[start..offset]);
                start = offset + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn value(text: &str) -> Value {
        any_value(text, 0).unwrap()
    }

    #[test]
    fn braces_hold_a_list_or_an_object() {
        assert_eq!(value(r#"{a, "b,c", 3}"#), json!(["a", "b,c", 3]));
        assert_eq!(
            value(r#"{{type: Ready, at: "1:2"}}"#),
            json!([{"type": "Ready", "at": "1:2"}])
        );
        assert_eq!(value("{}"), json!({}));
    }

    #[test]
    fn a_list_may_have_semicolons() {
        assert_eq!(value(r#"Fast;"a;b";"";1"#), json!(["Fast", "a;b", "", 1]));
    }

    #[test]
    fn a_comma_in_a_rule_parts_nothing() {
        let pairs = named(r#"rule="self.all(a, a != \"=\")",message=`one, two`"#).unwrap();

        assert_eq!(string(pairs[0].1).unwrap(), r#"self.all(a, a != "=")"#);
        assert_eq!(string(pairs[1].1).unwrap(), "one, two");
    }
}
