//! Estimates the worst case of an expression, as the server does when a CRD is installed.

use std::collections::BTreeMap;

use cel::common::ast::operators::{ADD, INDEX};

use super::call_estimates;
use super::operand::{Argument, Contents, Operand, Size, sum};
use super::schema_sizes::{SchemaSizes, Setting};
use super::sizes::{Bound, Place};
use super::trail::{Trail, Turn};
use super::{NEW_LIST, NEW_MAP};
use crate::validate::cel::check::TypesOfParts;
use crate::validate::cel::expr::{Access, Call, Choice, Expr, Item, Selection};
use crate::validate::cel::types::Type;
use crate::validate::cel::value::Value;

/// Only an unknown size leads to such a cost.
const ENDLESS: u64 = u64::MAX / 100;

pub struct Estimate {
    /// The most that one run can cost.
    pub cost: u64,
    /// The bounds that the estimate has looked at, be they stated or missing.
    pub consulted: BTreeMap<Place, Bound>,
    /// Names the first value whose size cannot be told, and that makes the cost endless.
    pub endless: Option<String>,
    /// How many parts the expression has, which is about the work that the estimate took.
    pub parts: usize,
}

pub fn estimate(expression: &Expr, types: &TypesOfParts, setting: Setting<'_>) -> Estimate {
    let mut walk = Walk {
        types,
        sizes: SchemaSizes {
            setting,
            consulted: BTreeMap::new(),
        },
        variables: Vec::new(),
        endless: None,
    };
    Estimate {
        cost: walk.operand(expression).cost,
        consulted: walk.sizes.consulted,
        endless: walk.endless.map(in_words),
        parts: types.count(),
    }
}

pub(super) struct Walk<'e> {
    pub types: &'e TypesOfParts,
    sizes: SchemaSizes<'e>,
    /// The variables of loops. The innermost is the last.
    pub variables: Vec<(&'e str, Operand<'e>)>,
    endless: Option<&'e Expr>,
}

