//! Proposes edits that might mend a violation.
//!
//! Only fields that the failing check mentions are touched.

use serde_json::{Value, json};

use super::edit::{Action, Edit, ValueChange};
use super::value_maker::ValueMaker;
use super::{matches, scalars, strings, vocabulary};
use crate::model::{Keyword, Schema, Type, value_at};
use crate::validate::Violation;
use crate::validate::cel::{self, MentionedField, Mentions};

const CANDIDATES_PER_FIELD: usize = 4;
const MATCHES_PER_PATTERN: usize = 3;
const LONGEST_STRING: i64 = 300;

/// The edits for one violation.
pub struct Proposals<'a> {
    maker: &'a dyn ValueMaker,
    violation: &'a Violation,
    /// The schema and the name of the value that failed the check.
    schema: &'a Schema,
    name: &'a str,
    mentions: Mentions,
    /// Each is a way to fit the schema, such as what one branch of its junctors asks for.
    ways_to_fit: Vec<Vec<ValueChange>>,
    /// Whether the value is a whole manifest, whose own fields must stay.
    is_manifest: bool,
}

impl<'a> Proposals<'a> {
    /// Returns `None` if the violation is about a value that is not there.
    pub fn new(
        maker: &'a dyn ValueMaker,
        root_schema: &'a Schema,
        root: &Value,
        name: &'a str,
        violation: &'a Violation,
    ) -> Option<Self> {
        let schema = root_schema.at_steps(&violation.steps)?;
        let value = value_at(root, &violation.steps)?;

        let mut mentions = Mentions::default();
        let mut ways_to_fit = Vec::new();
        if let Some(program) = violation.rule().and_then(cel::compile) {
            mentions.clone_from(&program.mentions);
        } else {
            for branch in schema.branches() {
                ways_to_fit.push(read_branch(branch, &[], &mut mentions.fields));
            }
            // An object with too many keys can do without any of them.
            let most = schema.count(&Keyword::MaxProperties).unwrap_or(usize::MAX);
            if let Some(fields) = value.as_object().filter(|fields| fields.len() > most) {
                let removals = fields
                    .keys()
                    .map(|name| ValueChange::new(&below(&[], name), Action::Remove));
                ways_to_fit.extend(removals.map(|removal| vec![removal]));
            }
        }
        // A field with a default is a way around the rule, so the others come first.
        mentions
            .fields
            .sort_by_key(|field| (has_default(schema, &field.path), !field.is_tested));

        let is_manifest = violation.steps.is_empty() && root.get("apiVersion").is_some();
        Some(Self {
            maker,
            violation,
            schema,
            name,
            mentions,
            ways_to_fit,
            is_manifest,
        })
    }

    /// Gives the least intrusive edits first. Each is worked out only when it is asked for.
    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        let paths = self
            .mentions
            .fields
            .iter()
            .map(|field| field.path.as_slice());
        let additions = paths
            .clone()
            .map(|path| ValueChange::new(path, Action::Ensure));
        let new_values = paths
            .clone()
            .chain([&[][..]])
            .flat_map(|path| self.other_values(path));
        let removals = paths
            .filter(|path| !self.is_manifest || path.len() > 1)
            .map(|path| ValueChange::new(path, Action::Remove));

