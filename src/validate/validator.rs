//! Walks a value beside its schema, and collects the violations.

use foldhash::HashSet;
use serde_json::{Map, Value};

use super::budget::{Budget, size_of};
use super::cel::{self, Verdict};
use super::defaults::with_defaults;
use super::scalars;
use super::violation::Violation;
use crate::model::{CelRule, Keyword, STANDARD_FIELDS, Schema, Step};
use crate::text::{count, single_spaced};

/// Wording and keeping a violation costs more than finding it.
const STEPS_PER_VIOLATION: usize = 10;

/// What a schema is to the value that it judges.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The schema of a whole object, which has `apiVersion`, `kind` and `metadata`.
    Resource,
    Field,
    /// A branch of a junctor, or `metadata`. What it does not mention is allowed.
    Partial,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UnknownFields {
    Kept,
    Refused,
}

pub struct Validator<'a> {
    unknown_fields: UnknownFields,
    budget: &'a Budget,
    /// The way to the value that is being checked.
    steps: Vec<Step>,
    violations: Vec<Violation>,
}

impl<'a> Validator<'a> {
    pub fn new(unknown_fields: UnknownFields, budget: &'a Budget) -> Self {
        Self {
            unknown_fields,
            budget,
            steps: Vec::new(),
            violations: Vec::new(),
        }
    }

    /// Fills in the defaults, and then checks the value.
    pub fn run(mut self, schema: &Schema, value: &Value, role: Role) -> Vec<Violation> {
        match with_defaults(schema, value) {
            Some(value) => self.check(schema, &value, role),
            None => {
                // Finding that out was much work, and nothing more can be learned.
                self.budget.spend(self.budget.left());
                let message = "has defaults that multiply so much that crdbook cannot evaluate it";
                self.report(Violation::unchecked(message));
            }
        }
        self.violations
    }

    fn check(&mut self, schema: &Schema, value: &Value, role: Role) {
        let own_size = if value.is_string() { size_of(value) } else { 1 };
        self.budget
            .spend(own_size + schema.keywords.len() + schema.list(&Keyword::Enum).len());

        if value.is_null() && schema.flag(&Keyword::Nullable) {
            return;
        }
        if let Some(violation) = scalars::type_mismatch(schema, value) {
            return self.report(violation);
        }

        for violation in scalars::check(schema, value) {
            self.report(violation);
        }
        match value {
            Value::Object(fields) => self.check_object(schema, fields, role),
            Value::Array(items) => self.check_list(schema, items, role),
            _ => {}
        }
        self.check_junctors(schema, value);
        for (rule, verdict) in cel::judge(schema, value, self.budget) {
            if let Some(violation) = rule_violation(rule, verdict) {
                self.report(violation);
            }
        }
    }

    fn check_object(&mut self, schema: &Schema, fields: &Map<String, Value>, role: Role) {
        self.budget
            .spend(schema.properties.len() / 4 + schema.required.len());
        let is_resource = role == Role::Resource || schema.flag(&Keyword::EmbeddedResource);

        let mut required: Vec<&str> = schema.required.iter().map(String::as_str).collect();
        if is_resource {
            required.extend(
                ["apiVersion", "kind"]
                    .into_iter()
                    .filter(|name| !schema.requires(name)),
            );
        }
        for name in required
            .into_iter()
            .filter(|name| !fields.contains_key(*name))
        {
            self.steps.push(Step::Key(name.to_owned()));
            self.fail("is required");
            self.steps.pop();
        }
        self.check_size(
            fields.len(),
            schema.count(&Keyword::MinProperties),
            schema.count(&Keyword::MaxProperties),
            "key",
        );

        let is_open = role == Role::Partial
            || self.unknown_fields == UnknownFields::Kept
            || schema.takes_any_key();
        for (name, field) in fields {
            let is_standard = is_resource && STANDARD_FIELDS.contains(&name.as_str());
            let field_schema = if is_standard {
                schema.property(name)
            } else {
                schema.for_key(name)
            };
            let field_role = if is_standard || role == Role::Partial {
                Role::Partial
            } else {
                Role::Field
            };

            self.steps.push(Step::Key(name.clone()));
            match field_schema {
                Some(field_schema) => self.check(field_schema, field, field_role),
                None if is_open || is_standard => {}
                None => self.fail("is not a field of the schema"),
            }
            self.steps.pop();
        }
    }

