//! Takes hidden fields out of an example. They get there as part of the default or the example of an object above them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::manifest::{Example, final_violations};
use crate::known_types;
use crate::model::{FieldPattern, HiddenFields, Kind, Schema, Step, Version};
use crate::util::grouping::group_by;
use crate::validate::Violation;

impl Example {
    /// A hidden field stays if the manifest would not be valid without it. No warning quotes its constraints.
    pub fn without_hidden(mut self, kind: &Kind, version: &Version, hide: &[FieldPattern]) -> Self {
        let Some(hidden) = HiddenFields::of(kind, hide) else {
            return self;
        };
        let schema = &version.with_open_fields_shown().schema;
        let places = hidden_places(&self.value, &[], schema, &hidden);

        let installed = known_types::as_installed(kind, version);
        let mut violations = final_violations(&self.value, kind, &installed);
        for of_one_field in group_by(places, |steps| schema.path_of(steps)) {
            let mut without = self.value.clone();
            for steps in &of_one_field {
                remove(&mut without, steps);
            }
            let left = final_violations(&without, kind, &installed);
            if sentences(&left).is_subset(&sentences(&violations)) {
                self.value = without;
                violations = left;
            }
        }

        for violation in &mut violations {
            if hidden.covers(&schema.path_of(&violation.steps).names()) {
                violation.message = "has a fault".to_owned();
                violation.found = None;
            }
        }
        Self::with_warnings(self.value, &violations, kind, &installed)
    }
}

fn sentences(violations: &[Violation]) -> BTreeSet<String> {
    violations.iter().map(Violation::sentence).collect()
}

/// Lists the ways to the hidden fields in a value, to which `way` leads. An outer one comes before those in it.
fn hidden_places(
    value: &Value,
    way: &[Step],
    root: &Schema,
    hidden: &HiddenFields<'_>,
) -> Vec<Vec<Step>> {
    let mut places = Vec::new();
    for (step, inner) in Step::all_into(value) {
        let is_field = step.key().is_some();
        let steps = [way, &[step]].concat();
        if is_field && hidden.covers(&root.path_of(&steps).names()) {
            places.push(steps.clone());
        }
        places.extend(hidden_places(inner, &steps, root, hidden));
    }
    places
}

/// The field may have gone with one above it.
fn remove(value: &mut Value, steps: &[Step]) {
    match (steps, value) {
        ([Step::Key(name)], Value::Object(fields)) => {
            fields.remove(name);
        }
        ([Step::Key(name), rest @ ..], Value::Object(fields)) if fields.contains_key(name) => {
            remove(&mut fields[name], rest);
        }
        ([Step::Index(index), rest @ ..], Value::Array(items)) => remove(&mut items[*index], rest),
        _ => {}
    }
}
