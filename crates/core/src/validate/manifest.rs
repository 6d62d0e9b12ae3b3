//! Takes a value through the server's stages: unknown fields, defaults, the schema and metadata.

use serde_json::Value;

use super::budget::Budget;
use super::defaults::with_defaults;
use super::role::SchemaRole;
use super::validator::{self, Operation, Validator};
use super::violation::{Cause, Violation, without_consequences};
use super::{compiled_in, metadata, unknown_fields};
use crate::model::{Keyword, Kind, Schema, Step, Version, value_at};

/// Judges a whole object of a kind. Rules that the budget does not cover are left unchecked.
pub fn manifest(kind: &Kind, version: &Version, object: &Value, budget: &Budget) -> Vec<Violation> {
    if kind.origin.defined_by.is_openapi() {
        return compiled_in::manifest(kind, version, object, budget);
    }

    let schema = &version.schema;
    // The type of a config file is no Kubernetes object.
    let role = if version.header.is_empty() {
        SchemaRole::Field
    } else {
        SchemaRole::Root
    };

    let mut violations = Vec::new();
    if version.has_schema && !version.keeps_unknown_fields {
        violations.extend(unknown_fields::find(schema, object, role));
    }

    let Some(mut stored) = with_defaults(schema, object) else {
        violations.push(validator::too_many_defaults(budget));
        return violations;
    };
    // The server ignores a status that has its own subresource.
    if version.status_subresource
        && let Some(fields) = stored.as_object_mut()
    {
        fields.remove("status");
    }
    if version.header.contains(&"metadata") {
        violations.extend(metadata::of_root(object, kind.scope, budget));
        metadata::generate_name(&mut stored);
    }

    violations.extend(Validator::new(Operation::Create, budget).run(schema, &stored, role));
    violations.extend(metadata::of_embedded_resources(schema, &stored, budget));
    violations.extend(check_replicas(version, &stored));
    without_consequences(violations)
}

/// Judges a part of an object.
pub fn value(schema: &Schema, value: &Value, budget: &Budget) -> Vec<Violation> {
    let mut violations = validator::judge_part(schema, value, budget);
    violations.extend(metadata::of_embedded_resources(schema, value, budget));
    violations
}

/// Whether the server certainly refuses a part of an object.
pub fn is_refused(schema: &Schema, part: &Value) -> bool {
    let violations = value(schema, part, &Budget::for_value(part));
    violations.iter().any(|violation| violation.is_certain)
}

/// Judges a schema's `default`, as the server does when the CRD is installed.
///
/// The defaults of the fields inside it are not filled in.
pub fn default_of(schema: &Schema, default: &Value) -> Vec<Violation> {
    let budget = &Budget::for_value(default);

    let mut violations = unknown_fields::find(schema, default, SchemaRole::Field);
    violations.extend(metadata::of_embedded_resources(schema, default, budget));
    for operation in [Operation::Keep, Operation::Create] {
        if violations.is_empty() {
            violations = Validator::new(operation, budget).run(schema, default, SchemaRole::Field);
            violations.retain(|violation| counts_in_default(violation, schema));
        }
    }
    violations
}

fn counts_in_default(violation: &Violation, schema: &Schema) -> bool {
    match violation.cause {
        _ if !violation.is_certain => false,
        Cause::Repeat => false,
        // Here the flag alone demands no type. Only an `anyOf` beside it does.
        Cause::WrongType => schema
            .at_steps(&violation.steps)
            .is_some_and(|own| !own.flag(&Keyword::IntOrString) || !own.any_of.is_empty()),
        _ => true,
    }
}

/// With a `scale` subresource, the numbers of replicas must suit `kubectl scale`.
fn check_replicas(version: &Version, object: &Value) -> Vec<Violation> {
    let Some(scale) = &version.scale_subresource else {
        return Vec::new();
    };

    let mut violations = Vec::new();
    for key in ["specReplicasPath", "statusReplicasPath"] {
        let Some(path) = scale[key].as_str() else {
            continue;
        };
        let steps = Step::keys(path.split('.').skip(1));
        if value_at(object, &steps).is_some_and(|replicas| !is_number_of_replicas(replicas)) {
            let message = "must be a whole number from 0 to 2147483647, since it counts replicas";
            violations.push(Violation::certain(message).at(steps));
        }
    }
    violations
}

fn is_number_of_replicas(value: &Value) -> bool {
    value
        .as_u64()
        .is_some_and(|count| i32::try_from(count).is_ok())
}
