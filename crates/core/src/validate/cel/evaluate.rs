//! Computes the value of an expression, and counts two things on the way.
//!
//! Its *steps* are crdbook's own work. Its *cost* is what the API server would count, which can be
//! far more or far less.

use super::cost::{NEW_LIST, NEW_MAP, RUN_LIMIT, actual};
use super::expr::{Access, Call, Expr, Item, OLD_SELF, SELF, Selection, type_named};
use super::stop::{Evaluated, Stop, error};
use super::value::{Map, Value};
use crate::validate::Budget;

/// Nearly every rule reaches the server's limit on its cost before it takes this many steps.
const MOST_STEPS: usize = 5_000_000;
/// What it costs to compile a pattern that comes from the value, and so may differ each time.
const STEPS_PER_PATTERN: usize = 50_000;
const STEPS_PER_BYTE_OF_PATTERN: usize = 500;

/// What `self` and `oldSelf` stand for.
pub struct Inputs {
    pub this: Value,
    pub old: Value,
}

pub struct Evaluation {
    pub outcome: Evaluated,
    pub cost: u64,
}

pub fn evaluate(expression: &Expr, inputs: &Inputs, budget: &Budget) -> Evaluation {
    let variables = vec![(OLD_SELF, inputs.old.clone()), (SELF, inputs.this.clone())];
    evaluate_with(expression, variables, budget)
}

pub fn evaluate_with<'e>(
    expression: &'e Expr,
    variables: Vec<(&'e str, Value)>,
    budget: &Budget,
) -> Evaluation {
    let allowance = budget.left().min(MOST_STEPS);
    let variables = variables.into_iter();
    let mut evaluator = Evaluator {
        variables: variables
            .map(|(name, value)| Variable::new(name, value))
            .collect(),
        steps_left: allowance,
        cost: 0,
    };
    let outcome = evaluator.value_of(expression);
    budget.spend(allowance - evaluator.steps_left);
    Evaluation {
        outcome,
        cost: evaluator.cost,
    }
}

pub struct Evaluator<'e> {
    /// The innermost variable is the last.
    pub variables: Vec<Variable<'e>>,
    steps_left: usize,
    pub cost: u64,
}

pub struct Variable<'e> {
    name: &'e str,
    value: Value,
    /// The server computes some variables only when they are read.
    pub cost_of_first_read: u64,
}

impl<'e> Variable<'e> {
    pub fn new(name: &'e str, value: Value) -> Self {
        Self {
            name,
            value,
            cost_of_first_read: 0,
        }
    }
}

impl<'e> Evaluator<'e> {
    pub fn value_of(&mut self, expression: &'e Expr) -> Evaluated {
        let value = self.resolve(expression);
        self.charge(actual::of_chain(expression))?;
        value
    }

    /// Does the same for a part that the server reads together with the expression around it.
    fn resolve(&mut self, expression: &'e Expr) -> Evaluated {
        self.spend(1)?;
        let value = match expression {
            Expr::Literal(value) => value.clone(),
            Expr::Variable(name) => self.variable(name)?,
            Expr::Field(field) => self.field(field)?,
            Expr::List(items) => self.list(items)?,
            Expr::Map(entries) => self.map(entries)?,
            Expr::And(operands) => {
                first_decisive(false, operands.iter().map(|a| self.value_of(a)))?
            }
            Expr::Or(operands) => first_decisive(true, operands.iter().map(|a| self.value_of(a)))?,
            Expr::Choice(choice) => match self.value_of(&choice.condition)?.flag()? {
                true => self.resolve(&choice.if_true)?,
                false => self.resolve(&choice.if_false)?,
            },
            Expr::Call(call) => self.call(call)?,
            Expr::Loop(each) => self.run_loop(each)?,
        };

        match value {
            Value::Unreadable => Err(error("a string cannot be read in its format")),
            Value::Unknown => Err(Stop::Unsupported),
            readable => Ok(readable),
        }
    }

    pub fn spend(&mut self, steps: usize) -> Evaluated<()> {
        let is_covered = steps <= self.steps_left;
        self.steps_left = self.steps_left.saturating_sub(steps);
        is_covered.then_some(()).ok_or(Stop::OutOfSteps)
    }

    pub fn charge(&mut self, cost: u64) -> Evaluated<()> {
        self.cost = self.cost.saturating_add(cost);
        (self.cost <= RUN_LIMIT)
            .then_some(())
            .ok_or(Stop::OverCostLimit)
    }

    /// The server computes a constant once, when the CRD is installed. All its parts are free.
    pub fn charge_unless_constant(&mut self, cost_before_parts: u64, cost: u64) -> Evaluated<()> {
        self.charge(if self.cost == cost_before_parts {
            0
        } else {
            cost
        })
    }

    fn field(&mut self, field: &'e Selection) -> Evaluated {
        let value = select(&self.resolve(&field.object)?, field);
        self.charge(actual::of_lookup(&value))?;
        value
    }

