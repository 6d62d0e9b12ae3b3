//! `int()`, `string()` and the other functions that change a value's type.

use chrono::SecondsFormat;

use super::arithmetic::narrowed;
use crate::util::text::shorten;
use crate::validate::cel::function::{Function, function};
use crate::validate::cel::stop::{Evaluated, Stop, error};
use crate::validate::cel::types::Type::{
    A, Bool, Bytes, Cidr, Double, Duration, Dyn, Int, Ip, Meta, Text, Timestamp, Uint,
};
use crate::validate::cel::value::Value;
use crate::validate::formats::time::SECOND;

pub fn functions() -> Vec<Function> {
    let mut functions = vec![
        function("dyn", &[A], Dyn, unchanged).in_constant_time(),
        function("type", &[A], Meta, |a| Ok(Value::Type(a[0].type_name()))).in_constant_time(),
        function("bool", &[Bool], Bool, unchanged),
        function("bool", &[Text], Bool, |a| {
            parsed(&a[0], "a bool", parse_bool)
        }),
        function("bytes", &[Bytes], Bytes, unchanged),
        function("bytes", &[Text], Bytes, |a| {
            Ok(Value::Bytes(a[0].text()?.as_bytes().into()))
        }),
        function("int", &[Duration], Int, |a| Ok(a[0].duration()?.into())),
        function("int", &[Timestamp], Int, |a| {
            Ok(a[0].timestamp()?.timestamp().into())
        }),
    ];
    for source in [Int, Uint, Double, Text] {
        let source = [source];
        functions.push(function("int", &source, Int, |a| to_int(&a[0])));
        functions.push(function("uint", &source, Uint, |a| to_uint(&a[0])));
        functions.push(function("double", &source, Double, |a| to_double(&a[0])));
    }
    for source in [
        Text, Int, Uint, Double, Bool, Bytes, Duration, Timestamp, Ip, Cidr,
    ] {
        functions.push(function("string", &[source], Text, |a| {
            Ok(to_text(&a[0])?.into())
        }));
    }
    functions
}

pub fn unchanged(arguments: &[Value]) -> Evaluated {
    Ok(arguments[0].clone())
}

/// Reads a string as something else. `noun` completes the words "is not".
pub fn parsed(text: &Value, noun: &str, parse: impl Fn(&str) -> Option<Value>) -> Evaluated {
    let text = text.text()?;
    parse(text).ok_or_else(|| error(format!("{:?} is not {noun}", shorten(text, 60))))
}

fn parse_bool(text: &str) -> Option<Value> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true.into()),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false.into()),
        _ => None,
    }
}

fn to_int(value: &Value) -> Evaluated {
    match value {
        Value::Text(_) => parsed(value, "an int", |text| text.parse().ok().map(Value::Int)),
        // CEL refuses the smallest int too, where it comes as a double.
        Value::Double(number) if *number <= i64::MIN as f64 => narrowed(None).map(Value::Int),
        _ => narrowed(whole_part(value)).map(Value::Int),
    }
}

fn to_uint(value: &Value) -> Evaluated {
    match value {
        Value::Text(_) => parsed(value, "a uint", |text| {
            let number = text.parse().ok().filter(|_| !text.starts_with('+'));
            number.map(Value::Uint)
        }),
        Value::Double(number) if *number < 0.0 => narrowed(None).map(Value::Uint),
        _ => narrowed(whole_part(value)).map(Value::Uint),
    }
}

fn whole_part(value: &Value) -> Option<i128> {
    match *value {
        Value::Int(number) => Some(number.into()),
        Value::Uint(number) => Some(number.into()),
        Value::Double(number) if number.is_finite() => Some(number as i128),
        _ => None,
    }
}

fn to_double(value: &Value) -> Evaluated {
    match *value {
        Value::Int(number) => Ok(Value::Double(number as f64)),
        Value::Uint(number) => Ok(Value::Double(number as f64)),
        Value::Double(number) => Ok(Value::Double(number)),
        _ => parsed(value, "a double", parse_double),
    }
}

/// `Inf` is a double, but digits that are too many for one are not.
fn parse_double(text: &str) -> Option<Value> {
    // Go allows an underscore between two digits.
    let groups: Vec<&str> = text.split('_').collect();
    let is_grouped_well = groups.windows(2).all(|pair| {
        pair[0].ends_with(|c: char| c.is_ascii_digit())
            && pair[1].starts_with(|c: char| c.is_ascii_digit())
    });
    let number: f64 = groups.concat().parse().ok().filter(|_| is_grouped_well)?;
    let has_overflowed = number.is_infinite() && text.contains(|c: char| c.is_ascii_digit());
    (!has_overflowed).then_some(Value::Double(number))
}

pub fn to_text(value: &Value) -> Evaluated<String> {
    Ok(match value {
        Value::Text(text) => text.to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) => double_as_in_go(*number),
        Value::Bytes(bytes) => {
            String::from_utf8(bytes.to_vec()).map_err(|_| error("the bytes are not UTF-8"))?
        }
        Value::Duration(nanoseconds) => format!("{}s", *nanoseconds as f64 / SECOND as f64),
        Value::Timestamp(time) => {
            without_trailing_zeros(&time.to_rfc3339_opts(SecondsFormat::Nanos, true))
        }
        Value::Ip(address) => address.to_string(),
        Value::Cidr(range) => format!("{}/{}", range.address, range.bits),
        _ => return Err(Stop::WrongTypes),
    })
}

/// Go's `%g` writes 0.0001 and 123456 in full, but `1e-05` and `1.234567e+06`.
fn double_as_in_go(number: f64) -> String {
    let scientific = format!("{number:e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return format!("{number:+}").replace("inf", "Inf");
    };
    match exponent.parse::<i32>() {
        Ok(exponent) if !(-4..6).contains(&exponent) => {
            format!("{digits}e{exponent:+03}")
        }
        _ => number.to_string(),
    }
}

/// Shortens the nine decimals of a time's seconds.
fn without_trailing_zeros(time: &str) -> String {
    let Some((start, rest)) = time.split_once('.') else {
        return time.to_owned();
    };
    let (decimals, zone) = rest.split_at(9);
    match decimals.trim_end_matches('0') {
        "" => format!("{start}{zone}"),
        decimals => format!("{start}.{decimals}{zone}"),
    }
}
