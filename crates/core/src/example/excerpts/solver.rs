//! Finds a valid value in which a certain field is set.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use serde_json::Value;

use super::demands::WatchedFields;
use crate::example::builder::Builder;
use crate::example::setting::{Judged, has_field, repaired, with_field};
use crate::example::value_maker::ValueMaker;
use crate::model::{FieldPath, Step};
use crate::util::fingerprint::ExactJson;
use crate::util::text::visible_line;
use crate::validate::Violation;

/// All searching for one plan takes at most this many steps, and more for each watched field.
const FIXED_STEPS: usize = 300_000;
const STEPS_PER_FIELD: usize = 100_000;
const MOST_STEPS: usize = 20_000_000;
/// More faults than this would hide the excerpt.
const MOST_FAULTS: usize = 3;

/// A value for a plan's field, in which the field at `path` below it is set.
#[derive(Debug)]
pub struct Solution {
    pub path: FieldPath,
    pub value: Value,
    /// What the value still breaks, in sentences.
    pub faults: Vec<String>,
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.path.as_str(), ExactJson(&self.value), &self.faults).hash(state);
    }
}

pub fn builder_for(watched: &WatchedFields) -> Builder {
    Builder::with_budget(MOST_STEPS.min(FIXED_STEPS + STEPS_PER_FIELD * watched.paths().len()))
}

/// Gives a solution for the value itself and, if that is valid, one for each watched field that its
/// parent's lacks.
pub fn solutions(
    builder: &Builder,
    subject: &Judged<'_>,
    draft: Value,
    watched: &WatchedFields,
) -> Vec<Solution> {
    let whole = solve(builder, subject, draft, &[]);
    // Every other search would spend its trials on the same fault.
    if !whole.faults.is_empty() {
        return vec![whole];
    }

    let mut by_path: BTreeMap<Vec<&str>, Solution> = BTreeMap::new();
    for path in watched.paths() {
        let mut above = (1..path.len()).rev().map(|depth| &path[..depth]);
        let nearest = above
            .find_map(|parent| by_path.get(parent))
            .unwrap_or(&whole);
        if !has_field(subject.schema, &nearest.value, &path) {
            let solution = solve(builder, subject, whole.value.clone(), &path);
            by_path.insert(path, solution);
        }
    }
    std::iter::once(whole)
        .chain(by_path.into_values())
        .collect()
}

fn solve(builder: &Builder, subject: &Judged<'_>, draft: Value, path: &[&str]) -> Solution {
    let mut value = with_field(builder, subject.schema, subject.name, draft, path);

    // Even with no steps left, a judgement visits every rule. For every field, that would be quadratic.
    let mut violations = Vec::new();
    if !builder.budget().is_spent() {
        violations = (subject.judge)(&value);
    }
    if violations.iter().any(|violation| violation.is_certain) {
        value = repaired(builder, subject, value, &[path]);
        violations = (subject.judge)(&value);
    }

    let mut faults = Vec::from_iter(
        violations
            .iter()
            .map(|violation| sentence(violation, subject.name)),
    );
    if builder.budget().is_spent() {
        faults = vec!["The rules here are too much work for crdbook to check.".to_owned()];
    }
    faults.dedup();
    faults.truncate(MOST_FAULTS);
    Solution {
        path: FieldPath::from_names(path),
        value,
        faults,
    }
}

fn sentence(violation: &Violation, name: &str) -> String {
    let in_field = match name {
        "" => violation.clone(),
        _ => violation.clone().at(Step::keys([name])),
    };
    visible_line(&in_field.sentence()).into_owned()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde_json::json;

    use super::*;
    use crate::model::Schema;

    #[test]
    fn nothing_is_judged_once_the_steps_are_spent() {
        let judgements = Cell::new(0);
        let subject = Judged {
            schema: &Schema::default().share(),
            name: "spec",
            judge: &|_| {
                judgements.set(judgements.get() + 1);
                Vec::new()
            },
        };
        let builder = Builder::with_budget(0);

        let solution = solve(&builder, &subject, json!({}), &[]);
        repaired(&builder, &subject, json!({}), &[]);

        assert_eq!(judgements.get(), 0);
        assert_eq!(solution.faults.len(), 1, "the reader must be told");
    }
}
