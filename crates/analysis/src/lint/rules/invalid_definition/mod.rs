//! What the API server demands of a CRD outside of its schemas.

mod composite;
mod conversion;
mod names;
mod refusal;
mod versions;

use crdbook_core::definition::{Fault, Written};
use crdbook_core::known_types::builtin::DEFINITION;
use crdbook_core::model::{Scope, Step};
use crdbook_core::validate::{self, Budget, Cause, Violation, metadata};
use crdbook_core::yaml::Node;
use serde_json::Value;

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};
use crate::lint::{advice, written};

use refusal::refusal;

pub static RULE: Rule = Rule {
    id: "invalid-definition",
    level: Level::Error,
    summary: "Kubernetes refuses the CRD's names, versions, columns or conversion",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    match *part {
        Written::Definition { object, context } if context.is_sent_as_written() => {
            let mut faults = check_values(object);
            faults.extend(names::check(object));
            faults.extend(names::check_approval(object));
            faults.extend(versions::check_all(object));
            faults.extend(conversion::check(object));
            faults
        }
        Written::Definition { object, context }
            if context.defined_by.is_composite() && !context.is_template =>
        {
            composite::check(object, context.defined_by)
        }
        Written::Version {
            node,
            schema,
            context,
        } if context.is_sent_as_written() => versions::check(node, schema),
        _ => Vec::new(),
    }
}

/// Checks the definition as a manifest of its own kind.
fn check_values(object: &Node<'_>) -> Vec<Fault> {
    let value = written::without_schemas(object);
    let budget = Budget::for_value(&value);

    let mut violations = validate::value(&DEFINITION, &value, &budget);
    // `not-structural` reports these.
    violations.retain(|violation| !matches!(violation.cause, Cause::UnknownField { .. }));
    violations.extend(metadata::of_root(&value, Scope::Cluster, &budget));

    let mut faults = Vec::new();
    for violation in violations {
        let position = object.locate(&violation.steps);
        faults.push(refusal(
            position,
            &violation.sentence(),
            hint_for(&violation, &value),
        ));
    }
    faults
}

fn hint_for(violation: &Violation, definition: &Value) -> String {
    let keys: Vec<&str> = violation.steps.iter().filter_map(Step::key).collect();
    match (&violation.cause, &keys[..]) {
        (Cause::Absence, ["spec", "scope"]) => "add `scope: Namespaced` or `scope: Cluster`".into(),
        _ => advice::suggestion(violation, &DEFINITION, definition).unwrap_or_else(|| {
            let way_to_holder = &keys[..keys.len().saturating_sub(1).min(3)];
            format!(
                "see `kubectl explain {}`",
                [&["crd"], way_to_holder].concat().join(".")
            )
        }),
    }
}
