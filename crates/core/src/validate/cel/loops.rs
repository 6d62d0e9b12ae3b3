//! Runs the macros that bind variables, such as `all` and `map`.

use super::cost::{self, NEW_LIST};
use super::evaluate::{Evaluator, Variable, first_decisive};
use super::expr::{Expr, Loop, LoopKind};
use super::stop::{Evaluated, error};
use super::value::{Map, Value};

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
    pub fn run_loop(&mut self, each: &'e Loop) -> Evaluated {
        if matches!(each.kind, LoopKind::OptionalMap | LoopKind::OptionalFlatMap) {
            return self.map_optional(each);
        }

        let rounds = rounds_of(&self.value_of(&each.range)?, each)?;
        self.spend(rounds.len())?;
        self.charge(cost_beside_rounds(each.kind))?;

        if matches!(each.kind, LoopKind::All | LoopKind::Exists) {
            return self.quantify(each, &rounds);
        }

        let mut results = Vec::new();
        for round in rounds {
            let is_taken = match &each.filter {
                Some(filter) => self.in_round(each, &round, filter)?.flag()?,
                None => true,
            };
            if is_taken {
                let result = self.result_of(each, &round)?;
                results.push((round.first, result));
            }
        }

        if each.kind == LoopKind::SortBy {
            let first_key = results.first().map(|(_, key)| key);
            self.charge(cost::actual::of_sorting(results.len(), first_key))?;
        }
        gather(each.kind, results)
    }

    fn map_optional(&mut self, each: &'e Loop) -> Evaluated {
        let cost_before = self.cost;
        let optional = self.value_of(&each.range)?;
        self.charge(1)?;
        let Some(content) = optional.content()? else {
            self.charge(1)?;
            return Ok(optional);
        };

        // The server computes the optional value a second time, to bind its content to the name.
        let mut variable = Variable::new(&each.first, content.clone());
        variable.cost_of_first_read = self.cost - cost_before;
        self.variables.push(variable);
        let result = self.value_of(&each.body);
        self.variables.pop();

        if each.kind == LoopKind::OptionalFlatMap {
            return result;
        }
        self.charge(1)?;
        Ok(Value::optional(Some(result?)))
    }

    fn quantify(&mut self, each: &'e Loop, rounds: &[Round]) -> Evaluated {
        let per_round = cost::per_round(each.kind);

        let mut rounds = rounds.iter();
        let outcomes = rounds.by_ref().map(|round| {
            self.charge(per_round)?;
            self.in_round(each, round, &each.body)
        });
        let value = first_decisive(each.kind == LoopKind::Exists, outcomes)?;

        // The server starts one more round before it sees that the matter is settled.
        if rounds.next().is_some() {
            self.charge(per_round - 1)?;
        }
        Ok(value)
    }

    fn result_of(&mut self, each: &'e Loop, round: &Round) -> Evaluated {
        let per_round = cost::per_round(each.kind);
        let cost_before = self.cost;
        let result = self.in_round(each, round, &each.body)?;

        match each.kind {
            LoopKind::ExistsOne if !result.flag()? => {}
            LoopKind::ToList | LoopKind::SortBy => {
                self.charge_unless_constant(cost_before, NEW_LIST)?;
                self.charge(per_round - NEW_LIST)?;
            }
            _ => self.charge(per_round)?,
        }
        if matches!(each.kind, LoopKind::ToEntries | LoopKind::SortBy) {
            self.spend(result.weight())?;
        }
        Ok(result)
    }

    fn in_round(&mut self, each: &'e Loop, round: &Round, expression: &'e Expr) -> Evaluated {
        let outer_variables = self.variables.len();
        self.variables
            .push(Variable::new(&each.first, round.first.clone()));
        if let (Some(name), Some(value)) = (&each.second, &round.second) {
            self.variables.push(Variable::new(name, value.clone()));
        }

        let outcome = self.value_of(expression);
        self.variables.truncate(outer_variables);
        outcome
    }
}

/// Returns what the server counts once for a macro, on top of its range.
fn cost_beside_rounds(kind: LoopKind) -> u64 {
    match kind {
        LoopKind::ExistsOne => 2,
        LoopKind::SortBy => 3,
        _ => 1,
    }
}

fn rounds_of(range: &Value, each: &Loop) -> Evaluated<Vec<Round>> {
    Ok(match range {
        Value::Map(map) => {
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

fn gather_values(kind: LoopKind, values: impl Iterator<Item = Value>) -> Evaluated {
    match kind {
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
