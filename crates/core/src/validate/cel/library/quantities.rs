//! `quantity()` and what can be done with one.

use super::comparisons;
use super::conversions::parsed;
use crate::validate::cel::function::{Function, function, method};
use crate::validate::cel::stop::{Evaluated, Stop, error};
use crate::validate::cel::types::Type::{Bool, Double, Int, Quantity, Text};
use crate::validate::cel::value::Value;
use crate::validate::formats::quantity::{self, Unreadable};

pub fn functions() -> Vec<Function> {
    let mut functions = vec![
        function("quantity", &[Text], Quantity, to_quantity),
        function("isQuantity", &[Text], Bool, is_quantity),
        function("sign", &[Quantity], Int, |a| {
            Ok(Value::Int(a[0].quantity()?.billionths.signum() as i64))
        }),
        method("isInteger", &[Quantity], Bool, |a| {
            Ok(as_integer(a).is_ok().into())
        }),
        method("asInteger", &[Quantity], Int, as_integer),
        method("asApproximateFloat", &[Quantity], Double, |a| {
            Ok(Value::Double(a[0].quantity()?.as_float()))
        }),
    ];
    for other in [Quantity, Int] {
        let operands = [Quantity, other];
        functions.extend([
            method("add", &operands, Quantity, add),
            method("sub", &operands, Quantity, subtract),
        ]);
    }
    functions.extend(comparisons::methods_of(&Quantity));
    functions
}

fn to_quantity(arguments: &[Value]) -> Evaluated {
    match quantity::Quantity::parse(arguments[0].text()?) {
        Err(Unreadable::TooLarge) => Err(Stop::Unsupported),
        read => parsed(&arguments[0], "a quantity", |_| {
            read.ok().map(Value::Quantity)
        }),
    }
}

fn is_quantity(arguments: &[Value]) -> Evaluated {
    let read = quantity::Quantity::parse(arguments[0].text()?);
    Ok((read.err() != Some(Unreadable::Invalid)).into())
}

fn as_integer(arguments: &[Value]) -> Evaluated {
    let integer = arguments[0].quantity()?.as_integer();
    integer
        .map(Value::Int)
        .ok_or_else(|| error("the quantity is no integer"))
}

fn operand(value: &Value) -> Evaluated<quantity::Quantity> {
    match value {
        Value::Int(number) => Ok(quantity::Quantity::of_integer(*number)),
        other => other.quantity(),
    }
}

fn add(operands: &[Value]) -> Evaluated {
    let sum = operands[0].quantity()?.plus(operand(&operands[1])?);
    sum.map(Value::Quantity).ok_or(Stop::Unsupported)
}

fn subtract(operands: &[Value]) -> Evaluated {
    let difference = operands[0].quantity()?.minus(operand(&operands[1])?);
    difference.map(Value::Quantity).ok_or(Stop::Unsupported)
}
