//! What an unquoted scalar means to kubectl, which follows YAML 1.1 loosely.

use serde_json::{Number, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Number(Number),
}

impl Literal {
    pub fn to_json(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(number.clone()),
        }
    }
}

/// `None` means that the scalar is a string.
pub fn resolve(plain: &str) -> Option<Literal> {
    match plain {
        "" | "~" | "null" | "Null" | "NULL" => Some(Literal::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Some(Literal::Bool(true))
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Some(Literal::Bool(false))
        }
        _ if plain.starts_with('.') => float(plain).map(Literal::Number),
        _ if plain.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-') => {
            let digits = plain.replace('_', "");
            integer(&digits)
                .or_else(|| float(&digits))
                .map(Literal::Number)
        }
        _ => None,
    }
}

fn integer(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    // Rust would accept a second sign here.
    if digits.starts_with('+') {
        return None;
    }

    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Number::from_i128(if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}

/// A whole number is an integer however it was written, so `1e+06` and `1000000` are equal.
fn float(text: &str) -> Option<Number> {
    // Rust would also accept words such as `inf`.
    if !text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))
    {
        return None;
    }

    let number: f64 = text.parse().ok()?;
    if number.fract() == 0.0
        && let Some(whole) = Number::from_i128(number as i128)
    {
        return Some(whole);
    }
    Number::from_f64(number)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_read_as_kubectl_reads_them() {
        let numbers = json!({
            "0644": 420, "089": 89, "0x1F": 31, "-0b11": -3, "1_000": 1000, "+7": 7,
            "1e3": 1000, "1e30": 1e30, ".5": 0.5, "2.0": 2,
            "18446744073709551615": u64::MAX, "-9223372036854775808": i64::MIN,
        });

        for (text, expected) in numbers.as_object().unwrap() {
            assert_eq!(
                resolve(text).map(|literal| literal.to_json()).as_ref(),
                Some(expected),
                "{text}"
            );
        }
    }

    #[test]
    fn look_alikes_stay_strings() {
        for text in [
            "=",
            "12:30",
            "2031-04-05",
            "1.2.3",
            "-",
            "+inf",
            "0x",
            "1e",
            "1e999",
            "yEs",
            "-+1",
            "0x+1",
            "1Gi",
        ] {
            assert_eq!(resolve(text), None, "{text}");
        }
    }
}