    fn check_list(&mut self, schema: &Schema, items: &[Value], role: Role) {
        self.check_size(
            items.len(),
            schema.count(&Keyword::MinItems),
            schema.count(&Keyword::MaxItems),
            "item",
        );

        let item_role = if role == Role::Partial {
            Role::Partial
        } else {
            Role::Field
        };
        let keys: Vec<&str> = schema
            .list(&Keyword::ListMapKeys)
            .iter()
            .filter_map(Value::as_str)
            .collect();
        let is_set =
            schema.text(&Keyword::ListType) == Some("set") || schema.flag(&Keyword::UniqueItems);
        let mut seen_items = HashSet::default();
        let mut seen_keys = HashSet::<Vec<Option<&Value>>>::default();

        for (index, item) in items.iter().enumerate() {
            self.steps.push(Step::Index(index));
            if let Some(item_schema) = &schema.items {
                self.check(item_schema, item, item_role);
            }
            if is_set {
                if !seen_items.insert(item) {
                    self.fail("repeats an earlier item");
                }
            } else if !keys.is_empty()
                && !seen_keys.insert(keys.iter().map(|key| item.get(key)).collect())
            {
                self.fail(format!(
                    "repeats the {} of an earlier item",
                    keys.join(" and ")
                ));
            }
            self.steps.pop();
        }
    }

    fn check_size(&mut self, size: usize, least: Option<usize>, most: Option<usize>, noun: &str) {
        if let Some(least) = least.filter(|least| size < *least) {
            self.fail(format!("must have at least {}", count(least, noun)));
        }
        if let Some(most) = most.filter(|most| size > *most) {
            self.fail(format!("must have at most {}", count(most, noun)));
        }
    }

    fn check_junctors(&mut self, schema: &Schema, value: &Value) {
        for branch in &schema.all_of {
            self.check(branch, value, Role::Partial);
        }

        if !schema.any_of.is_empty() && !schema.any_of.iter().any(|branch| self.fits(branch, value))
        {
            self.fail("must fit at least one alternative of `anyOf`");
        }

        let fitting = schema
            .one_of
            .iter()
            .filter(|branch| self.fits(branch, value))
            .count();
        if !schema.one_of.is_empty() && fitting != 1 {
            self.fail(format!(
                "must fit exactly one alternative of `oneOf`, but fits {fitting}"
            ));
        }

        if schema
            .not
            .as_ref()
            .is_some_and(|branch| self.fits(branch, value))
        {
            self.fail("has a value that `not` rules out");
        }
    }

    /// Tries a branch of a junctor, without reporting what it finds.
    fn fits(&self, branch: &Schema, value: &Value) -> bool {
        let mut trial = Validator::new(UnknownFields::Refused, self.budget);
        trial.check(branch, value, Role::Partial);
        !trial
            .violations
            .iter()
            .any(|violation| violation.is_certain)
    }

    fn fail(&mut self, message: impl Into<String>) {
        self.report(Violation::certain(message));
    }

    fn report(&mut self, violation: Violation) {
        self.budget.spend(STEPS_PER_VIOLATION);
        self.violations.push(Violation {
            steps: self.steps.clone(),
            ..violation
        });
    }
}

fn rule_violation(rule: &CelRule, verdict: Verdict) -> Option<Violation> {
    if verdict == Verdict::Holds {
        return None;
    }

    let text = single_spaced(&rule.rule);
    let violation = match (verdict, rule.message()) {
        (Verdict::Broken, Some(message)) => Violation::certain(format!(
            "breaks the rule `{text}`: {}",
            single_spaced(message)
        )),
        (Verdict::Broken, None) => Violation::certain(format!("breaks the rule `{text}`")),
        (Verdict::TooCostly, _) => {
            let predicate = "has a rule that crdbook cannot evaluate within its limit on work";
            Violation::unchecked(format!("{predicate}: `{text}`"))
        }
        _ => Violation::unchecked(format!("has a rule that crdbook cannot evaluate: `{text}`")),
    };
    Some(Violation {
        rule: Some(rule.clone()),
        ..violation
    })
}
