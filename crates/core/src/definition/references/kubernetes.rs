//! Undoes what Kubernetes' generators make of Go types when they write an OpenAPI document.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::model::{BeyondCrd, DeclaredIn, Keyword, NamedType, Schema, Type, is_usual_version};

pub const KIND_TAGS: &str = "x-kubernetes-group-version-kind";
const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";

/// Gives a definition its name, such as `io.k8s.api.core.v1.Container`.
pub fn name_type(full_name: &str, schema: &mut Schema) {
    if full_name == QUANTITY {
        take_integer_or_string(schema);
        schema.beyond_crd = Some(Arc::new(BeyondCrd::Quantity));
    }
    if !schema.properties.is_empty() {
        drop_zero_defaults(schema);
    }
    schema.named_type = named_type(full_name, &schema.description);
}

/// The name of a type becomes that of a file, so one with other characters goes without.
pub fn named_type(full_name: &str, description: &str) -> Option<Arc<NamedType>> {
    let (package, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || letter == '-';
    if name.is_empty() || full_name.len() > 200 || !name.chars().all(is_plain) {
        return None;
    }

    let version = package.rsplit(['.', '/']).next();
    Some(Arc::new(NamedType {
        name: name.to_owned(),
        package: package.to_owned(),
        group: None,
        version: version
            .filter(|own| is_usual_version(own))
            .map(str::to_owned),
        comment: description.to_owned(),
        is_external: false,
        declared_in: DeclaredIn::OpenApi,
    }))
}

/// A field of a Go struct has its zero value as its `default`. A CRD's deeper defaults are real.
fn drop_zero_defaults(definition: &mut Schema) {
    for (_, field) in &mut definition.properties {
        if field.levels().any(|level| has_zero_default(level)) {
            *field = without_zero_default(field).share();
        }
    }
}

fn without_zero_default(schema: &Schema) -> Schema {
    let mut cleaned = schema.clone();
    if has_zero_default(schema) {
        cleaned.remove(&Keyword::Default);
    }
    if let Some(element) = cleaned.element_mut() {
        *element = without_zero_default(element).share();
    }
    cleaned
}

fn has_zero_default(schema: &Schema) -> bool {
    match schema.get(&Keyword::Default) {
        Some(Value::String(text)) => text.is_empty(),
        Some(default) => *default == 0 || *default == false || *default == json!({}),
        None => false,
    }
}

/// Says in the words of a CRD what a schema takes.
pub fn finish(schema: &mut Schema) {
    if schema.text(&Keyword::Format) == Some("int-or-string") {
        take_integer_or_string(schema);
    }

    // RawExtension and its like write their own JSON, so the document knows nothing of them.
    let may_be_object = matches!(schema.declared_type, None | Some(Type::Object));
    let says_nothing_more = schema.properties.is_empty()
        && schema.values.is_none()
        && !schema.has(&Keyword::AdditionalProperties)
        && !schema.flag(&Keyword::IntOrString);
    if may_be_object && says_nothing_more {
        schema.set(Keyword::PreserveUnknownFields, true.into());
    }
}

/// Version 2 calls such a value a string, and version 3 gives it a `oneOf`.
fn take_integer_or_string(schema: &mut Schema) {
    schema.declared_type = None;
    schema.one_of.clear();
    schema.remove(&Keyword::Format);
    schema.remove(&Keyword::PreserveUnknownFields);
    schema.set(Keyword::IntOrString, true.into());
}
