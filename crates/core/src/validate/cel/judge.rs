//! Gives the verdicts of a schema's rules on a value.

use std::cell::OnceCell;

use serde_json::Value as Json;

use super::convert::convert;
use super::evaluate::{Evaluation, Inputs, evaluate};
use super::program::{Program, compile, compile_source};
use super::scope::{RuleChecker, RuleScope};
use super::stop::Stop;
use super::value::Value;
use crate::model::CelRule;
use crate::validate::{Budget, size_of};

/// What it costs to present one value of a manifest to a rule.
const STEPS_PER_VALUE: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    /// The rule is false. The message is the one that the server would give, if the rule has one.
    Broken {
        message: Option<String>,
    },
    /// The rule cannot be computed for this value, so the server refuses the value too.
    Failed {
        reason: String,
    },
    /// The rule uses something that crdbook does not know.
    Unknown,
    /// crdbook has stopped the rule before its end.
    OutOfSteps,
    /// The server stops the rule for its cost, and refuses the value.
    OverCostLimit,
}

pub struct Judgement<'a> {
    pub rule: &'a CelRule,
    pub verdict: Verdict,
    /// What the server would count for it.
    pub cost: u64,
}

/// Gives the verdict of each of the schema's own rules.
///
/// In an update, `stored` is the value that is replaced.
pub fn judge<'a>(
    scope: RuleScope<'a>,
    stored: Option<&Json>,
    value: &Json,
    budget: &Budget,
) -> Vec<Judgement<'a>> {
    let rules = &scope.schema.rules;
    if rules.is_empty() {
        return Vec::new();
    }

    budget.spend(STEPS_PER_VALUE * size_of(value));
    let judge = Judge {
        scope,
        checker: OnceCell::new(),
        this: convert(Some(scope.schema), value),
        stored: stored.map(|stored| convert(Some(scope.schema), stored)),
        budget,
    };
    rules.iter().map(|rule| judge.judgement(rule)).collect()
}

struct Judge<'a> {
    /// Only a rule that fails needs it.
    checker: OnceCell<RuleChecker>,
    scope: RuleScope<'a>,
    this: Value,
    stored: Option<Value>,
    budget: &'a Budget,
}