        let single_changes = additions
            .chain(new_values)
            .chain(removals)
            .map(|change| vec![change]);
        self.ways_to_fit
            .iter()
            .cloned()
            .chain(single_changes)
            .map(|changes| Edit {
                base: self.violation.steps.clone(),
                changes,
            })
    }

    fn other_values(&self, path: &[String]) -> Vec<ValueChange> {
        let name = path.last().map_or(self.name, String::as_str);
        let actions = match self.schema.field_at(path) {
            Some(field) => self.actions_for(field, name),
            None if path == ["metadata", "name"] => {
                self.actions_for(&Schema::of_type(Type::String), name)
            }
            None => Vec::new(),
        };
        actions
            .into_iter()
            .map(|action| ValueChange::new(path, action))
            .collect()
    }

    fn actions_for(&self, field: &Schema, name: &str) -> Vec<Action> {
        let mut actions = Vec::new();
        if field.effective_type() == Some(Type::Array) && field.items.is_some() {
            actions.push(Action::Grow);
        }
        actions.extend(self.values_for(field, name).into_iter().map(Action::Set));
        actions
    }

    fn values_for(&self, field: &Schema, name: &str) -> Vec<Value> {
        match (field.effective_type(), &field.items) {
            (Some(Type::Array), Some(items)) => {
                let with_one_item = self
                    .values_for(items, name)
                    .into_iter()
                    .map(|item| json!([item]));
                with_one_item.chain([json!([])]).collect()
            }
            (Some(Type::Object), _) => self.maps_for(field),
            _ => self.scalars_for(field, name),
        }
    }

    /// Makes a map with each string of the rule as its only key, and then an empty one.
    fn maps_for(&self, field: &Schema) -> Vec<Value> {
        let entry = match &field.values {
            Some(values) => self.maker.usual_value(values, "value"),
            None if field.takes_any_key() => json!("value"),
            None => return vec![json!({})],
        };
        let keys = self.mentions.literals.iter().filter_map(Value::as_str);
        keys.map(|key| json!({key: entry}))
            .chain([json!({})])
            .collect()
    }

    /// Each of these is valid for the field by itself.
    fn scalars_for(&self, field: &Schema, name: &str) -> Vec<Value> {
        let allowed = field.list(&Keyword::Enum);
        let mut values = allowed.to_vec();
        values.extend(self.mentions.literals.iter().flat_map(values_near));
        if allowed.is_empty() {
            values.extend(scalars::candidates(field, name).take(CANDIDATES_PER_FIELD));
            values.extend(vocabulary::stock().map(Value::from));
            for pattern in &self.mentions.patterns {
                values.extend(
                    matches::of_pattern(pattern, 0)
                        .take(MATCHES_PER_PATTERN)
                        .map(Value::from),
                );
            }
        }
        values.retain(|value| !self.maker.budget().is_spent() && self.maker.is_valid(field, value));
        values
    }
}

fn has_default(schema: &Schema, path: &[String]) -> bool {
    schema
        .field_at(path)
        .is_some_and(|field| field.has(&Keyword::Default))
}

/// Lists values on both sides of a literal. A number may also stand for a string's length.
fn values_near(literal: &Value) -> Vec<Value> {
    if let Some(text) = literal.as_str() {
        return strings::around(text).map(Value::from).into();
    }
    let Some(number) = literal.as_i64() else {
        return vec![literal.clone()];
    };
    let text = strings::of_length(number.clamp(0, LONGEST_STRING) as usize);
    vec![
        number.into(),
        number.saturating_add(1).into(),
        number.saturating_sub(1).into(),
        text.into(),
    ]
}

/// Returns the changes that would satisfy a branch, and adds the fields that it mentions.
fn read_branch(
    branch: &Schema,
    path: &[String],
    mentioned: &mut Vec<MentionedField>,
) -> Vec<ValueChange> {
    let mut changes = Vec::new();
    for name in &branch.required {
        changes.push(ValueChange::new(&below(path, name), Action::Ensure));
    }
    if let Some(allowed) = branch.list(&Keyword::Enum).first() {
        changes.push(ValueChange::new(path, Action::Set(allowed.clone())));
    }

    let declared = branch.properties.iter().map(|(name, _)| name);
    for name in branch.required.iter().chain(declared) {
        mentioned.push(MentionedField {
            path: below(path, name),
            is_tested: true,
        });
    }
    for (name, field) in &branch.properties {
        changes.extend(read_branch(field, &below(path, name), mentioned));
    }
    for inner in branch.branches() {
        let inner_changes = read_branch(inner, path, mentioned);
        // Only `allOf` is sure to need what its branches ask for.
        if branch.all_of.contains(inner) {
            changes.extend(inner_changes);
        }
    }
    changes
}

pub fn below(path: &[String], name: &str) -> Vec<String> {
    let mut longer = path.to_vec();
    longer.push(name.to_owned());
    longer
}
