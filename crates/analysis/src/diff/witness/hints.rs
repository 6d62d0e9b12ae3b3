//! What a constraint mentions. A value that breaks it is likely to lie close to that.

use crdbook_core::model::{CelRule, Keyword, Schema};
use crdbook_core::validate::cel;
use foldhash::HashSet;
use serde_json::Value;

use super::changed_field::ChangedField;
use super::lead::Aim;

#[derive(Default)]
pub struct Hints {
    /// Each is the names that lead to a field. They pass through lists without a mark.
    pub fields: Vec<Vec<String>>,
    /// A number may be a bound for a value, or for a size.
    pub numbers: Vec<Value>,
    pub texts: Vec<String>,
    pub patterns: Vec<String>,
    /// The fields that must tell the items of a list apart.
    pub list_keys: Vec<String>,
    /// The values of the constraint's own enum, which are the least likely to break it.
    pub allowed: HashSet<Value>,
}

impl Hints {
    pub fn of(changed: &ChangedField) -> Self {
        let mut hints = Self::default();
        match &changed.aim {
            Aim::Misfit(constraint) => {
                hints.allowed = constraint.list(&Keyword::Enum).iter().cloned().collect();
                hints.read_constraint(constraint, &[]);
            }
            Aim::Breach(rule) => hints.read_rule(rule),
            Aim::Default(_) => {
                let constraints = Schema {
                    properties: Vec::new(),
                    ..Schema::clone(&changed.old)
                };
                hints.read_constraint(&constraints, &[]);
            }
            Aim::Presence | Aim::FreeKey | Aim::Null => {}
        }

        let mut seen = HashSet::default();
        hints.numbers.retain(|number| seen.insert(number.clone()));
        hints.fields.retain(|path| changed.field_at(path).is_some());
        hints
    }

    /// Lists the sizes on both sides of each number, up to a limit.
    pub fn sizes(&self, largest: usize) -> impl Iterator<Item = usize> {
        let numbers = self.numbers.iter().filter_map(Value::as_u64);
        let numbers = numbers.filter_map(|number| usize::try_from(number).ok());
        numbers
            .filter(move |number| *number < largest)
            .flat_map(|number| [number + 1, number, number.saturating_sub(1)])
    }

    fn read_constraint(&mut self, constraint: &Schema, path: &[String]) {
        for (_, value) in &constraint.keywords {
            self.add_number(value);
        }
        let pattern = constraint.text(&Keyword::Pattern);
        self.patterns.extend(pattern.map(str::to_owned));
        self.list_keys
            .extend(constraint.list_map_keys().map(str::to_owned));
        for value in constraint.list(&Keyword::Enum) {
            self.add_literal(value);
        }

        let below = |name: &String| [path, std::slice::from_ref(name)].concat();
        for name in &constraint.required {
            self.add_field(below(name));
        }
        for (name, field) in &constraint.properties {
            self.add_field(below(name));
            self.read_constraint(field, &below(name));
        }
        for inner in constraint.branches().chain(constraint.element()) {
            self.read_constraint(inner, path);
        }
        for rule in &constraint.rules {
            self.read_rule(rule);
        }
    }

    fn read_rule(&mut self, rule: &CelRule) {
        let Some(program) = cel::compile(rule) else {
            return;
        };
        let mentions = &program.mentions;
        for field in &mentions.fields {
            self.add_field(field.path.clone());
        }
        for literal in &mentions.literals {
            self.add_literal(literal);
        }
        self.patterns.extend_from_slice(&mentions.patterns);
    }

    fn add_field(&mut self, path: Vec<String>) {
        if !self.fields.contains(&path) {
            self.fields.push(path);
        }
    }

    fn add_literal(&mut self, literal: &Value) {
        self.add_number(literal);
        self.texts.extend(literal.as_str().map(str::to_owned));
    }

    fn add_number(&mut self, value: &Value) {
        if value.is_number() {
            self.numbers.push(value.clone());
        }
    }
}
