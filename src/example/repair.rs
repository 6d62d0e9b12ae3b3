//! A bounded search for the few edits that satisfy failing rules and junctors.
//!
//! Only the fields that a failing check mentions are touched. An edit that lowers the number of faults is taken
//! at once; others are kept as stepping stones, since some rules need two or three edits together.

use std::collections::VecDeque;

use foldhash::HashSet;
use serde_json::{Value, json};

use super::{build, strings};
use crate::memo::Fingerprint;
use crate::model::{Keyword, Schema, Shared, Step, Type, value_at};
use crate::validate::{Violation, cel};

const MOST_TRIALS: usize = 1500;
const MOST_EDITS_WITHOUT_GAIN: usize = 3;

type Judge<'a> = &'a dyn Fn(&Value) -> Vec<Violation>;

/// The best value found, and what is still wrong with it.
pub fn repair(schema: &Schema, start: Value, name: &str, judge: Judge<'_>) -> (Value, Vec<Violation>) {
    let faults = |violations: &[Violation]| violations.iter().filter(|violation| violation.is_certain).count();
    let violations = judge(&start);
    let mut best = (start, violations);
    let mut seen = HashSet::default();
    let mut waiting = VecDeque::from([(best.0.clone(), best.1.clone(), 0)]);
    while faults(&best.1) > 0
        && let Some((value, violations, edits_so_far)) = waiting.pop_front()
    {
        let certain = violations.iter().filter(|violation| violation.is_certain);
        for edit in certain.flat_map(|violation| edits(schema, &value, name, violation)) {
            let Some(trial) = edit.applied_to(schema, &value).filter(|trial| *trial != value) else { continue };
            if seen.len() >= MOST_TRIALS {
                return best;
            }
            if !seen.insert(Fingerprint::of(&trial)) {
                continue;
            }
            let found = judge(&trial);
            if faults(&found) < faults(&best.1) {
                waiting = VecDeque::from([(trial.clone(), found.clone(), 0)]);
                best = (trial, found);
                break;
            }
            if edits_so_far + 1 < MOST_EDITS_WITHOUT_GAIN && faults(&found) <= faults(&best.1) + 1 {
                waiting.push_back((trial, found, edits_so_far + 1));
            }
        }
    }
    best
}

/// Changes to make together, below one place in the value.
struct Edit {
    base: Vec<Step>,
    changes: Vec<(Vec<String>, Change)>,
}

#[derive(Clone)]
enum Change {
    /// Give the field its usual value, unless it has one.
    Ensure,
    Set(Value),
    Remove,
    /// Add an item to a list.
    Grow,
}

