//! What the server counts for one part of a rule while it runs, apart from the parts inside it.

use cel::common::ast::operators::{
    ADD, EQUALS, GREATER, GREATER_EQUALS, IN, LESS, LESS_EQUALS, NOT_EQUALS,
};

use super::{CALL_WITH_NEW_LIST, matching, per_pair, reading, reading_twice};
use crate::validate::cel::expr::{Access, Call, Expr, type_named};
use crate::validate::cel::stop::Evaluated;
use crate::validate::cel::value::Value;

/// A chain such as `self.a[0].b` costs 1 for each link, and 1 as a whole. This is the latter.
///
/// It is free in `has()`, and where the chain starts with `?:` or with the name of a type.
pub fn of_chain(expression: &Expr) -> u64 {
    let is_charged = match expression {
        Expr::Variable(name) => type_named(name).is_none(),
        Expr::Field(field) if field.access == Access::Test => false,
        _ => holder_of(expression).is_some_and(|holder| !starts_with_choice(holder)),
    };
    is_charged.into()
}

/// An optional field or item costs nothing if it is absent.
pub fn of_lookup(found: &Evaluated) -> u64 {
    match found {
        Ok(Value::Optional(None)) => 0,
        _ => 1,
    }
}

fn starts_with_choice(chain: &Expr) -> bool {
    holder_of(chain).map_or(matches!(chain, Expr::Choice(_)), starts_with_choice)
}

fn holder_of(link: &Expr) -> Option<&Expr> {
    match link {
        Expr::Field(field) => Some(&field.object),
        Expr::Call(call) if call.is_lookup() => call.arguments.first(),
        _ => None,
    }
}

/// Whether a call is free if its last argument is a constant.
///
/// The server converts a constant beforehand, and makes a set of a constant list.
pub fn is_free_for_constant(call: &Call, arguments: &[Value]) -> bool {
    let is_scalar = |item: &Value| {
        matches!(
            item,
            Value::Bool(_) | Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::Text(_)
        )
    };
    match (call.name.as_str(), arguments) {
        (IN, [_, Value::List(list)]) => list.items.first().is_none_or(is_scalar),
        _ => call.is_conversion(),
    }
}

pub fn of_call(call: &Call, arguments: &[Value]) -> u64 {
    let name = call.name.as_str();
    match (name, arguments) {
        (EQUALS, [left, _]) if is_of_a_library(left) => 1,
        (EQUALS | NOT_EQUALS, [left, right]) => reading(left.size().min(right.size())),
        (LESS | LESS_EQUALS | GREATER | GREATER_EQUALS, [left, right]) if is_string(left) => {
            reading(left.size().min(right.size()))
        }
        (ADD, [left, right]) if is_string(left) => reading(left.size() + right.size()),
        (IN, [_, list @ Value::List(_)]) => list.size(),
        ("or" | "orValue", _) => 0,
        ("matches", _) if !call.is_method => 1,
        (_, [first, others @ ..]) => of_string_function(name, first, others)
            .or_else(|| of_list_function(name, first, others))
            .or_else(|| of_parser(name, first, others))
            .unwrap_or(1),
        (_, []) => 1,
    }
}

fn is_of_a_library(value: &Value) -> bool {
    matches!(
        value,
        Value::Quantity(_)
            | Value::Ip(_)
            | Value::Cidr(_)
            | Value::Format(_)
            | Value::Url(_)
            | Value::Semver(_)
    )
}

fn is_string(value: &Value) -> bool {
    matches!(value, Value::Text(_) | Value::Bytes(_))
}

fn of_string_function(name: &str, text: &Value, others: &[Value]) -> Option<u64> {
    Some(match (name, text, others) {
        ("bytes", Value::Text(_), _)
        | ("string", Value::Bytes(_), _)
        | ("startsWith" | "endsWith" | "format" | "strings.quote", ..)
        | ("lowerAscii" | "upperAscii" | "substring" | "trim" | "url", ..) => reading(text.size()),
        ("replace" | "split", ..) => reading_twice(text.size()),
        ("contains", _, [part]) => reading(text.size()) * reading(part.size()),
        ("matches" | "find" | "findAll", _, [pattern, ..]) => matching(text.size(), pattern.size()),
        _ => return None,
    })
}

