//! Finds the fields that a rule plainly demands, although no `required` list names them.

use serde_json::{Value as Json, json};

use super::convert::convert;
use super::evaluate::{Inputs, evaluate};
use super::expr::Expr;
use super::mentions::{Mentions, tested_field};
use super::program::compile;
use super::stop::Stop;
use super::value::Value;
use crate::model::{Schema, Type};
use crate::validate::{Budget, with_defaults};

/// A clause that names more fields than this is not searched for a choice.
const MOST_CHOICES: usize = 64;

/// A field that a rule asks for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Demand {
    /// The names that lead to it from the object that has the rule.
    pub path: Vec<String>,
    /// Whether another field would do as well.
    pub is_choice: bool,
}

/// Lists the fields that the schema's own rules ask for.
///
/// A field counts if a rule fails without it while all else is at its default. It is no choice if
/// the rule offers nothing else than a field of the same name elsewhere.
pub fn demanded_fields(schema: &Schema) -> Vec<Demand> {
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
        schema,
        inputs: Inputs {
            this: convert(Some(schema), &defaults),
            old: Value::optional(None),
        },
        budget: Budget::for_value(&defaults),
        defaults,
    };
    let mut demanded: Vec<Demand> = programs
        .iter()
        .flat_map(|program| program.expression.clauses())
        .flat_map(|clause| untouched.demands_of(clause))
        .collect();
    demanded.retain(|demand| schema.field_at(&demand.path).is_some());
    demanded.sort();
    demanded.dedup();
    demanded
}

/// An object in which nothing is set but the defaults.
struct Untouched<'a> {
    schema: &'a Schema,
    defaults: Json,
    inputs: Inputs,
    budget: Budget,
}

impl Untouched<'_> {
    fn demands_of(&self, clause: &Expr) -> Vec<Demand> {
        if let Some(path) = self.demand_of(clause) {
            let is_choice = false;
            return vec![Demand { path, is_choice }];
        }

        let is_choice = true;
        let paths = self.choices_of(clause).into_iter();
        paths.map(|path| Demand { path, is_choice }).collect()
    }

    /// Lists the fields among which a clause such as `has(self.a) != has(self.b)` lets one choose.
    ///
    /// Rules spell that in many ways, so each field is tried, and each alternative's fields together.
    fn choices_of(&self, clause: &Expr) -> Vec<Vec<String>> {
        let deepest_fields = |part| Mentions::of(part).deepest_fields();
        let fields = deepest_fields(clause);
        let is_false = matches!(
            evaluate(clause, &self.inputs, &self.budget).outcome,
            Ok(Value::Bool(false))
        );
        let names_required_field = fields.iter().any(|path| self.schema.requires(&path[0]));
        if !is_false || names_required_field || fields.len() > MOST_CHOICES {
            return Vec::new();
        }

        let mut ways: Vec<Vec<Vec<String>>> = fields.into_iter().map(|path| vec![path]).collect();
        ways.extend(clause.alternatives().iter().map(deepest_fields));
        ways.retain(|paths| self.holds_with(paths, clause));

        // A way that only adds fields to another is no further choice.
        let lone: Vec<Vec<String>> = ways
            .iter()
            .filter(|way| way.len() == 1)
            .flatten()
            .cloned()
            .collect();
        ways.retain(|way| way.len() == 1 || !way.iter().any(|path| lone.contains(path)));
        ways.sort();
        ways.dedup();
        if ways.len() > 1 {
            ways.concat()
        } else {
            Vec::new()
        }
    }

    fn holds_with(&self, paths: &[Vec<String>], clause: &Expr) -> bool {
        let mut object = self.defaults.clone();
        for path in paths {
            set_something(&mut object, self.schema, path);
        }

        let inputs = Inputs {
            this: convert(Some(self.schema), &object),
            old: Value::optional(None),
        };
        let outcome = evaluate(clause, &inputs, &self.budget).outcome;
        matches!(outcome, Ok(Value::Bool(true)))
    }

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
        let outcome = evaluate(expression, &self.inputs, &self.budget).outcome;
        matches!(outcome, Ok(Value::Bool(false)) | Err(Stop::Error(_)))
    }
}

/// A rule tests for `a.b` with `has(self.a) && has(self.a.b)`. Any other pair demands two fields.
fn deepest_of_chain(mut paths: Vec<Vec<String>>) -> Option<Vec<String>> {
    let is_chain = paths.windows(2).all(|pair| pair[1].starts_with(&pair[0]));
    paths.pop().filter(|_| is_chain)
}

/// Gives the field at `path` a value that is not empty. A path through a list ends at the list.
fn set_something(object: &mut Json, schema: &Schema, path: &[String]) {
    let Some((name, below)) = path.split_first() else {
        return;
    };
    let (Some(entries), Some(field)) = (object.as_object_mut(), schema.property(name)) else {
        return;
    };
    let value = entries.entry(name).or_insert_with(|| something_for(field));
    set_something(value, field, below);
}

fn something_for(schema: &Schema) -> Json {
    match (schema.effective_type(), schema.element()) {
        (Some(Type::Array), Some(item)) => json!([something_for(item)]),
        (Some(Type::Object), Some(value)) => json!({"key": something_for(value)}),
        (Some(Type::Object), None) => json!({}),
        (Some(Type::Boolean), _) => json!(true),
        (Some(Type::Integer | Type::Number), _) => json!(1),
        _ => json!("text"),
    }
}
