//! Walks a value beside its schema, and collects the violations of its constraints and rules.

use foldhash::HashSet;
use serde_json::{Map, Value};

use super::budget::{Budget, size_of};
use super::cel::cost::{RUN_LIMIT, TOTAL_RUN_LIMIT};
use super::cel::{self, Judgement, RuleScope, Verdict};
use super::defaults::with_defaults;
use super::role::SchemaRole;
use super::violation::{Cause, Violation, without_consequences};
use super::{scalars, unknown_fields};
use crate::model::{CelRule, Keyword, Schema, Shared, Step, stand_in, value_at};
use crate::util::text::{count, single_spaced, thousands};

/// Wording and keeping a violation costs more than finding it.
const STEPS_PER_VIOLATION: usize = 10;

/// Judges a part of an object, apart from the metadata of any resources inside it.
pub fn judge_part(schema: &Schema, value: &Value, budget: &Budget) -> Vec<Violation> {
    let mut violations = unknown_fields::find(schema, value, SchemaRole::Field);
    match with_defaults(schema, value) {
        Some(value) => {
            let validator = Validator::new(Operation::Create, budget);
            violations.extend(validator.run(schema, &value, SchemaRole::Field));
        }
        None => violations.push(too_many_defaults(budget)),
    }
    without_consequences(violations)
}

/// Also uses up the budget: finding this out was much work, and nothing more can be learned.
pub fn too_many_defaults(budget: &Budget) -> Violation {
    budget.spend(budget.left());
    Violation::unchecked("has defaults that multiply so much that crdbook cannot evaluate it")
}

/// Whether there is an earlier value to compare with.
#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Create,
    /// The value replaces an equal one. That is how the server tries a default.
    Keep,
}

pub struct Validator<'a> {
    operation: Operation,
    budget: &'a Budget,
    /// The way to the value that is being checked.
    steps: Vec<Step>,
    violations: Vec<Violation>,
    /// What the rules may still cost. There is none once the server would run no more of them.
    cost_left: Option<u64>,
}

/// How a value fares with one branch of a junctor.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Yes,
    /// It would fit if more were set.
    Incomplete,
    No,
    Unknown,
}

impl<'a> Validator<'a> {
    pub fn new(operation: Operation, budget: &'a Budget) -> Self {
        Self {
            operation,
            budget,
            steps: Vec::new(),
            violations: Vec::new(),
            cost_left: Some(TOTAL_RUN_LIMIT),
        }
    }

    pub fn run(mut self, schema: &Schema, value: &Value, role: SchemaRole) -> Vec<Violation> {
        self.check(schema, value, role);
        self.violations
    }

    fn check(&mut self, schema: &Schema, value: &Value, role: SchemaRole) {
        let own_size = if value.is_string() { size_of(value) } else { 1 };
        self.budget
            .spend(own_size + schema.keywords.len() + schema.list(&Keyword::Enum).len());

        if let Some(violation) = scalars::type_mismatch(schema, value) {
            return self.report(violation);
        }

        let earlier_violations = self.violations.len();
        for violation in scalars::check(schema, value) {
            self.report(violation);
        }
        match value {
            // Only the type and the enum apply to a null.
            Value::Null => return,
            Value::Object(fields) => self.check_object(schema, fields),
            Value::Array(items) => self.check_list(schema, items),
            _ => {}
        }
        self.check_junctors(schema, value);
        self.check_rules(RuleScope { schema, role }, value, earlier_violations);
    }

    fn check_object(&mut self, schema: &Schema, fields: &Map<String, Value>) {
        self.budget
            .spend(schema.properties.len() / 4 + schema.required.len());

        for name in schema
            .required
            .iter()
            .filter(|name| !fields.contains_key(*name))
        {
            self.report(Violation::missing().at(Step::keys([name])));
        }
        self.check_size(
            fields.len(),
            schema,
            [Keyword::MinProperties, Keyword::MaxProperties],
            "key",
        );

        for (name, field) in fields {
            if let Some(field_schema) = schema.for_key(name) {
                self.steps.push(Step::Key(name.clone()));
                self.check(field_schema, field, SchemaRole::Field);
                self.steps.pop();
            }
        }
    }

