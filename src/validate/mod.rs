//! Judges a manifest as the API server would judge its creation.

pub mod cel;
mod defaults;
pub mod formats;
mod metadata;
pub mod pattern;
mod scalars;

use serde_json::{Map, Value};

use crate::model::{CelRule, Keyword, STANDARD_FIELDS, Schema, Shared, Step, Version};
use crate::text::{count, single_spaced};

pub use defaults::with_defaults;
pub use scalars::{compare, is_multiple};

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub steps: Vec<Step>,
    /// Continues a sentence that starts with the field.
    pub message: String,
    pub rule: Option<CelRule>,
    /// False when crdbook could not evaluate the check, so the value may be fine.
    pub is_certain: bool,
}

impl Violation {
    /// Such as `spec.ports[1].name`.
    pub fn subject(&self) -> String {
        let step = |step: &Step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        };
        let path: String = self.steps.iter().map(step).collect();
        path.strip_prefix('.').map_or("the object".to_owned(), |path| format!("`{path}`"))
    }
}

/// For a whole object of a kind.
pub fn manifest(version: &Version, object: &Value) -> Vec<Violation> {
    let mut object = object.clone();
    if let Some(fields) = object.as_object_mut() {
        // The server ignores a status that has its own subresource.
        fields.retain(|key, _| key != "status" || !version.status_subresource);
    }
    let mut validator =
        Validator { keeps_unknown_fields: version.keeps_unknown_fields || !version.has_schema, ..Validator::default() };
    validator.check(&version.schema, &with_defaults(&version.schema, &object), Role::Resource);
    validator.violations.extend(metadata::check(&object));
    validator.violations
}

/// For a part of an object.
pub fn value(schema: &Schema, value: &Value) -> Vec<Violation> {
    let mut validator = Validator::default();
    validator.check(schema, &with_defaults(schema, value), Role::Field);
    validator.violations
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Resource,
    Field,
    /// A branch of a junctor, or `metadata`: what it does not mention is allowed.
    Partial,
}

#[derive(Default)]
struct Validator {
    keeps_unknown_fields: bool,
    steps: Vec<Step>,
    violations: Vec<Violation>,
}

impl Validator {
    fn report(&mut self, message: String, is_certain: bool, rule: Option<&CelRule>) {
        self.violations.push(Violation { steps: self.steps.clone(), message, rule: rule.cloned(), is_certain });
    }

    fn fail(&mut self, message: impl Into<String>) {
        self.report(message.into(), true, None);
    }

    fn at(&mut self, step: Step, check: impl FnOnce(&mut Self)) {
        self.steps.push(step);
        check(self);
        self.steps.pop();
    }

    fn check(&mut self, schema: &Schema, value: &Value, role: Role) {
        if value.is_null() && schema.flag(&Keyword::Nullable) {
            return;
        }
        if let Some(message) = scalars::type_mismatch(schema, value) {
            return self.fail(message);
        }
        scalars::check(schema, value, &mut |message, is_certain| self.report(message, is_certain, None));
        match value {
            Value::Object(fields) => self.object(schema, fields, role),
            Value::Array(items) => self.list(schema, items, role),
            _ => {}
        }
        self.junctors(schema, value);
        for (rule, verdict) in cel::judge(schema, value) {
            let rule_text = single_spaced(&rule.rule);
            match (verdict, rule.message()) {
                (cel::Verdict::Holds, _) => {}
                (cel::Verdict::Broken, Some(message)) => {
                    self.report(format!("breaks the rule `{rule_text}`: {}", single_spaced(message)), true, Some(rule))
                }
                (cel::Verdict::Broken, None) => self.report(format!("breaks the rule `{rule_text}`"), true, Some(rule)),
                (cel::Verdict::Unknown, _) => {
                    self.report(format!("has a rule that crdbook cannot evaluate: `{rule_text}`"), false, Some(rule))
                }
            }
        }
    }

    fn object(&mut self, schema: &Schema, fields: &Map<String, Value>, role: Role) {
        let is_resource = role == Role::Resource || schema.flag(&Keyword::EmbeddedResource);
        let implied = ["apiVersion", "kind"].into_iter().filter(|name| is_resource && !schema.requires(name));
        for name in schema.required.iter().map(String::as_str).chain(implied).filter(|name| !fields.contains_key(*name))
        {
            self.at(Step::Key(name.to_owned()), |this| this.fail("is required"));
        }
        self.size(schema, fields.len(), [Keyword::MinProperties, Keyword::MaxProperties], "key");
        let is_open = role == Role::Partial || self.keeps_unknown_fields || schema.takes_any_key();
        for (name, field) in fields {
            let is_standard = is_resource && STANDARD_FIELDS.contains(&name.as_str());
            let inner = if is_standard || role == Role::Partial { Role::Partial } else { Role::Field };
            self.at(Step::Key(name.clone()), |this| {
                match schema.property(name).or(schema.values.as_ref().filter(|_| !is_standard)) {
                    Some(field_schema) => this.check(field_schema, field, inner),
                    None if is_open || is_standard => {}
                    None => this.fail("is not a field of the schema"),
                }
            });
        }
    }

    fn list(&mut self, schema: &Schema, items: &[Value], role: Role) {
        self.size(schema, items.len(), [Keyword::MinItems, Keyword::MaxItems], "item");
        let keys: Vec<&str> = schema.list(&Keyword::ListMapKeys).iter().filter_map(Value::as_str).collect();
        let is_set = schema.text(&Keyword::ListType) == Some("set") || schema.flag(&Keyword::UniqueItems);
        let mut seen = foldhash::HashSet::default();
        for (index, item) in items.iter().enumerate() {
            self.at(Step::Index(index), |this| {
                if let Some(item_schema) = &schema.items {
                    this.check(item_schema, item, if role == Role::Partial { role } else { Role::Field });
                }
                if is_set && !seen.insert(vec![Some(item)]) {
                    this.fail("repeats an earlier item");
                } else if !is_set && !keys.is_empty() && !seen.insert(keys.iter().map(|key| item.get(key)).collect()) {
                    this.fail(format!("repeats the {} of an earlier item", keys.join(" and ")));
                }
            });
        }
    }

    fn size(&mut self, schema: &Schema, size: usize, bounds: [Keyword; 2], noun: &str) {
        if let Some(least) = schema.count(&bounds[0]).filter(|least| size < *least) {
            self.fail(format!("must have at least {}", count(least, noun)));
        }
        if let Some(most) = schema.count(&bounds[1]).filter(|most| size > *most) {
            self.fail(format!("must have at most {}", count(most, noun)));
        }
    }

    fn junctors(&mut self, schema: &Schema, value: &Value) {
        schema.all_of.iter().for_each(|branch| self.check(branch, value, Role::Partial));
        let holds = |branch: &&Shared| {
            let mut trial = Self::default();
            trial.check(branch, value, Role::Partial);
            !trial.violations.iter().any(|violation| violation.is_certain)
        };
        if !schema.any_of.is_empty() && !schema.any_of.iter().any(|branch| holds(&branch)) {
            self.fail("must fit at least one alternative of `anyOf`");
        }
        let fitting = schema.one_of.iter().filter(holds).count();
        if !schema.one_of.is_empty() && fitting != 1 {
            self.fail(format!("must fit exactly one alternative of `oneOf`, but fits {fitting}"));
        }
        if schema.not.as_ref().is_some_and(|branch| holds(&branch)) {
            self.fail("has a value that `not` rules out");
        }
    }
}
