//! Finds the fields that a rule plainly demands, although no `required` list names them.

use serde_json::{Value as Json, json};

use super::convert::convert;
use super::evaluate::{Inputs, evaluate};
use super::expr::Expr;
use super::mentions::{Mentions, tested_field};
use super::outcome::Stop;
use super::program::compile;
use super::value::Value;
use crate::model::Schema;
use crate::validate::{Budget, with_defaults};

/// Returns the paths, from the schema, of the demanded fields.
///
/// A field counts if a rule fails without it while all else is at its default, and the rule offers
/// no other choice than a field of the same name elsewhere.
pub fn demanded_fields(schema: &Schema) -> Vec<Vec<String>> {
    let programs: Vec<_> = schema
        .rules
        .iter()
        .filter_map(compile)
        .filter(|program| !program.mentions.old_self)
        .collect();
    if programs.is_empty() || schema.properties.is_empty() {
        return Vec::new();
    }
    let Some(defaults) = with_defaults(schema, &json!({})) else {
        return Vec::new();
    };

    let untouched = Untouched {
        inputs: Inputs {
            this: convert(Some(schema), &defaults),
            old: Value::optional(None),
        },
        budget: Budget::for_value(&defaults),
        defaults,
    };
    let mut demanded: Vec<Vec<String>> = programs
        .iter()
        .flat_map(|program| program.expression.clauses())
        .filter_map(|clause| untouched.demand_of(clause))
        .collect();
    demanded.retain(|path| schema.field_at(path).is_some());
    demanded.sort();
    demanded.dedup();
    demanded
}

/// An object in which nothing is set but the defaults.
struct Untouched {
    defaults: Json,
    inputs: Inputs,
    budget: Budget,
}

impl Untouched {
    /// Returns the one field that a clause such as `!self.enabled || has(self.url)` asks for.
    fn demand_of(&self, clause: &Expr) -> Option<Vec<String>> {
        let mut fields = Vec::new();
        for choice in clause.alternatives() {
            let tested: Option<Vec<_>> = choice.clauses().iter().map(tested_field).collect();
            match tested {
                Some(paths) => fields.push(deepest_of_chain(paths)?),
                None if self.is_off_by_default(choice) => {}
                None => return None,
            }
        }

        let first = fields.first()?;
        let is_one_field = fields.iter().all(|path| path.last() == first.last());
        (is_one_field && self.breaks(clause)).then(|| first.clone())
    }

    /// Whether a way around the demand is closed by defaults, and not by a field being unset.
    fn is_off_by_default(&self, choice: &Expr) -> bool {
        let mentions = Mentions::of(choice);
        let reads_only_defaults = mentions
            .fields
            .iter()
            .all(|field| self.defaults.get(&field.path[0]).is_some());
        reads_only_defaults && self.breaks(choice)
    }

    fn breaks(&self, expression: &Expr) -> bool {
        let outcome = evaluate(expression, &self.inputs, &self.budget);
        matches!(outcome, Ok(Value::Bool(false)) | Err(Stop::Error(_)))
    }
}

/// A rule tests for `a.b` with `has(self.a) && has(self.a.b)`. Any other pair demands two fields.
fn deepest_of_chain(mut paths: Vec<Vec<String>>) -> Option<Vec<String>> {
    let is_chain = paths.windows(2).all(|pair| pair[1].starts_with(&pair[0]));
    paths.pop().filter(|_| is_chain)
}