    fn check_list(&mut self, schema: &Schema, items: &[Value]) {
        self.check_size(
            items.len(),
            schema,
            [Keyword::MinItems, Keyword::MaxItems],
            "item",
        );

        let keys: Vec<&str> = schema.list_map_keys().collect();
        let is_set =
            schema.text(&Keyword::ListType) == Some("set") || schema.flag(&Keyword::UniqueItems);
        let mut seen_items = HashSet::default();
        let mut seen_keys = HashSet::<Vec<Option<&Value>>>::default();

        for (index, item) in items.iter().enumerate() {
            self.steps.push(Step::Index(index));
            if let Some(item_schema) = &schema.items {
                self.check(item_schema, item, SchemaRole::Field);
            }
            if is_set {
                if !seen_items.insert(item) {
                    self.fail(Cause::Repeat, "repeats an earlier item");
                }
            } else if !keys.is_empty()
                && !seen_keys.insert(keys.iter().map(|key| item.get(key)).collect())
            {
                let message = format!("repeats the {} of an earlier item", keys.join(" and "));
                self.fail(Cause::Repeat, message);
            }
            self.steps.pop();
        }
    }

    fn check_size(
        &mut self,
        size: usize,
        schema: &Schema,
        [lower, upper]: [Keyword; 2],
        noun: &str,
    ) {
        if let Some(least) = schema.count(&lower).filter(|least| size < *least) {
            let violation =
                Violation::certain(format!("must have at least {}", count(least, noun)));
            self.report(violation.because(Cause::Absence).of(lower));
        }
        if let Some(most) = schema.count(&upper).filter(|most| size > *most) {
            let violation = Violation::certain(format!("must have at most {}", count(most, noun)));
            self.report(violation.of(upper));
        }
    }

    fn check_junctors(&mut self, schema: &Schema, value: &Value) {
        for branch in &schema.all_of {
            self.check(branch, value, SchemaRole::Field);
        }

        let any_of = self.fits_of(&schema.any_of, value);
        if !any_of.is_empty() && !any_of.contains(&Fit::Yes) {
            self.fail_junctor(&any_of, "must fit at least one alternative of `anyOf`");
        }

        let one_of = self.fits_of(&schema.one_of, value);
        let fitting = one_of.iter().filter(|fit| **fit == Fit::Yes).count();
        if !one_of.is_empty() && (fitting != 1 || one_of.contains(&Fit::Unknown)) {
            let message =
                format!("must fit exactly one alternative of `oneOf`, but fits {fitting}");
            self.fail_junctor(&one_of, message);
        }

        let not = self.fits_of(schema.not.as_slice(), value);
        if matches!(not[..], [Fit::Yes | Fit::Unknown]) {
            self.fail_junctor(&not, "has a value that `not` rules out");
        }
    }

    /// Tries the branches of a junctor, without reporting what they find.
    fn fits_of(&self, branches: &[Shared], value: &Value) -> Vec<Fit> {
        let mut fits = Vec::with_capacity(branches.len());
        for branch in branches {
            let found =
                Validator::new(self.operation, self.budget).run(branch, value, SchemaRole::Field);
            fits.push(fit_with(&found));
        }
        fits
    }

    fn fail_junctor(&mut self, fits: &[Fit], message: impl Into<String>) {
        if fits.contains(&Fit::Unknown) {
            self.report(Violation::unchecked(
                "has an alternative that crdbook cannot evaluate",
            ));
        } else if fits.contains(&Fit::Incomplete) && !fits.contains(&Fit::Yes) {
            self.fail(Cause::Absence, message);
        } else {
            self.fail(Cause::Value, message);
        }
    }