impl Judge<'_> {
    fn judgement<'r>(&self, rule: &'r CelRule) -> Judgement<'r> {
        let without_running = |verdict| Judgement {
            rule,
            verdict,
            cost: 0,
        };
        let Some(program) = compile(rule) else {
            return without_running(Verdict::Unknown);
        };
        // A rule about a change does not apply to a creation, unless it asks to.
        let is_about_change = program.mentions.old_self && !rule.has_optional_old_self();
        if is_about_change && self.stored.is_none() {
            return without_running(Verdict::Holds);
        }

        let inputs = self.inputs(rule);
        let Evaluation { outcome, cost } = evaluate(&program.expression, &inputs, self.budget);
        let verdict = match outcome.and_then(|value| value.flag()) {
            Ok(true) => Verdict::Holds,
            Ok(false) => Verdict::Broken {
                message: self.message(rule, &inputs),
            },
            Err(stop) => self.verdict_after(stop, rule, &program),
        };
        Judgement {
            rule,
            verdict,
            cost,
        }
    }

    fn inputs(&self, rule: &CelRule) -> Inputs {
        let old = match &self.stored {
            Some(stored) if !rule.has_optional_old_self() => stored.clone(),
            stored => Value::optional(stored.clone()),
        };
        Inputs {
            this: self.this.clone(),
            old,
        }
    }

    /// The server falls back on `message` if `messageExpression` fails or gives no single line.
    fn message(&self, rule: &CelRule, inputs: &Inputs) -> Option<String> {
        let computed = rule
            .option("messageExpression")
            .and_then(|source| compile_source(source).ok())
            .and_then(|program| {
                evaluate(&program.expression, inputs, self.budget)
                    .outcome
                    .ok()
            });
        let line = computed
            .as_ref()
            .and_then(|message| message.text().ok())
            .map(str::trim);
        let line = line.filter(|line| !line.is_empty() && !line.contains('\n'));
        line.or(rule.message()).map(str::to_owned)
    }

    fn checker(&self) -> &RuleChecker {
        self.checker.get_or_init(|| RuleChecker::of(self.scope))
    }

    fn verdict_after(&self, stop: Stop, rule: &CelRule, program: &Program) -> Verdict {
        // This pays for the check of its types.
        self.budget.spend(rule.rule.len());
        match stop {
            Stop::OutOfSteps => Verdict::OutOfSteps,
            Stop::OverCostLimit => Verdict::OverCostLimit,
            Stop::Unsupported => Verdict::Unknown,
            // The value is not to blame for a rule that the server would not install.
            _ if self.checker().fault_in_rule(rule).is_some() => Verdict::Unknown,
            Stop::Error(reason) => Verdict::Failed { reason },
            // The server knows the type of an empty list's sum, for one, and crdbook does not.
            Stop::WrongTypes if self.checker().knows_all_types(&program.expression, rule) => {
                Verdict::Unknown
            }
            Stop::WrongTypes => Verdict::Failed {
                reason: "a value has a type that the rule does not allow for".to_owned(),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::Schema;
    use crate::validate::SchemaRole;

    fn verdict(rule: &str, value: &Json) -> Verdict {
        let schema = Schema {
            rules: [CelRule {
                rule: rule.into(),
                ..CelRule::default()
            }]
            .into(),
            ..Schema::default()
        };
        let value = value.clone();
        // A long rule needs the stack that the commands have.
        let thread = std::thread::Builder::new().stack_size(crate::limits::STACK_BYTES);
        let work = thread.spawn(move || {
            let scope = RuleScope {
                schema: &schema,
                role: SchemaRole::Field,
            };
            judge(scope, None, &value, &Budget::for_value(&value))
                .remove(0)
                .verdict
        });
        work.unwrap().join().unwrap()
    }

    #[test]
    fn what_cannot_be_evaluated_is_unknown_and_not_broken() {
        for rule in [
            "self.noSuchFunction()",
            "self ==",
            "quantity('1e99') == quantity('1')",
            "quantity('0').sub(quantity('-170141183460469231731687303715.884105727')\
             .sub(quantity('1n'))).isInteger()",
        ] {
            assert_eq!(verdict(rule, &json!("a")), Verdict::Unknown, "{rule}");
        }
    }

    #[test]
    fn the_cost_of_a_rule_follows_the_real_sizes() {
        let three_loops = "self.all(a, self.all(b, self.all(c, a + b + c >= 0)))";

        assert_eq!(verdict(three_loops, &(0..20).collect()), Verdict::Holds);
        assert_eq!(
            verdict(three_loops, &(0..600).collect()),
            Verdict::OverCostLimit
        );
    }

    #[test]
    fn patterns_from_the_value_cost_their_compilation() {
        let rule = "self.all(pattern, 'a'.matches(pattern))";

        assert_eq!(verdict(rule, &distinct_patterns(5)), Verdict::Holds);
        assert_eq!(verdict(rule, &distinct_patterns(2000)), Verdict::OutOfSteps);
    }

    fn distinct_patterns(count: usize) -> Json {
        (0..count).map(|number| format!("a|{number}")).collect()
    }

    #[test]
    fn work_without_a_nested_loop_is_bounded_too() {
        let long_text = json!("a".repeat(100_000));
        let costly = [
            ("self.all(a, a in self)".to_owned(), (0..5000).collect()),
            (
                format!("[self]{}.size() == 1", ".map(a, a + a)".repeat(40)),
                json!("text"),
            ),
            (
                format!("[self]{} == []", ".map(a, [a, a])".repeat(80)),
                json!("text"),
            ),
            ("self.replace('', self) == ''".to_owned(), long_text.clone()),
            ("self.findAll('a.*b|a') == []".to_owned(), long_text.clone()),
            (
                "lists.range(9000).all(i, {'a': 1}[self] == 1 || true)".to_owned(),
                long_text.clone(),
            ),
            (
                "'a'.matches(self.substring(0, 19000))".to_owned(),
                long_text.clone(),
            ),
            ("self.split('').join(self) == ''".to_owned(), long_text),
            (
                "lists.range(self).size() > 0".to_owned(),
                json!(1_000_000_000),
            ),
        ];
        for (rule, value) in costly {
            let verdict = verdict(&rule, &value);
            assert!(
                matches!(verdict, Verdict::OutOfSteps | Verdict::OverCostLimit),
                "{rule}"
            );
        }
    }
}
