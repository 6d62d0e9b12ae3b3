//! Reads a comparison of a term with a whole number, such as `self.ports.size() <= 8`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use cel::common::ast::operators::{
    EQUALS, GREATER, GREATER_EQUALS, IN, LESS, LESS_EQUALS, NOT_EQUALS,
};
use crdbook_core::validate::cel::{Call, Expr, Value};

pub struct NumberComparison<'a> {
    pub term: &'a Expr,
    pub constant: i64,
    /// How the term may compare with the constant for the result to be true.
    pub true_for: Vec<Ordering>,
}

impl<'a> NumberComparison<'a> {
    pub fn of(call: &'a Call) -> Option<Self> {
        let true_for = match call.name.as_str() {
            LESS => vec![Less],
            LESS_EQUALS => vec![Less, Equal],
            EQUALS => vec![Equal],
            NOT_EQUALS => vec![Less, Greater],
            GREATER_EQUALS => vec![Equal, Greater],
            GREATER => vec![Greater],
            _ => return None,
        };
        match &call.arguments[..] {
            [term, Expr::Literal(Value::Int(constant))] => Some(Self {
                term,
                constant: *constant,
                true_for,
            }),
            [Expr::Literal(Value::Int(constant)), term] => Some(Self {
                term,
                constant: *constant,
                true_for: true_for.into_iter().map(Ordering::reverse).collect(),
            }),
            _ => None,
        }
    }

    pub fn holds_for(&self, number: i64) -> bool {
        self.true_for.contains(&number.cmp(&self.constant))
    }
}

pub fn is_comparison(call: &Call) -> bool {
    matches!(
        call.name.as_str(),
        EQUALS | NOT_EQUALS | GREATER | GREATER_EQUALS | LESS | LESS_EQUALS | IN
    )
}
