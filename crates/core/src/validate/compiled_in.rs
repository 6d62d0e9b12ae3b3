//! Judges a manifest of a kind that is compiled into its server, as Deployment is.
//!
//! Such a server never looks at the schema. It decodes the manifest into a Go struct, and runs its
//! own checks on that. So only some of what the schema says is a reason to refuse a manifest.
//!
//! The lists of required fields and enums in `known_types` come from a real server, and the
//! end-to-end suite fails if they differ from it.

use regex::regex;
use serde_json::{Value, json};

use super::budget::Budget;
use super::role::SchemaRole;
use super::validator::{Operation, Validator};
use super::violation::{Cause, Violation, without_consequences};
use super::{formats, metadata, numbers, unknown_fields};
use crate::known_types::{self, WithoutField};
use crate::model::{Keyword, Kind, Schema, Step, Version, value_at};

pub fn manifest(kind: &Kind, version: &Version, object: &Value, budget: &Budget) -> Vec<Violation> {
    let schema = &version.schema;
    let mut decoded = without_null_fields(object);

    // A request such as a TokenReview is answered, and never stored under a name.
    let mut violations = Vec::new();
    if version.has_verb("get") || version.has_verb("list") {
        violations.extend(metadata::of_any_stored(&decoded, kind.scope, budget));
    }
    if known_types::is_named_by_server(schema) {
        violations.retain(|violation| {
            violation.steps != Step::keys(["metadata", "name"]) || violation.cause != Cause::Absence
        });
    }
    if !version.has_schema {
        violations.push(Violation::unchecked(
            "has no schema in the OpenAPI document",
        ));
        return violations;
    }

    violations.extend(unknown_fields::find(schema, object, SchemaRole::Root));
    if let Some(metadata) = decoded.get_mut("metadata") {
        *metadata = json!({});
    }
    // In Kubernetes' own structs, a `spec` that is left out is an empty one.
    if known_types::is_kubernetes_own(schema)
        && !schema.requires("spec")
        && let Some(fields) = decoded.as_object_mut()
    {
        fields.entry("spec").or_insert(json!({}));
    }
    let by_schema =
        Validator::new(Operation::Create, budget).run(schema, &decoded, SchemaRole::Root);
    for violation in by_schema {
        violations.extend(as_server_sees_it(violation, schema, &decoded));
    }
    violations.extend(beyond_the_schema(schema, &decoded));
    without_consequences(violations)
}

/// Go reads a null as if the key were not there.
fn without_null_fields(value: &Value) -> Value {
    match value {
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, field)| !field.is_null());
            set.map(|(key, field)| (key.clone(), without_null_fields(field)))
                .collect()
        }
        Value::Array(items) => items.iter().map(without_null_fields).collect(),
        _ => value.clone(),
    }
}

fn as_server_sees_it(violation: Violation, root: &Schema, object: &Value) -> Option<Violation> {
    let steps = &violation.steps;
    let value = value_at(object, steps);
    let is_in_status = steps
        .iter()
        .any(|step| step.key() == Some("status") && Some(step) != steps.last());

    match violation.cause {
        _ if value.is_some_and(Value::is_null) => None,
        Cause::WrongType => Some(violation),
        // A CRD's server lets this pass, but Go cannot decode it.
        Cause::Value if violation.is_tolerated && value.is_some_and(Value::is_number) => {
            Some(Violation::certain(numbers::TOO_WIDE).at(violation.steps))
        }
        // The types of lists tell how to merge them. A repeated `env` name, for one, is allowed.
        Cause::Repeat => None,
        _ if is_in_status => None,
        Cause::Absence if value.is_none() => missing_field(violation, root),
        Cause::Value => wrong_value(violation, root, value),
        _ => Some(violation),
    }
}

/// A field that is left out has Go's zero value, which the server may take or replace.
fn missing_field(violation: Violation, root: &Schema) -> Option<Violation> {
    let (Step::Key(name), way_to_parent) = violation.steps.split_last()? else {
        return Some(violation);
    };
    let parent = root.at_steps(way_to_parent)?;
    if parent.has_default_for(name) {
        return None;
    }

    match known_types::without_field(parent, name) {
        WithoutField::Refuses => Some(violation),
        WithoutField::Takes => None,
        WithoutField::Unknown => {
            let doubt = Violation::tolerated(
                "is required by the schema, though the server may do without it",
            );
            Some(doubt.because(Cause::Absence).at(violation.steps))
        }
    }
}

fn wrong_value(violation: Violation, root: &Schema, value: Option<&Value>) -> Option<Violation> {
    let steps = &violation.steps;
    if let (Some(Value::String(text)), Some(schema)) = (value, root.at_steps(steps))
        && decodes_all_the_same(text, schema)
    {
        return None;
    }

    let parent = steps.split_last().and_then(|(_, way)| root.at_steps(way));
    let is_gated = parent.is_some_and(known_types::has_gated_enums);
    Some(Violation {
        is_certain: violation.is_certain && !is_gated,
        is_tolerated: violation.is_tolerated || is_gated,
        ..violation
    })
}

/// An empty string is the zero value. Go also reads base64 with line breaks, and some odd times.
fn decodes_all_the_same(text: &str, schema: &Schema) -> bool {
    match schema.text(&Keyword::Format) {
        Some("byte") => {
            let joined = text.replace(['\r', '\n'], "");
            joined.is_empty() || formats::fits("byte", &joined)
        }
        Some("date-time") => {
            let usual = regex!(r"T([0-9]:)").replace(text, "T0$1").replace(',', ".");
            formats::fits("date-time", &usual)
        }
        _ => text.is_empty() && !schema.is_quantity(),
    }
}

/// Checks what is known of Kubernetes' types, although their document does not state it.
fn beyond_the_schema(schema: &Schema, value: &Value) -> Vec<Violation> {
    let mut violations = Vec::from_iter(too_wide_for_int_or_string(schema, value));
    if let (Some(item_schema), Some(items)) = (&schema.items, value.as_array()) {
        for (index, item) in items.iter().enumerate() {
            let found = beyond_the_schema(item_schema, item).into_iter();
            violations.extend(found.map(|inner| inner.at(vec![Step::Index(index)])));
        }
    }

    for (name, field) in value.as_object().into_iter().flatten() {
        let Some(field_schema) = schema.property(name).filter(|_| name != "status") else {
            continue;
        };
        let mut found = beyond_the_schema(field_schema, field);
        if !field_schema.levels().any(|level| level.has(&Keyword::Enum))
            && let Some(known) = known_types::values_in_1_34(schema, name)
        {
            found.extend(not_among(&known, field));
        }
        violations.extend(found.into_iter().map(|inner| inner.at(Step::keys([name]))));
    }
    violations
}

fn too_wide_for_int_or_string(schema: &Schema, value: &Value) -> Option<Violation> {
    let is_too_wide = value.as_number().is_some_and(numbers::is_past_32_bits)
        && schema.named_type.as_ref()?.name == "IntOrString";
    is_too_wide.then(|| Violation::certain(numbers::TOO_WIDE))
}

/// Warns of a value that 1.34 does not list, since another version may take more.
///
/// `field` is a string or a list of them.
fn not_among(known: &[&str], field: &Value) -> Option<Violation> {
    let values = field
        .as_array()
        .map_or(std::slice::from_ref(field), Vec::as_slice);
    let mut texts = values.iter().filter_map(Value::as_str);
    let other = texts.find(|text| !text.is_empty() && !known.contains(text))?;

    let message = format!("must be one of {} in Kubernetes 1.34", known.join(", "));
    Some(Violation::tolerated(message).found(Value::from(other).to_string()))
}
