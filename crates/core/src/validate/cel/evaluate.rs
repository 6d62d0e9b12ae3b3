//! Computes the value of an expression, and counts the steps that it takes.

use super::expr::{
    Access, Call, Expr, Item, Loop, LoopKind, OLD_SELF, SELF, Selection, type_named,
};
use super::stop::{Evaluated, Stop, error};
use super::value::{Map, Value};
use crate::validate::Budget;

/// Kubernetes also stops a single rule, at about this much work.
const MOST_STEPS: usize = 2_000_000;
/// What it costs to compile a pattern that comes from the value, and so may differ each time.
const STEPS_PER_PATTERN: usize = 50_000;
const STEPS_PER_BYTE_OF_PATTERN: usize = 500;

/// What `self` and `oldSelf` stand for.
pub struct Inputs {
    pub this: Value,
    pub old: Value,
}

pub fn evaluate(expression: &Expr, inputs: &Inputs, budget: &Budget) -> Evaluated {
    let variables = vec![(OLD_SELF, inputs.old.clone()), (SELF, inputs.this.clone())];
    evaluate_with(expression, variables, budget)
}

pub fn evaluate_with<'e>(
    expression: &'e Expr,
    variables: Vec<(&'e str, Value)>,
    budget: &Budget,
) -> Evaluated {
    let allowance = budget.left().min(MOST_STEPS);
    let mut evaluator = Evaluator {
        variables,
        steps_left: allowance,
    };
    let outcome = evaluator.value_of(expression);
    budget.spend(allowance - evaluator.steps_left);
    outcome
}

struct Evaluator<'e> {
    /// The innermost variable is the last.
    variables: Vec<(&'e str, Value)>,
    steps_left: usize,
}

/// The values of a loop's variables in one round.
struct Round {
    first: Value,
    second: Option<Value>,
}

impl Round {
    fn of_one(first: &Value) -> Self {
        Self {
            first: first.clone(),
            second: None,
        }
    }

    fn of_two(first: Value, second: &Value) -> Self {
        Self {
            first,
            second: Some(second.clone()),
        }
    }
}

