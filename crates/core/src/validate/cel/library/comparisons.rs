//! `!`, `==`, `<` and their like.

use std::cmp::Ordering;

use cel::common::ast::operators::{
    EQUALS, GREATER, GREATER_EQUALS, LESS, LESS_EQUALS, LOGICAL_NOT, NOT_EQUALS,
};

use crate::validate::cel::function::{Function, Implementation, function, method};
use crate::validate::cel::stop::{Evaluated, error};
use crate::validate::cel::types::Type::{
    self, A, Bool, Bytes, Double, Duration, Int, Text, Timestamp, Uint,
};
use crate::validate::cel::value::Value;

/// The types that have an order.
pub const COMPARABLE: [Type; 8] = [Int, Uint, Double, Text, Bool, Bytes, Duration, Timestamp];
const NUMBERS: [Type; 3] = [Int, Uint, Double];

const ORDERINGS: [(&str, Implementation); 4] = [
    (LESS, |a| Ok(order(a)?.is_lt().into())),
    (LESS_EQUALS, |a| Ok(order(a)?.is_le().into())),
    (GREATER, |a| Ok(order(a)?.is_gt().into())),
    (GREATER_EQUALS, |a| Ok(order(a)?.is_ge().into())),
];

pub fn functions() -> Vec<Function> {
    let mut functions = vec![
        function(LOGICAL_NOT, &[Bool], Bool, |a| Ok((!a[0].flag()?).into())),
        function(EQUALS, &[A, A], Bool, |a| Ok(a[0].equals(&a[1]).into())),
        function(NOT_EQUALS, &[A, A], Bool, |a| {
            Ok((!a[0].equals(&a[1])).into())
        }),
    ];
    for (operator, body) in ORDERINGS {
        for operands in comparable_pairs() {
            functions.push(function(operator, &operands, Bool, body));
        }
    }
    functions
}

/// Quantities and versions have methods in place of the operators.
pub fn methods_of(compared: &Type) -> [Function; 3] {
    let both = [compared.clone(), compared.clone()];
    [
        method("isLessThan", &both, Bool, |a| Ok(order(a)?.is_lt().into())),
        method("isGreaterThan", &both, Bool, |a| {
            Ok(order(a)?.is_gt().into())
        }),
        method("compareTo", &both, Int, |a| {
            Ok(Value::Int(order(a)? as i64))
        }),
    ]
}

/// Numbers of different types can be ordered, although `==` does not take them.
fn comparable_pairs() -> Vec<[Type; 2]> {
    let mut pairs = Vec::new();
    for left in COMPARABLE {
        for right in COMPARABLE {
            if left == right || (NUMBERS.contains(&left) && NUMBERS.contains(&right)) {
                pairs.push([left.clone(), right]);
            }
        }
    }
    pairs
}

fn order(operands: &[Value]) -> Evaluated<Ordering> {
    if operands.iter().any(Value::is_nan) {
        return Err(error("NaN has no order"));
    }
    Ok(operands[0].cmp(&operands[1]))
}
