//! Finds what an object uses, and only the new side deprecates.

use crdbook_core::markdown::prose;
use crdbook_core::model::{Kind, Schema, Shared, Step, Version};
use serde_json::Value;

use super::hit::{Effect, Hit};

pub fn of_version(old: &Version, new: &Version, new_kind: &Kind) -> Option<Hit> {
    let is_new = new.deprecated && !old.deprecated;
    is_new.then(|| {
        let message = new_kind.deprecation_notice(new);
        Hit::on_header(Effect::Deprecated, "apiVersion", message)
    })
}

pub fn of_fields(old: &Shared, new: &Shared, object: &Value) -> Vec<Hit> {
    let mut hits = Vec::new();
    for steps in ways_to_fields(old, new, object) {
        let path = new.path_of(&steps);
        hits.push(Hit {
            effect: Effect::Deprecated,
            message: format!("`{path}` is deprecated"),
            steps,
            path,
            violation: None,
        });
    }
    hits
}

fn ways_to_fields(old: &Shared, new: &Shared, value: &Value) -> Vec<Vec<Step>> {
    let mut ways = Vec::new();
    for (step, part) in Step::all_into(value) {
        let both = old.at_step(&step).zip(new.at_step(&step));
        let Some((before, after)) = both.filter(|(before, after)| before != after) else {
            continue;
        };

        if step
            .key()
            .is_some_and(|name| is_newly_deprecated(name, before, after))
        {
            ways.push(vec![step]);
        } else {
            for mut way in ways_to_fields(before, after, part) {
                way.insert(0, step.clone());
                ways.push(way);
            }
        }
    }
    ways
}

fn is_newly_deprecated(name: &str, old: &Schema, new: &Schema) -> bool {
    old.description != new.description
        && prose::declares_deprecation(name, &new.description)
        && !prose::declares_deprecation(name, &old.description)
}