fn of_list_function(name: &str, list: &Value, others: &[Value]) -> Option<u64> {
    let count = |number: &i64| u64::try_from(*number).unwrap_or(0);
    let making_list = |items: u64| items.saturating_add(CALL_WITH_NEW_LIST);

    Some(match (name, list, others) {
        ("isSorted" | "sum" | "max" | "min" | "indexOf" | "lastIndexOf" | "includes", ..) => {
            scanning(list)
        }
        ("join", Value::List(parts), _) => {
            let separator = others.first().map_or(0, Value::size);
            let text: u64 = parts.items.iter().map(Value::size).sum();
            reading_twice(text + separator * list.size().saturating_sub(1))
        }
        ("sets.contains" | "sets.intersects", _, [other]) => 1 + list.size() * other.size(),
        ("sets.equivalent", _, [other]) => 1 + 2 * list.size() * other.size(),
        ("slice", _, [Value::Int(start), Value::Int(end)]) => {
            making_list(count(end).min(list.size()).saturating_sub(count(start)))
        }
        ("lists.range", Value::Int(end), _) => making_list(count(end)),
        ("reverse" | "flatten", _, []) => making_list(list.size()),
        ("flatten", _, [Value::Int(depth)]) => {
            making_list(list.size().saturating_mul(count(depth)))
        }
        ("distinct" | "sort", Value::List(all), _) => {
            of_sorting(all.items.len(), all.items.first())
        }
        _ => return None,
    })
}

/// The first key tells what all of them are.
pub fn of_sorting(items: usize, first_key: Option<&Value>) -> u64 {
    let pairs = (items as f64).powi(2);
    let comparing = pairs * per_pair(first_key.is_some_and(is_string));
    (comparing as u64).saturating_add(CALL_WITH_NEW_LIST)
}

/// Here the server counts bytes and rounds down, so a short string is free.
fn scanning(value: &Value) -> u64 {
    let of_bytes = |length: usize| (length as f64 * 0.1) as u64;
    match value {
        Value::Text(text) => of_bytes(text.len()),
        Value::Bytes(bytes) => of_bytes(bytes.len()),
        Value::List(list) => list.items.iter().map(scanning).sum(),
        Value::Map(map) => {
            let entries = map.entries.iter();
            entries
                .map(|(key, own)| scanning(key) + scanning(own))
                .sum()
        }
        _ => 1,
    }
}

/// These read a string as an address, a quantity, a version or a name.
fn of_parser(name: &str, first: &Value, others: &[Value]) -> Option<u64> {
    let parsing = |value: &Value| match value {
        Value::Text(_) => reading(value.size()),
        _ => 0,
    };
    Some(match (name, first, others) {
        ("ip", Value::Cidr(_), _) => 1,
        ("ip" | "isIP" | "cidr" | "isCIDR", ..)
        | ("quantity" | "isQuantity" | "semver" | "isSemver", ..) => parsing(first),
        ("ip.isCanonical", ..) => reading_twice(first.size()),
        ("containsIP", _, [other]) => reading_twice(first.size()) + parsing(other),
        ("containsCIDR", _, [other]) => {
            reading_twice(first.size()) + reading(first.size()) + 1 + parsing(other)
        }
        ("validate", Value::Format(format), [text]) => {
            matching(text.size(), length_of_pattern(format))
        }
        _ => return None,
    })
}

/// The server prices a named format as a pattern of this length.
fn length_of_pattern(format: &str) -> u64 {
    match format.trim_end_matches("Prefix") {
        "dns1123Label" | "dns1035Label" => 30,
        "labelValue" => 40,
        "uuid" => 70,
        "date" | "datetime" => 72,
        "byte" => 84,
        "uri" => 1103,
        _ => 60,
    }
}
