//! Parses constants, and works out their values where that needs no compiler.

use gosyn::token::{LitKind, Operator};
use serde_json::Value;

use super::cursor::{Cursor, Parsed};
use super::tokens::Token;
use crate::go::syntax::{Constant, ConstantValue, Name};

/// What one line of a `const ( … )` passes on to the next.
///
/// A line with nothing but names repeats the type and the expressions of the line before it.
#[derive(Default)]
pub struct ConstantGroup<'t> {
    constant_type: Option<Name>,
    expressions: Vec<&'t [Token]>,
    /// The number of lines so far, which is the value of `iota`.
    iota: i64,
}

impl<'t> ConstantGroup<'t> {
    /// `first` is the token above which the line's comment stands.
    pub fn line(&mut self, cursor: &mut Cursor<'t>, first: &'t Token) -> Parsed<Vec<Constant>> {
        let names = cursor.identifiers()?;
        if !cursor.is_at_statement_end() {
            self.read_type_and_expressions(cursor)?;
        }
        let comment = cursor.comment_since(first);

        let mut constants = Vec::new();
        for (name, expression) in names.into_iter().zip(&self.expressions) {
            let (converted_to, inner) = without_conversion(expression);
            constants.push(Constant {
                name,
                constant_type: self.constant_type.clone().or(converted_to),
                value: self.value_of(inner),
                comment: comment.clone(),
            });
        }
        self.iota += 1;
        Ok(constants)
    }

    fn read_type_and_expressions(&mut self, cursor: &mut Cursor<'t>) -> Parsed<()> {
        self.constant_type = cursor.qualified_name().ok();
        if cursor.current().is(Operator::BarackLeft) {
            cursor.skip();
        }
        if !cursor.take(Operator::Assign) {
            return Err(cursor.expected("`=`"));
        }
        self.expressions = cursor
            .rest_of_statement()
            .split(|token| token.is(Operator::Comma))
            .collect();
        Ok(())
    }

    fn value_of(&self, expression: &[Token]) -> ConstantValue {
        if let Some(value) = self.literal(expression) {
            return ConstantValue::Literal(value);
        }
        if let Some(other) = name_in(expression) {
            return ConstantValue::Same(other);
        }

        let summands = expression.split(|token| token.is(Operator::Add));
        let names = summands.filter_map(|summand| summand.first()?.identifier());
        ConstantValue::Unknown {
            summands: names.map(str::to_owned).collect(),
        }
    }

    fn literal(&self, expression: &[Token]) -> Option<Value> {
        match expression {
            [only] => only
                .string()
                .map(Value::from)
                .or(self.integer(only).map(Value::from))
                .or_else(|| flag_or_fraction(only)),
            [sign, number] if sign.is(Operator::Sub) => Some(Value::from(-self.integer(number)?)),
            [left, plus, right] if plus.is(Operator::Add) => Some(
                self.integer(left)?
                    .checked_add(self.integer(right)?)?
                    .into(),
            ),
            _ => None,
        }
    }

    /// Reads `iota` and decimal numbers. A leading zero would make one octal.
    fn integer(&self, token: &Token) -> Option<i64> {
        if token.identifier() == Some("iota") {
            return Some(self.iota);
        }
        let digits = token
            .literal(LitKind::Integer)
            .filter(|digits| *digits == "0" || !digits.starts_with('0'))?;
        digits.replace('_', "").parse().ok()
    }
}

fn flag_or_fraction(token: &Token) -> Option<Value> {
    match token.identifier() {
        Some(name) => name.parse::<bool>().ok().map(Value::from),
        None => serde_json::from_str(token.literal(LitKind::Float)?).ok(),
    }
}

/// Splits `Phase("Ready")` into its type and its value. Any other expression stays whole.
fn without_conversion(expression: &[Token]) -> (Option<Name>, &[Token]) {
    if let Some(bracket) = expression
        .iter()
        .position(|token| token.is(Operator::ParenLeft))
        && let (before, [opening, inner @ .., _closing]) = expression.split_at(bracket)
        && opening.enclosed == inner.len()
        && let Some(converted_to) = name_in(before)
    {
        return (Some(converted_to), inner);
    }
    (None, expression)
}

fn name_in(expression: &[Token]) -> Option<Name> {
    let (qualifier, name) = match expression {
        [name] => (None, name),
        [package, dot, name] if dot.is(Operator::Dot) => {
            (Some(package.identifier()?.to_owned()), name)
        }
        _ => return None,
    };
    Some(Name {
        qualifier,
        name: name.identifier()?.to_owned(),
    })
}
