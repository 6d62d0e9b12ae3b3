//! `+`, `-`, `*`, `/` and `%`.

use cel::common::ast::operators::{ADD, DIVIDE, MODULO, MULTIPLY, NEGATE, SUBSTRACT};

use crate::validate::cel::function::{Function, function};
use crate::validate::cel::stop::{Evaluated, Stop, error};
use crate::validate::cel::types::Type::{Bytes, Double, Duration, Int, Text, Uint};
use crate::validate::cel::value::Value;

pub fn functions() -> Vec<Function> {
    let mut functions = vec![
        function(ADD, &[Text, Text], Text, |a| {
            Ok([a[0].text()?, a[1].text()?].concat().into())
        }),
        function(ADD, &[Bytes, Bytes], Bytes, join_bytes),
        function(NEGATE, &[Int], Int, negate),
        function(NEGATE, &[Double], Double, negate),
    ];
    for number in [Int, Uint, Double, Duration] {
        let both = [number.clone(), number.clone()];
        functions.push(function(ADD, &both, number.clone(), add));
        functions.push(function(SUBSTRACT, &both, number.clone(), subtract));
        if number != Duration {
            functions.push(function(MULTIPLY, &both, number.clone(), multiply));
            functions.push(function(DIVIDE, &both, number.clone(), divide));
        }
        if number == Int || number == Uint {
            functions.push(function(MODULO, &both, number, remainder));
        }
    }
    functions
}

pub fn add(operands: &[Value]) -> Evaluated {
    compute(operands, i128::checked_add, |a, b| a + b)
}

fn subtract(operands: &[Value]) -> Evaluated {
    compute(operands, i128::checked_sub, |a, b| a - b)
}

fn multiply(operands: &[Value]) -> Evaluated {
    compute(operands, i128::checked_mul, |a, b| a * b)
}

fn divide(operands: &[Value]) -> Evaluated {
    refuse_zero(&operands[1])?;
    compute(operands, i128::checked_div, |a, b| a / b)
}

fn remainder(operands: &[Value]) -> Evaluated {
    // A remainder fails wherever the division does.
    divide(operands)?;
    compute(operands, i128::checked_rem, |a, b| a % b)
}

fn refuse_zero(divisor: &Value) -> Evaluated<()> {
    match divisor {
        Value::Int(0) | Value::Uint(0) => Err(error("division by zero")),
        _ => Ok(()),
    }
}

fn negate(operands: &[Value]) -> Evaluated {
    match operands[0] {
        Value::Double(number) => Ok(Value::Double(-number)),
        _ => subtract(&[Value::Int(0), operands[0].clone()]),
    }
}

/// Whole numbers are computed with room to spare, and must then fit their type again.
fn compute(
    operands: &[Value],
    on_whole: fn(i128, i128) -> Option<i128>,
    on_double: fn(f64, f64) -> f64,
) -> Evaluated {
    match *operands {
        [Value::Double(a), Value::Double(b)] => Ok(Value::Double(on_double(a, b))),
        [Value::Int(a), Value::Int(b)] => narrowed(on_whole(a.into(), b.into())).map(Value::Int),
        [Value::Uint(a), Value::Uint(b)] => narrowed(on_whole(a.into(), b.into())).map(Value::Uint),
        [Value::Duration(a), Value::Duration(b)] => {
            narrowed(on_whole(a.into(), b.into())).map(Value::Duration)
        }
        _ => Err(Stop::WrongTypes),
    }
}

pub fn narrowed<T: TryFrom<i128>>(number: Option<i128>) -> Evaluated<T> {
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| error("integer overflow"))
}

fn join_bytes(operands: &[Value]) -> Evaluated {
    let joined = [operands[0].bytes()?, operands[1].bytes()?].concat();
    Ok(Value::Bytes(joined.into()))
}
