//! Evaluates CEL rules. A rule that crdbook cannot evaluate has not failed.

mod demands;
mod library;
mod meter;
mod names;
mod syntax;
mod values;

use std::sync::{Arc, LazyLock};

use cel::objects::OptionalValue;
use cel::parser::PrattParser;
use cel::{Context, ExecutionError, IdedExpr};
use serde_json::Value;

use super::{Budget, size_of};
use crate::fingerprint::Fingerprint;
use crate::memo::Memo;
use crate::model::{CelRule, Schema};

pub use demands::demanded_fields;
pub use syntax::{MentionedField, Mentions};

use meter::Metered;

const LONGEST_RULE: usize = 5000;
/// Kubernetes also stops a single rule, at about this much work.
const MOST_STEPS_PER_RULE: usize = 2_000_000;
/// What it costs to present one value of a manifest to a rule.
const STEPS_PER_VALUE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Broken,
    /// The rule uses something that crdbook does not know.
    Unknown,
    /// The rule was stopped before its end.
    TooCostly,
}

/// A rule that was parsed.
pub struct Program {
    expression: IdedExpr,
    metered: Metered,
    pub mentions: Mentions,
}

/// Returns `None` for a rule that crdbook cannot run.
pub fn compile(rule: &CelRule) -> Option<Arc<Program>> {
    static COMPILED: LazyLock<&Memo<Option<Arc<Program>>>> = LazyLock::new(Memo::global);

    COMPILED.get_or(Fingerprint::of(&rule.rule), || {
        parse(&rule.rule).map(Arc::new)
    })
}

fn parse(rule: &str) -> Option<Program> {
    let parser = PrattParser::new()
        .enable_optional_syntax(true)
        .enable_ident_escape_syntax(true)
        .max_expression_node_count(LONGEST_RULE);
    let mut expression = parser.parse(rule).ok()?;

    let mentions = syntax::prepare(&mut expression);
    // One call of it can make a list of any length, before the meter has a say.
    if mentions.makes_range {
        return None;
    }
    Some(Program {
        metered: Metered::new(expression.clone()),
        expression,
        mentions,
    })
}

/// Gives the verdict of each of the schema's own rules on a newly created value.
pub fn judge<'a>(
    schema: &'a Schema,
    value: &Value,
    budget: &Budget,
) -> Vec<(&'a CelRule, Verdict)> {
    if schema.rules.is_empty() {
        return Vec::new();
    }
    budget.spend(STEPS_PER_VALUE * size_of(value));
    with_self(values::convert(Some(schema), value), |context| {
        schema
            .rules
            .iter()
            .map(|rule| (rule, judge_rule(rule, context, budget)))
            .collect()
    })
}

fn judge_rule(rule: &CelRule, context: &Context<'_, '_>, budget: &Budget) -> Verdict {
    let Some(program) = compile(rule) else {
        return Verdict::Unknown;
    };
    // A rule about a change does not apply to a creation, unless it asks to.
    if program.mentions.old_self && rule.options.get("optionalOldSelf") != Some(&Value::Bool(true))
    {
        return Verdict::Holds;
    }
    evaluate(&program.metered, context, budget)
}

/// Runs `work` in a context where `self` is this value, and there is no old one.
fn with_self<T>(this: cel::Value, work: impl FnOnce(&Context<'_, 'static>) -> T) -> T {
    library::with_context(|root| {
        let mut context = root.new_inner_scope();
        context.add_variable_from_value("self", this);
        context.add_variable_from_value(
            "oldSelf",
            cel::Value::Opaque(Arc::new(OptionalValue::none())),
        );
        work(&context)
    })
}

