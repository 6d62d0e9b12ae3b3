//! The smallest useful manifest of a kind, checked by the validator and honest about what is left.

mod build;
mod full;
mod numbers;
mod repair;
mod strings;

use serde_json::{Value, json};

use crate::model::{Keyword, Kind, Step, Version};
use crate::text::visible_line;
use crate::validate::{self, Violation};
use crate::yaml::write::{self, Line};

pub use full::full;

#[derive(Debug)]
pub struct Example {
    pub value: Value,
    /// Comment lines about what the manifest breaks, or what could not be checked.
    pub warnings: Vec<String>,
}

impl Example {
    pub fn of(kind: &Kind, version: &Version) -> Self {
        let schema = &version.schema;
        let mut value = json!({"apiVersion": kind.api_version(version), "kind": kind.name, "metadata": {"name": object_name(kind, version)}});
        for (name, field) in &schema.properties {
            if name == "spec" || schema.requires(name) && name != "status" && value.get(name).is_none() {
                value[name] = build::value(field, name, 0);
            }
        }
        let (value, violations) = repair::repair(schema, value, "", &|value| {
            let mut violations = validate::manifest(version, value);
            violations.extend(envelope_faults(kind, value));
            violations
        });
        Self { warnings: warnings(&violations), value }
    }

    pub fn lines(&self) -> Vec<Line> {
        write::lines(&self.value, &reading_order)
    }

    pub fn to_yaml(&self) -> String {
        self.warnings.iter().cloned().chain(self.lines().iter().map(Line::to_string)).map(|line| line + "\n").collect()
    }
}

/// People put what identifies a thing first.
fn reading_order(steps: &[Step]) -> u8 {
    let Some(Step::Key(key)) = steps.last() else { return 0 };
    let first: &[&str] = if steps.len() == 1 {
        &["apiVersion", "kind", "metadata", "spec"]
    } else {
        &["apiVersion", "name", "type", "kind"]
    };
    first.iter().position(|name| name == key).unwrap_or(first.len()) as u8
}

fn object_name(kind: &Kind, version: &Version) -> Value {
    let usual = format!("my-{}", crate::text::words(&kind.name).join("-"));
    let Some(schema) = version.schema.field_at(&["metadata", "name"]) else { return usual.into() };
    let own = schema.get(&Keyword::Example).into_iter().chain(schema.list(&Keyword::Enum)).cloned();
    let is_valid = |name: &Value| {
        name.as_str().is_some_and(validate::formats::is_object_name) && validate::value(schema, name).is_empty()
    };
    own.chain([usual.clone().into()]).chain(strings::candidates(schema, "name")).find(is_valid).unwrap_or(usual.into())
}

/// What the server demands of any new object, so that a repair cannot trade it away.
fn envelope_faults(kind: &Kind, value: &Value) -> Option<Violation> {
    let is_sound =
        value["kind"] == *kind.name && value["apiVersion"].as_str().is_some_and(|api| api.starts_with(&kind.group));
    (!is_sound || value.get("status").is_some()).then(|| Violation {
        steps: Vec::new(),
        message: "is not a valid new object".into(),
        rule: None,
        is_certain: true,
    })
}

fn warnings(violations: &[Violation]) -> Vec<String> {
    let line = |violation: &Violation| {
        format!("#   {}", visible_line(&format!("{} {}", violation.subject(), violation.message)))
    };
    let heading = if violations.iter().any(|violation| violation.is_certain) {
        "# WARNING: crdbook could not make this example valid, so expect the API server to refuse it."
    } else {
        "# WARNING: crdbook could not check all of this example, so the API server may refuse it."
    };
    let mut lines: Vec<_> =
        violations.first().map(|_| heading.to_owned()).into_iter().chain(violations.iter().map(line)).collect();
    lines.dedup();
    lines
}
