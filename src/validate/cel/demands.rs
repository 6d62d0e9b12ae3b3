//! Fields that a rule plainly demands, although no `required` list names them.

use cel::IdedExpr;
use cel::common::ast::operators::{LOGICAL_AND, LOGICAL_OR};
use serde_json::json;

use super::syntax::{operands, tested_field};
use super::{Verdict, compile, evaluate, values};
use crate::model::Schema;
use crate::validate::with_defaults;

/// Paths from the schema. A field counts when, with all else left at its default, a rule fails without it and
/// offers no choice but a field of the same name elsewhere.
pub fn demanded_fields(schema: &Schema) -> Vec<Vec<String>> {
    let programs: Vec<_> =
        schema.rules.iter().filter_map(compile).filter(|program| !program.mentions.old_self).collect();
    if programs.is_empty() || schema.properties.is_empty() {
        return Vec::new();
    }
    let untouched = values::convert(Some(schema), &with_defaults(schema, &json!({})));
    let clauses = programs.iter().flat_map(|program| operands(&program.expression, LOGICAL_AND));
    let mut demanded: Vec<_> = clauses
        .filter_map(|clause| demand(clause, &untouched))
        .filter(|path| schema.field_at(path).is_some())
        .collect();
    demanded.sort();
    demanded.dedup();
    demanded
}

fn demand(clause: &IdedExpr, untouched: &cel::Value) -> Option<Vec<String>> {
    let mut fields = Vec::new();
    for choice in operands(clause, LOGICAL_OR) {
        // `has(self.a) && has(self.a.b)` is how a rule tests for `a.b`.
        let tested: Option<Vec<_>> = operands(choice, LOGICAL_AND).into_iter().map(tested_field).collect();
        match tested {
            Some(mut paths) if paths.windows(2).all(|pair| pair[1].starts_with(&pair[0])) => fields.extend(paths.pop()),
            Some(_) => return None,
            None if is_off_by_default(choice, untouched) => {}
            None => return None,
        }
    }
    let is_one_field = fields.iter().all(|path| path.last() == fields[0].last());
    fields.into_iter().next().filter(|_| is_one_field && evaluate(clause, untouched) == Verdict::Broken)
}

/// Whether an escape from the demand is false because of defaults, not because some other field is unset.
fn is_off_by_default(choice: &IdedExpr, untouched: &cel::Value) -> bool {
    let mentions = super::syntax::prepare(&mut choice.clone());
    let is_defaulted = |name: &String| matches!(untouched, cel::Value::Map(fields) if fields.map.contains_key(&cel::objects::Key::from(name.clone())));
    mentions.fields.iter().all(|(path, _)| path.first().is_some_and(is_defaulted))
        && evaluate(choice, untouched) == Verdict::Broken
}