impl<'e> Walk<'e> {
    pub fn operand(&mut self, expression: &'e Expr) -> Operand<'e> {
        match expression {
            Expr::Literal(Value::Type(name)) => self.variable(name),
            Expr::Literal(value) => Operand::costing(0).with_size(Size::exactly(value.size())),
            Expr::Variable(name) => self.variable(name),
            Expr::Field(field) => self.field(field),
            Expr::List(items) => self.list(items),
            Expr::Map(entries) => self.map(entries),
            Expr::And(operands) | Expr::Or(operands) => {
                Operand::costing(sum(operands.iter().map(|own| self.operand(own).cost)))
            }
            Expr::Choice(choice) => self.choice(choice),
            Expr::Call(call) => self.call(call),
            Expr::Loop(each) => self.of_loop(each),
        }
    }

    /// Does the same, and settles the size before a later part can overwrite the trail.
    pub fn sized(&mut self, expression: &'e Expr) -> Operand<'e> {
        let operand = self.operand(expression);
        Operand {
            size: self.size_of(&operand, expression),
            ..operand
        }
    }

    pub fn size_of(&mut self, operand: &Operand<'_>, expression: &Expr) -> Option<Size> {
        let of_scalar = self.types.of(expression).is_scalar().then_some(1);
        operand
            .size
            .or_else(|| self.sizes.at(&operand.trail))
            .or(of_scalar.map(Size::exactly))
            .or(operand.size_as_variable)
    }

    /// Notes a part whose size is unknown, if `cost` shows that this matters.
    pub fn blame(&mut self, part: &'e Expr, size: Option<Size>, cost: u64) {
        if size.is_none() && cost >= ENDLESS {
            self.endless.get_or_insert(part);
        }
    }

    fn variable(&self, wanted: &'e str) -> Operand<'e> {
        let operand = match self.variables.iter().rfind(|(name, _)| *name == wanted) {
            Some((_, bound)) => bound.clone(),
            None => Operand {
                trail: Trail::default().then(Turn::Name(wanted)),
                ..Operand::default()
            },
        };
        Operand { cost: 1, ..operand }
    }

    fn field(&mut self, field: &'e Selection) -> Operand<'e> {
        let object = self.operand(&field.object);
        match field.access {
            Access::Test => Operand::costing(object.cost),
            // This is a call, which ends the trail.
            Access::Optional => Operand::costing(object.cost.saturating_add(1)),
            Access::Plain => {
                let has_fields = matches!(
                    self.types.of(&field.object),
                    Type::Object(_) | Type::Map(..)
                );
                Operand {
                    trail: object.trail.then(Turn::Name(&field.identifier)),
                    ..Operand::costing(object.cost.saturating_add(has_fields.into()))
                }
            }
        }
    }

    fn list(&mut self, items: &'e [Item]) -> Operand<'e> {
        let values = Vec::from_iter(items.iter().map(|item| self.sized(&item.value)));
        let cost = sum(values.iter().map(|value| value.cost));
        Operand {
            contents: Some(Contents::of_list(size_of_any(&values))),
            ..Operand::costing(cost.saturating_add(NEW_LIST))
        }
        .with_size(Size::exactly(items.len() as u64))
    }

    fn map(&mut self, entries: &'e [(Expr, Item)]) -> Operand<'e> {
        let keys = Vec::from_iter(entries.iter().map(|(key, _)| self.sized(key)));
        let values = Vec::from_iter(entries.iter().map(|(_, item)| self.sized(&item.value)));
        let cost = sum(keys.iter().chain(&values).map(|part| part.cost));
        Operand {
            contents: Some(Contents {
                is_list: false,
                keys: size_of_any(&keys),
                values: size_of_any(&values),
            }),
            ..Operand::costing(cost.saturating_add(NEW_MAP))
        }
        .with_size(Size::exactly(entries.len() as u64))
    }

    fn choice(&mut self, choice: &'e Choice) -> Operand<'e> {
        let condition = self.operand(&choice.condition);
        let sides = [self.sized(&choice.if_true), self.sized(&choice.if_false)];
        let dearer = sides[0].cost.max(sides[1].cost);
        Operand {
            contents: Contents::of_either(sides[0].contents, sides[1].contents),
            ..Operand::costing(condition.cost.saturating_add(dearer))
        }
        .with_size(size_of_any(&sides))
    }

    fn call(&mut self, call: &'e Call) -> Operand<'e> {
        // The server comes to the receiver of a method last.
        let (receiver, others) = call.arguments.split_at(call.is_method.into());
        let mut operands = Vec::from_iter(others.iter().chain(receiver).map(|own| self.sized(own)));
        operands.rotate_right(receiver.len());

        let mut result = self.applied(call, &operands);
        for (argument, operand) in call.arguments.iter().zip(&operands) {
            self.blame(argument, operand.size, result.cost);
        }
        result.cost = sum(operands.iter().map(|own| own.cost)).saturating_add(result.cost);
        match (call.name.as_str(), &operands[..]) {
            ("dyn", [only]) => {
                result.size = only.size;
                result.contents = only.contents;
            }
            (ADD, [left, right]) => {
                result.contents = Contents::of_either(left.contents, right.contents);
            }
            (INDEX, [holder, _]) if !self.types.of(&call.arguments[0]).is_optional() => {
                result.size = holder.contents.map(|contents| contents.values);
                result.trail = holder.trail.then(Turn::Element);
            }
            _ => {}
        }
        result
    }

    /// Where the types leave several overloads open, the worst of them counts.
    fn applied(&mut self, call: &'e Call, operands: &[Operand<'e>]) -> Operand<'e> {
        let pairs = call.arguments.iter().zip(operands);
        let arguments = Vec::from_iter(pairs.map(|(own, operand)| self.argument(own, operand)));
        let types = Vec::from_iter(arguments.iter().map(|own| own.of_type.clone()));

        let mut result = Operand::default();
        for function in call.candidates() {
            if function.result_for(&types).is_some() {
                let estimate = call_estimates::of(function, &arguments);
                result.cost = result.cost.max(estimate.cost);
                result.size = result
                    .size
                    .into_iter()
                    .chain(estimate.size)
                    .reduce(Size::or);
            }
        }
        result
    }

    fn argument(&mut self, expression: &Expr, operand: &Operand<'e>) -> Argument<'e> {
        let of_type = self.types.of(expression);
        let has_trail = !operand.trail.turns().is_empty();
        let is_list = matches!(of_type, Type::List(_));
        Argument {
            of_type,
            size: operand.size,
            size_of_items: (has_trail && is_list)
                .then(|| self.sizes.at(&operand.trail.then(Turn::Element)))
                .flatten(),
            number: match expression {
                Expr::Literal(Value::Int(number)) => Some(*number),
                _ => None,
            },
        }
    }
}

/// Returns the size that covers each of the operands.
fn size_of_any(operands: &[Operand<'_>]) -> Size {
    let sizes = operands.iter().map(|own| own.size.unwrap_or(Size::UNKNOWN));
    sizes.reduce(Size::or).unwrap_or(Size::exactly(0))
}

fn in_words(part: &Expr) -> String {
    match part {
        Expr::Variable(name) => format!("`{name}`"),
        Expr::Field(field) => format!("`.{}`", field.identifier),
        Expr::Call(call) if call.is_lookup() => "what `[…]` looks up".to_owned(),
        Expr::Call(call) => format!("the result of `{}()`", call.name),
        _ => "a value that it computes".to_owned(),
    }
}