/// The edits that might mend one violation, the least intrusive first.
fn edits(root: &Schema, value: &Value, name: &str, violation: &Violation) -> Vec<Edit> {
    let Some(schema) = schema_at(root, &violation.steps) else { return Vec::new() };
    let mut changes: Vec<Vec<(Vec<String>, Change)>> = Vec::new();
    let (mut fields, mut literals, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
    if let Some(program) = violation.rule.as_ref().and_then(cel::compile) {
        fields.clone_from(&program.mentions.fields);
        literals.clone_from(&program.mentions.literals);
        patterns.clone_from(&program.mentions.patterns);
    } else {
        for branch in schema.junctors().into_iter().flat_map(|(_, branches)| branches) {
            let mut wishes = Vec::new();
            branch_wishes(branch, &[], &mut wishes, &mut fields);
            changes.push(wishes);
        }
    }
    // A field with a default is a way around the rule, so try the others first.
    fields.sort_by_key(|(path, is_tested)| {
        (schema.field_at(path).is_some_and(|field| field.get(&Keyword::Default).is_some()), !is_tested)
    });
    changes.extend(fields.iter().map(|(path, _)| vec![(path.clone(), Change::Ensure)]));
    let any_string = Schema { declared_type: Some(Type::String), ..Schema::default() };
    for path in fields.iter().map(|(path, _)| &path[..]).chain([&[][..]]) {
        let name = path.last().map_or(name, String::as_str);
        let is_object_name = path == ["metadata", "name"];
        let field = schema.field_at(path).or(is_object_name.then_some(&any_string));
        let options = field.map(|field| options(field, name, &literals, &patterns)).unwrap_or_default();
        changes.extend(options.into_iter().map(|change| vec![(path.to_vec(), change)]));
    }
    let is_removable = |path: &[String]| {
        !path.is_empty() && (violation.steps.len() + path.len() > 1 || value.get("apiVersion").is_none())
    };
    changes.extend(
        fields.iter().filter(|(path, _)| is_removable(path)).map(|(path, _)| vec![(path.clone(), Change::Remove)]),
    );
    let exists = value_at(value, &violation.steps).is_some();
    changes.into_iter().filter(|_| exists).map(|changes| Edit { base: violation.steps.clone(), changes }).collect()
}

/// What a branch of a junctor asks for, and every field that it mentions.
fn branch_wishes(
    branch: &Schema,
    path: &[String],
    wishes: &mut Vec<(Vec<String>, Change)>,
    fields: &mut Vec<(Vec<String>, bool)>,
) {
    let below = |name: &String| [path, std::slice::from_ref(name)].concat();
    wishes.extend(branch.required.iter().map(|name| (below(name), Change::Ensure)));
    wishes.extend(branch.list(&Keyword::Enum).first().map(|allowed| (path.to_vec(), Change::Set(allowed.clone()))));
    fields.extend(
        branch.required.iter().chain(branch.properties.iter().map(|(name, _)| name)).map(|name| (below(name), true)),
    );
    branch.properties.iter().for_each(|(name, field)| branch_wishes(field, &below(name), wishes, fields));
    for inner in branch.junctors().into_iter().flat_map(|(_, branches)| branches) {
        let mut ignored = Vec::new();
        branch_wishes(inner, path, if branch.all_of.contains(inner) { &mut *wishes } else { &mut ignored }, fields);
    }
}

/// Other values for a field, each valid by itself.
fn options(schema: &Schema, name: &str, literals: &[Value], patterns: &[String]) -> Vec<Change> {
    let values: Vec<Value> = match (schema.effective_type(), &schema.items, &schema.values) {
        (Some(Type::Array), Some(items), _) => {
            let singles = options(items, name, literals, patterns).into_iter().filter_map(|change| match change {
                Change::Set(item) => Some(Change::Set(json!([item]))),
                _ => None,
            });
            return [Change::Grow].into_iter().chain(singles).chain([Change::Set(json!([]))]).collect();
        }
        (Some(Type::Object), _, values) => {
            let entry = values
                .as_ref()
                .map(|values| build::value(values, "value", 0))
                .or(schema.takes_any_key().then(|| json!("value")));
            literals.iter().filter_map(|key| Some(json!({key.as_str()?: entry.as_ref()?}))).chain([json!({})]).collect()
        }
        _ => {
            let neighbours = |literal: &Value| match (literal.as_str(), literal.as_i64()) {
                (Some(text), _) => strings::around(text).map(Value::from).to_vec(),
                (_, Some(number)) => {
                    let of_length = "example".chars().cycle().take(number.clamp(0, 300) as usize).collect::<String>();
                    vec![
                        number.into(),
                        number.saturating_add(1).into(),
                        number.saturating_sub(1).into(),
                        of_length.into(),
                    ]
                }
                _ => vec![literal.clone()],
            };
            let is_valid = |value: &Value| build::is_valid(schema, value);
            let mut values: Vec<_> = schema
                .list(&Keyword::Enum)
                .iter()
                .cloned()
                .chain(literals.iter().flat_map(neighbours))
                .filter(is_valid)
                .collect();
            if schema.list(&Keyword::Enum).is_empty() {
                values.extend(build::scalar_candidates(schema, name).take(4).filter(is_valid));
                values.extend(strings::stock().filter(is_valid));
                values.extend(
                    patterns
                        .iter()
                        .flat_map(|pattern| strings::from_pattern(pattern, 0).take(3))
                        .map(Value::from)
                        .filter(is_valid),
                );
            }
            values
        }
    };
    values.into_iter().map(Change::Set).collect()
}

fn schema_at<'a>(root: &'a Schema, steps: &[Step]) -> Option<&'a Schema> {
    steps.iter().try_fold(root, |schema, step| match step {
        Step::Key(key) => schema.property(key).or(schema.values.as_ref()).map(|inner| &**inner),
        Step::Index(_) => schema.items.as_deref(),
    })
}

impl Edit {
    fn applied_to(&self, root: &Schema, value: &Value) -> Option<Value> {
        let mut edited = value.clone();
        let place = self.base.iter().try_fold(&mut edited, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.get_mut(index),
        })?;
        let schema = schema_at(root, &self.base)?;
        self.changes.iter().for_each(|(path, change)| apply(schema, place, "", path, change));
        Some(edited)
    }
}

/// Creates what is missing on the way. In a list or map, the last member takes the change.
fn apply(schema: &Schema, value: &mut Value, name: &str, path: &[String], change: &Change) {
    let Some((first, rest)) = path.split_first() else {
        match (change, value) {
            (Change::Set(new), value) => value.clone_from(new),
            (Change::Grow, Value::Array(items)) => items.push(build::item(schema, name, items.len())),
            _ => {}
        }
        return;
    };
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => {
            items.last_mut().into_iter().for_each(|item| apply(element, item, name, path, change))
        }
        (Value::Object(fields), Some(element)) if element.holder().property(first).is_some() => {
            fields.values_mut().next_back().into_iter().for_each(|entry| apply(element, entry, name, path, change));
        }
        (Value::Object(fields), _) => {
            // Rules may read `metadata.name`, although no schema declares it.
            let undeclared = || Schema::default().share();
            let field: Shared = schema.property(first).or(schema.values.as_ref()).cloned().unwrap_or_else(undeclared);
            match change {
                Change::Remove if rest.is_empty() => drop(fields.remove(first)),
                Change::Remove if !fields.contains_key(first) => {}
                _ => apply(
                    &field,
                    fields.entry(first).or_insert_with(|| build::value(&field, &build::qualified(name, first), 0)),
                    first,
                    rest,
                    change,
                ),
            }
        }
        _ => {}
    }
}