    /// The violations from the index `first_inside` on are those of this value and its parts.
    fn check_rules(&mut self, scope: RuleScope<'_>, value: &Value, first_inside: usize) {
        if self.cost_left.is_none() {
            return;
        }
        let stored = (self.operation == Operation::Keep).then_some(value);
        let judgements = cel::judge(scope, stored, value, self.budget);
        if judgements.is_empty() {
            return;
        }

        let inside = &self.violations[first_inside..];
        let is_misshapen = inside.iter().any(|violation| match violation.cause {
            // A stand-in may get the right type yet, and must then not have hidden anything.
            Cause::WrongType => {
                let part = value_at(value, &violation.steps[self.steps.len()..]);
                !part
                    .and_then(Value::as_str)
                    .is_some_and(stand_in::is_in_text)
            }
            Cause::Absence => true,
            _ => false,
        });
        for Judgement {
            rule,
            verdict,
            cost,
        } in judgements
        {
            self.count_cost(cost, &verdict);
            // A rule may count on the types and the required fields. Their fault is enough to tell.
            let is_consequence = is_misshapen && !matches!(verdict, Verdict::Broken { .. });
            if let Some(violation) = rule_violation(rule, verdict).filter(|_| !is_consequence) {
                self.report(violation);
            }
        }
    }

    fn count_cost(&mut self, cost: u64, verdict: &Verdict) {
        let Some(left) = self.cost_left else {
            return;
        };
        if *verdict == Verdict::OverCostLimit {
            self.cost_left = None;
            return;
        }

        self.cost_left = left.checked_sub(cost);
        if self.cost_left.is_none() {
            let limit = thousands(TOTAL_RUN_LIMIT as usize);
            let message = format!(
                "is where the rules of the object together cost more than the server's limit of {limit}"
            );
            self.fail(Cause::Cost, message);
        }
    }

    fn fail(&mut self, cause: Cause, message: impl Into<String>) {
        self.report(Violation::certain(message).because(cause));
    }

    fn report(&mut self, violation: Violation) {
        self.budget.spend(STEPS_PER_VIOLATION);
        self.violations.push(violation.at(self.steps.clone()));
    }
}

fn fit_with(violations: &[Violation]) -> Fit {
    let mut certain = violations
        .iter()
        .filter(|violation| violation.is_certain)
        .peekable();
    if violations.is_empty() {
        Fit::Yes
    } else if certain.peek().is_none() {
        Fit::Unknown
    } else if certain.all(|violation| violation.cause == Cause::Absence) {
        Fit::Incomplete
    } else {
        Fit::No
    }
}

pub fn rule_violation(rule: &CelRule, verdict: Verdict) -> Option<Violation> {
    if verdict == Verdict::Holds {
        return None;
    }

    let text = single_spaced(&rule.rule);
    let violation = match verdict {
        Verdict::Broken {
            message: Some(message),
        } => Violation::certain(format!(
            "breaks the rule `{text}`: {}",
            single_spaced(&message)
        )),
        Verdict::Broken { message: None } => {
            Violation::certain(format!("breaks the rule `{text}`"))
        }
        Verdict::Failed { reason } => Violation::certain(format!(
            "breaks the rule `{text}`, which fails since {reason}"
        )),
        Verdict::OverCostLimit => {
            let limit = thousands(RUN_LIMIT as usize);
            let message = format!(
                "is too large for the rule `{text}`, which costs more than the server's limit of {limit}"
            );
            return Some(Violation::certain(message).because(Cause::Cost));
        }
        Verdict::OutOfSteps => {
            let predicate = "has a rule that crdbook cannot evaluate within its limit on work";
            Violation::unchecked(format!("{predicate}: `{text}`"))
        }
        Verdict::Unknown | Verdict::Holds => {
            Violation::unchecked(format!("has a rule that crdbook cannot evaluate: `{text}`"))
        }
    };
    Some(violation.because(Cause::Rule(rule.clone())))
}
