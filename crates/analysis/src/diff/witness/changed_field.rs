//! The one value in a manifest that must show the change, and the test of whether it does.

use crdbook_core::model::{CelRule, Keyword, Schema, Shared, Step, Type};
use crdbook_core::validate::cel::{self, RuleScope, Verdict};
use crdbook_core::validate::{self, Budget, Cause, SchemaRole, Violation};
use serde_json::Value;

use super::lead::{Aim, Hop, Lead};

/// What the server demands of every `metadata.name`.
const NAME_PATTERN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
const LONGEST_NAME: usize = 253;

#[derive(Hash)]
pub struct ChangedField {
    pub old: Shared,
    /// There is none if the new CRD does not declare the place.
    new: Option<Shared>,
    /// The name of the field, from which its usual value is chosen.
    pub name: String,
    pub is_root: bool,
    pub aim: Aim,
}

impl ChangedField {
    pub fn of(lead: &Lead, old_root: &Shared, new_root: &Shared) -> Self {
        let mut changed = Self {
            old: old_root.clone(),
            new: Some(new_root.clone()),
            name: String::new(),
            is_root: lead.way.is_empty(),
            aim: lead.aim.clone(),
        };
        for hop in &lead.way {
            changed.old = old_schema_after(&changed.old, hop);
            changed.new = changed.new.and_then(|new| schema_after(&new, hop).cloned());
            if let Hop::Field(name) = hop {
                changed.name.clone_from(name);
            }
        }
        if lead.is_inside("metadata") && changed.name == "name" {
            changed.old = as_object_name(&changed.old);
        }
        changed
    }

    /// Returns the old schema of a field below this one, if an old manifest can set that field.
    pub fn field_at(&self, path: &[String]) -> Option<Shared> {
        let declared = self.old.field_at(path).cloned();
        if self.is_root && path == ["metadata", "name"] {
            return Some(as_object_name(&declared.unwrap_or_default()));
        }
        let free = || self.old.takes_any_key().then(Schema::any_value);
        declared.or_else(free).map(Schema::share)
    }

    /// Says what the change holds against the value, if anything.
    pub fn fault_in(&self, value: &Value, budget: &Budget) -> Option<Violation> {
        let Some(new) = &self.new else {
            return Some(Violation::certain("is unknown, so it is refused or pruned"));
        };
        match &self.aim {
            Aim::Misfit(constraint) => {
                let value = validate::with_defaults(new, value)?;
                faults(constraint, &value, budget)
                    .find(|fault| !matches!(fault.cause, Cause::UnknownField { .. }))
            }
            Aim::Breach(rule) => self.breach_of(rule, None, value, budget),
            Aim::Presence => faults(new, value, budget).next(),
            Aim::FreeKey => faults(new, value, budget).find(|fault| self.is_in_free_key(fault)),
            Aim::Null if !value.is_null() || new.allows_null() => None,
            Aim::Null => Some(Violation::certain("is null, so it is refused or pruned")),
            Aim::Default(name) if value.get(name).is_some() => None,
            Aim::Default(name) => {
                let mut with_new_default = Schema::clone(&self.old);
                with_new_default.set_property(name, new.property(name)?.clone());
                faults(&with_new_default, value, budget).next()
            }
        }
    }

    pub fn breach_of(
        &self,
        rule: &CelRule,
        stored: Option<&Value>,
        value: &Value,
        budget: &Budget,
    ) -> Option<Violation> {
        let schema = &Schema {
            rules: [rule.clone()].into(),
            ..Schema::clone(self.new.as_ref()?)
        };
        let stored = stored.and_then(|stored| validate::with_defaults(schema, stored));
        let value = validate::with_defaults(schema, value)?;

        let scope = RuleScope {
            schema,
            role: self.role(),
        };
        let judgement = cel::judge(scope, stored.as_ref(), &value, budget).pop()?;
        match judgement.verdict {
            Verdict::Broken { .. } => Some(Violation::certain("breaks the rule")),
            Verdict::Failed { reason } => {
                Some(Violation::certain(format!("makes the rule fail: {reason}")))
            }
            Verdict::OverCostLimit => Some(Violation::certain("makes the rule too costly")),
            Verdict::Holds | Verdict::Unknown | Verdict::OutOfSteps => None,
        }
    }

    /// Whether the old rules of the value let one replace the other.
    pub fn allowed_update(&self, stored: &Value, value: &Value, budget: &Budget) -> bool {
        let scope = RuleScope {
            schema: &self.old,
            role: self.role(),
        };
        validate::update(scope, stored, value, budget).is_empty()
    }

    fn role(&self) -> SchemaRole {
        if self.is_root {
            SchemaRole::Root
        } else {
            SchemaRole::Field
        }
    }

    /// Makes the fault that tells a repair that its value does not show the change yet.
    pub fn miss(&self) -> Violation {
        let miss = Violation::certain("does not show the change");
        match &self.aim {
            Aim::Breach(rule) => miss.because(Cause::Rule(rule.clone())),
            _ => miss,
        }
    }

    fn is_in_free_key(&self, fault: &Violation) -> bool {
        let first_key = fault.steps.iter().find_map(Step::key);
        first_key.is_some_and(|key| self.old.holder().property(key).is_none())
    }
}

fn faults(
    schema: &Schema,
    value: &Value,
    budget: &Budget,
) -> impl Iterator<Item = Violation> + use<> {
    let violations = validate::value(schema, value, budget).into_iter();
    violations.filter(|violation| violation.is_certain)
}

fn schema_after<'a>(schema: &'a Schema, hop: &Hop) -> Option<&'a Shared> {
    match hop {
        Hop::Field(name) => schema.for_key(name),
        Hop::Element => schema.items.as_ref().or(schema.values.as_ref()),
    }
}

/// A lead goes only where an old manifest can have a value. If no schema is there, any will do.
pub fn old_schema_after(schema: &Schema, hop: &Hop) -> Shared {
    let declared = schema_after(schema, hop).cloned();
    declared.unwrap_or_else(|| Schema::any_value().share())
}

fn as_object_name(declared: &Schema) -> Shared {
    let mut name = Schema {
        declared_type: Some(Type::String),
        ..declared.clone()
    };
    if !name.has(&Keyword::Pattern) {
        name.set(Keyword::Pattern, NAME_PATTERN.into());
    }
    if !name.has(&Keyword::MaxLength) {
        name.set(Keyword::MaxLength, LONGEST_NAME.into());
    }
    name.share()
}