    fn variable(&mut self, wanted: &str) -> Evaluated {
        let Some(variable) = self.variables.iter_mut().rfind(|own| own.name == wanted) else {
            return type_named(wanted).ok_or(Stop::Unsupported);
        };
        let value = variable.value.clone();
        let cost = std::mem::take(&mut variable.cost_of_first_read);
        self.charge(cost)?;
        Ok(value)
    }

    fn list(&mut self, items: &'e [Item]) -> Evaluated {
        let cost_before = self.cost;
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.extend(self.item(item)?);
        }
        self.charge_unless_constant(cost_before, NEW_LIST)?;
        Ok(Value::from_iter(values))
    }

    fn map(&mut self, entries: &'e [(Expr, Item)]) -> Evaluated {
        let cost_before = self.cost;
        let mut present = Vec::with_capacity(entries.len());
        for (key, item) in entries {
            let key = self.value_of(key)?;
            self.spend(key.weight())?;
            present.extend(self.item(item)?.map(|value| (key, value)));
        }
        self.charge_unless_constant(cost_before, NEW_MAP)?;

        // In a literal, the last of equal keys stays.
        present.reverse();
        Ok(Map::new(present).into())
    }

    fn item(&mut self, item: &'e Item) -> Evaluated<Option<Value>> {
        let value = self.value_of(&item.value)?;
        if item.is_optional {
            Ok(value.content()?.cloned())
        } else {
            Ok(Some(value))
        }
    }

    fn call(&mut self, call: &'e Call) -> Evaluated {
        if call.overloads.is_empty() {
            return Err(Stop::Unsupported);
        }

        let mut cost_before_last = self.cost;
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for argument in &call.arguments {
            // Like `||`, these two look at their second operand only if they need it.
            match (call.name.as_str(), &arguments[..]) {
                ("or", [present @ Value::Optional(Some(_))]) => return Ok(present.clone()),
                ("orValue", [Value::Optional(Some(content))]) => return Ok(Value::clone(content)),
                _ => {}
            }
            cost_before_last = self.cost;
            arguments.push(if call.is_lookup() {
                self.resolve(argument)?
            } else {
                self.value_of(argument)?
            });
        }

        if call.is_lookup() {
            let value = self.apply(call, &arguments);
            self.charge(actual::of_lookup(&value))?;
            return value;
        }
        let cost = actual::of_call(call, &arguments);
        if actual::is_free_for_constant(call, &arguments) {
            self.charge_unless_constant(cost_before_last, cost)?;
        } else {
            self.charge(cost)?;
        }
        self.apply(call, &arguments)
    }

    fn apply(&mut self, call: &Call, arguments: &[Value]) -> Evaluated {
        let has_computed_pattern = call
            .pattern()
            .is_some_and(|pattern| pattern.as_text().is_none());
        if has_computed_pattern {
            let length = arguments[1].text()?.len();
            self.spend(STEPS_PER_PATTERN + STEPS_PER_BYTE_OF_PATTERN * length)?;
        }

        let function = call.candidates().find(|function| function.takes(arguments));
        let function = function.ok_or(Stop::WrongTypes)?;
        self.spend((function.steps)(arguments))?;
        (function.body)(arguments)
    }
}

/// Computes `||` where `decisive` is true, and `&&` where it is false.
///
/// An operand with that value settles the matter, even if an earlier one has failed.
pub fn first_decisive(decisive: bool, operands: impl Iterator<Item = Evaluated>) -> Evaluated {
    let mut result = Ok(Value::Bool(!decisive));
    for operand in operands {
        match operand.and_then(|value| value.flag()) {
            Ok(flag) if flag == decisive => return Ok(Value::Bool(decisive)),
            Ok(_) => {}
            Err(end @ (Stop::OutOfSteps | Stop::OverCostLimit)) => return Err(end),
            // What crdbook cannot compute might have settled it, so no failure is certain.
            Err(stop) if result.is_ok() || stop == Stop::Unsupported => result = Err(stop),
            Err(_) => {}
        }
    }
    result
}

fn select(object: &Value, field: &Selection) -> Evaluated {
    let found = match object.content().unwrap_or(Some(object)) {
        Some(object) => {
            let map = object.map()?;
            let key = if map.is_object {
                &field.name
            } else {
                &field.identifier
            };
            map.field(key).cloned()
        }
        None => None,
    };

    match field.access {
        Access::Test => Ok(found.is_some().into()),
        _ if matches!(found, Some(Value::Unknown)) => Err(Stop::Unsupported),
        Access::Optional => Ok(Value::optional(found)),
        Access::Plain if matches!(object, Value::Optional(_)) => Ok(Value::optional(found)),
        Access::Plain => found.ok_or_else(|| error(format!("`{}` is not set", field.name))),
    }
}