fn evaluate(rule: &Metered, context: &Context<'_, '_>, budget: &Budget) -> Verdict {
    let allowance = budget.left().min(MOST_STEPS_PER_RULE);
    let Some(finished) = rule.run(context, allowance) else {
        budget.spend(allowance);
        return Verdict::TooCostly;
    };
    budget.spend(finished.steps);

    match finished.result {
        Ok(cel::Value::Bool(true)) => Verdict::Holds,
        // The server too refuses an object when a rule reads a field that it lacks.
        Ok(cel::Value::Bool(false)) | Err(ExecutionError::NoSuchKey(_)) => Verdict::Broken,
        Err(ExecutionError::FunctionError { function, .. })
            if library::REFUSING.contains(&function.as_str()) =>
        {
            Verdict::Broken
        }
        _ => Verdict::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn verdict(rule: &str, value: &Value) -> Verdict {
        let schema = Schema {
            rules: vec![CelRule {
                rule: rule.into(),
                ..CelRule::default()
            }],
            ..Schema::default()
        };
        let value = value.clone();
        // A long rule needs the stack that the commands have.
        let work = crate::limits::thread()
            .spawn(move || judge(&schema, &value, &Budget::for_value(&value))[0].1);
        work.unwrap().join().unwrap()
    }

    #[test]
    fn rules_that_kubernetes_accepts_hold() {
        let value = json!({
            "my_field": "é",
            "a-b": 1,
            "namespace": "x",
            "list": [1, 2],
            "url": "https://example.com:8/a",
        });
        for rule in [
            "size(self.my_field) == 1",
            "self.a__dash__b == 1 && self.__namespace__ == 'x'",
            "self.?missing.orValue(3) == 3",
            "optional.of(self.list).value().size() == 2",
            "type(self.my_field) == string",
            "self.list.isSorted() && self.list.sum() == 3 && self.list.max() == 2",
            "self.list.map(n, n * 2).filter(n, n > 2) == [4] && 2 in self.list",
            "{'b': 1, 'a': 2}.map(key, key) == ['a', 'b']",
            "isURL(self.url) && url(self.url).getScheme() == 'https'",
            "url(self.url).getHostname() == 'example.com'",
            "isIP('::1') && isCIDR('10.0.0.0/8') && ip('::1').family() == 6",
            "quantity('1Gi').isGreaterThan(quantity('500M'))",
            "duration('90s') > duration('1m') && 'A'.lowerAscii().matches('^\\\\w$')",
            "self == oldSelf",
        ] {
            assert_eq!(verdict(rule, &value), Verdict::Holds, "{rule}");
        }
    }

    #[test]
    fn what_cannot_be_evaluated_is_unknown_and_not_broken() {
        assert_eq!(
            verdict("self.noSuchFunction()", &json!("a")),
            Verdict::Unknown
        );
        assert_eq!(verdict("self ==", &json!("a")), Verdict::Unknown);
        assert_eq!(verdict("self.absent > 1", &json!({})), Verdict::Broken);
    }

    #[test]
    fn the_cost_of_a_rule_follows_the_real_sizes() {
        let three_loops = "self.all(a, self.all(b, self.all(c, a + b + c >= 0)))";
        assert_eq!(verdict(three_loops, &(0..20).collect()), Verdict::Holds);
        assert_eq!(
            verdict(three_loops, &(0..600).collect()),
            Verdict::TooCostly
        );
    }

    #[test]
    fn patterns_from_the_value_cost_their_compilation() {
        let rule = "self.all(pattern, 'a'.matches(pattern))";
        assert_eq!(verdict(rule, &distinct_patterns(5)), Verdict::Holds);
        assert_eq!(verdict(rule, &distinct_patterns(2000)), Verdict::TooCostly);
    }

    fn distinct_patterns(count: usize) -> Value {
        (0..count).map(|number| format!("a|{number}")).collect()
    }

    #[test]
    fn work_without_a_nested_loop_is_bounded_too() {
        assert_eq!(
            verdict("self.all(a, a in self)", &(0..5000).collect()),
            Verdict::TooCostly
        );

        let doubled = format!("[self]{}.size() == 1", ".map(a, a + a)".repeat(40));
        assert_eq!(verdict(&doubled, &json!("text")), Verdict::TooCostly);
    }
}