impl<'e> Evaluator<'e> {
    fn value_of(&mut self, expression: &'e Expr) -> Evaluated {
        self.spend(1)?;
        let value = match expression {
            Expr::Literal(value) => value.clone(),
            Expr::Variable(name) => self.variable(name)?,
            Expr::Field(field) => select(&self.value_of(&field.object)?, field)?,
            Expr::List(items) => self.list(items)?,
            Expr::Map(entries) => self.map(entries)?,
            Expr::And(operands) => {
                first_decisive(false, operands.iter().map(|a| self.value_of(a)))?
            }
            Expr::Or(operands) => first_decisive(true, operands.iter().map(|a| self.value_of(a)))?,
            Expr::Choice(choice) => match self.value_of(&choice.condition)?.flag()? {
                true => self.value_of(&choice.if_true)?,
                false => self.value_of(&choice.if_false)?,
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

    fn spend(&mut self, steps: usize) -> Evaluated<()> {
        let is_covered = steps <= self.steps_left;
        self.steps_left = self.steps_left.saturating_sub(steps);
        is_covered.then_some(()).ok_or(Stop::TooCostly)
    }

    fn variable(&self, wanted: &str) -> Evaluated {
        match self.variables.iter().rfind(|(name, _)| *name == wanted) {
            Some((_, value)) => Ok(value.clone()),
            None => type_named(wanted).ok_or(Stop::Unsupported),
        }
    }

    fn list(&mut self, items: &'e [Item]) -> Evaluated {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.extend(self.item(item)?);
        }
        Ok(Value::from_iter(values))
    }

    fn map(&mut self, entries: &'e [(Expr, Item)]) -> Evaluated {
        let mut present = Vec::with_capacity(entries.len());
        for (key, item) in entries {
            let key = self.value_of(key)?;
            self.spend(key.weight())?;
            present.extend(self.item(item)?.map(|value| (key, value)));
        }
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

        let mut arguments = Vec::with_capacity(call.arguments.len());
        for argument in &call.arguments {
            // Like `||`, these two look at their second operand only if they need it.
            match (call.name.as_str(), &arguments[..]) {
                ("or", [present @ Value::Optional(Some(_))]) => return Ok(present.clone()),
                ("orValue", [Value::Optional(Some(content))]) => return Ok(Value::clone(content)),
                _ => {}
            }
            arguments.push(self.value_of(argument)?);
        }

        let has_computed_pattern = call
            .pattern()
            .is_some_and(|pattern| pattern.as_text().is_none());
        if has_computed_pattern {
            let length = arguments[1].text()?.len();
            self.spend(STEPS_PER_PATTERN + STEPS_PER_BYTE_OF_PATTERN * length)?;
        }

        let function = call
            .candidates()
            .find(|function| function.takes(&arguments));
        let function = function.ok_or(Stop::WrongTypes)?;
        self.spend((function.cost)(&arguments))?;
        (function.body)(&arguments)
    }

    fn run_loop(&mut self, each: &'e Loop) -> Evaluated {
        let rounds = rounds_of(&self.value_of(&each.range)?, each)?;
        self.spend(rounds.len())?;

        if matches!(each.kind, LoopKind::All | LoopKind::Exists) {
            let outcomes = rounds
                .iter()
                .map(|round| self.in_round(each, round, &each.body));
            return first_decisive(each.kind == LoopKind::Exists, outcomes);
        }

        let mut results = Vec::new();
        for round in rounds {
            let is_taken = match &each.filter {
                Some(filter) => self.in_round(each, &round, filter)?.flag()?,
                None => true,
            };
            if is_taken {
                let result = self.in_round(each, &round, &each.body)?;
                if matches!(each.kind, LoopKind::ToEntries | LoopKind::SortBy) {
                    self.spend(result.weight())?;
                }
                results.push((round.first, result));
            }
        }
        gather(each.kind, results)
    }

    fn in_round(&mut self, each: &'e Loop, round: &Round, expression: &'e Expr) -> Evaluated {
        let outer_variables = self.variables.len();
        self.variables.push((&each.first, round.first.clone()));
        self.variables
            .extend(each.second.as_deref().zip(round.second.clone()));

        let outcome = self.value_of(expression);
        self.variables.truncate(outer_variables);
        outcome
    }
}

/// Computes `||` where `decisive` is true, and `&&` where it is false.
///
/// An operand with that value settles the matter, even if an earlier one has failed.
fn first_decisive(decisive: bool, operands: impl Iterator<Item = Evaluated>) -> Evaluated {
    let mut result = Ok(Value::Bool(!decisive));
    for operand in operands {
        match operand.and_then(|value| value.flag()) {
            Ok(flag) if flag == decisive => return Ok(Value::Bool(decisive)),
            Ok(_) => {}
            Err(Stop::TooCostly) => return Err(Stop::TooCostly),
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

fn rounds_of(range: &Value, each: &Loop) -> Evaluated<Vec<Round>> {
    Ok(match (range, each.kind) {
        (_, LoopKind::OptionalMap | LoopKind::OptionalFlatMap) => {
            Vec::from_iter(range.content()?.map(Round::of_one))
        }
        (Value::Map(map), _) => {
            let entries = map.entries.iter();
            entries
                .map(|(key, value)| Round::of_two(key.clone(), value))
                .collect()
        }
        _ if each.second.is_some() => {
            let items = range.items()?.iter().enumerate();
            items
                .map(|(index, item)| Round::of_two(index.into(), item))
                .collect()
        }
        _ => range.items()?.iter().map(Round::of_one).collect(),
    })
}

/// Makes a loop's value. Each result is a round's first variable, and what the body gave for it.
fn gather(kind: LoopKind, mut results: Vec<(Value, Value)>) -> Evaluated {
    match kind {
        LoopKind::ToMap => Ok(Map::new(results).into()),
        LoopKind::SortBy => {
            results.sort_by(|(_, a), (_, b)| a.cmp(b));
            Ok(results.into_iter().map(|(item, _)| item).collect())
        }
        _ => gather_values(kind, results.into_iter().map(|(_, value)| value)),
    }
}

fn gather_values(kind: LoopKind, mut values: impl Iterator<Item = Value>) -> Evaluated {
    match kind {
        LoopKind::OptionalMap => Ok(Value::optional(values.next())),
        LoopKind::OptionalFlatMap => Ok(values.next().unwrap_or(Value::optional(None))),
        LoopKind::ToEntries => merged(values),
        LoopKind::ExistsOne => {
            let flags: Vec<bool> = values.map(|value| value.flag()).collect::<Evaluated<_>>()?;
            Ok((flags.into_iter().filter(|flag| *flag).count() == 1).into())
        }
        _ => Ok(values.collect()),
    }
}

fn merged(maps: impl Iterator<Item = Value>) -> Evaluated {
    let mut entries = Vec::new();
    for map in maps {
        entries.extend_from_slice(&map.map()?.entries);
    }

    let count = entries.len();
    let map = Map::new(entries);
    if map.entries.len() < count {
        return Err(error("two rounds of `transformMapEntry` give the same key"));
    }
    Ok(map.into())
}
