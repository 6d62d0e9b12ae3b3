//! `'%s of %d'.format([a, b])`, with which rules word their messages.

use super::conversions::to_text;
use super::strings::quoted;
use crate::validate::cel::function::{Function, method};
use crate::validate::cel::stop::{Evaluated, Stop, error};
use crate::validate::cel::types::Type::{Dyn, Text};
use crate::validate::cel::types::list;
use crate::validate::cel::value::Value;

const USUAL_DECIMALS: u8 = 6;

pub fn functions() -> Vec<Function> {
    vec![method("format", &[Text, list(Dyn)], Text, format)]
}

fn format(arguments: &[Value]) -> Evaluated {
    let mut rest = arguments[0].text()?;
    let mut values = arguments[1].items()?.iter();

    let mut text = String::new();
    while let Some((before, clause)) = rest.split_once('%') {
        text += before;
        let from_verb = clause.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit());
        let precision = &clause[..clause.len() - from_verb.len()];
        let verb = from_verb.chars().next();
        let verb = verb.ok_or_else(|| error("the format ends in the middle of a clause"))?;
        rest = &from_verb[verb.len_utf8()..];

        if verb == '%' && precision.is_empty() {
            text.push('%');
        } else {
            let value = values
                .next()
                .ok_or_else(|| error("the format has too few values"))?;
            text += &formatted(value, verb, decimals(precision)?)?;
        }
    }
    Ok((text + rest).into())
}

fn decimals(precision: &str) -> Evaluated<u8> {
    match precision.strip_prefix('.') {
        Some(digits) => digits.parse().map_err(|_| Stop::Unsupported),
        None if precision.is_empty() => Ok(USUAL_DECIMALS),
        None => Err(error("a clause of the format has a width")),
    }
}

fn formatted(value: &Value, verb: char, decimals: u8) -> Evaluated<String> {
    match (verb, value) {
        ('s', Value::List(_) | Value::Map(_) | Value::Null) => as_literal(value),
        ('s', Value::Type(name)) => Ok((*name).to_owned()),
        ('s', _) => to_text(value),
        ('f', Value::Double(number)) if number.is_finite() => Ok(with_commas(*number, decimals)),
        // What Go writes for these depends on its tables of languages.
        ('f' | 'e', Value::Double(_) | Value::Text(_)) => Err(Stop::Unsupported),
        ('b', Value::Bool(flag)) => Ok(u8::from(*flag).to_string()),
        ('X', _) => Ok(formatted(value, 'x', decimals)?.to_uppercase()),
        ('x', Value::Text(text)) => Ok(hexadecimal(text.as_bytes())),
        ('x', Value::Bytes(bytes)) => Ok(hexadecimal(bytes)),
        (_, Value::Int(number)) if *number < 0 => {
            Ok(format!("-{}", whole_number(number.unsigned_abs(), verb)?))
        }
        (_, Value::Int(number)) => whole_number(number.unsigned_abs(), verb),
        (_, Value::Uint(number)) => whole_number(*number, verb),
        _ => Err(error(format!(
            "`%{verb}` does not take a {}",
            value.type_name()
        ))),
    }
}

fn whole_number(number: u64, verb: char) -> Evaluated<String> {
    match verb {
        'd' => Ok(number.to_string()),
        'b' => Ok(format!("{number:b}")),
        'o' => Ok(format!("{number:o}")),
        'x' => Ok(format!("{number:x}")),
        _ => Err(error(format!("`%{verb}` does not take a whole number"))),
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Writes 1234.5 as `1,234.50`.
fn with_commas(number: f64, decimals: u8) -> String {
    let mut text = format!("{number:.0$}", usize::from(decimals));
    let first_digit = usize::from(text.starts_with('-'));
    let mut end_of_group = text.find('.').unwrap_or(text.len());
    while end_of_group > first_digit + 3 {
        end_of_group -= 3;
        text.insert(end_of_group, ',');
    }
    text
}

/// Writes a value as it would stand inside a list.
fn as_literal(value: &Value) -> Evaluated<String> {
    Ok(match value {
        Value::Null => "null".to_owned(),
        Value::Text(text) => quoted(text),
        Value::Bytes(_) => format!("b{}", quoted(&to_text(value)?)),
        Value::Double(number) => format!("{number:.6}"),
        Value::Duration(_) => format!("duration(\"{}\")", to_text(value)?),
        Value::Timestamp(_) => format!("timestamp(\"{}\")", to_text(value)?),
        Value::List(list) => {
            let items: Vec<String> = list
                .items
                .iter()
                .map(as_literal)
                .collect::<Evaluated<_>>()?;
            format!("[{}]", items.join(", "))
        }
        Value::Map(map) => {
            let mut entries = Vec::new();
            for (key, value) in &map.entries {
                entries.push(format!("{}:{}", as_literal(key)?, as_literal(value)?));
            }
            format!("{{{}}}", entries.join(", "))
        }
        _ => to_text(value)?,
    })
}
