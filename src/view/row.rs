//! What a reader is told about one field, wherever it stands.

use std::fmt;

use serde::Serialize;

use super::levels::Levels;
use crate::model::{GoType, Keyword, Schema, Shared, Type};
use crate::prose;
use crate::shapes::{self, KubernetesType};

/// All that a row says follows from these members, so equal rows need rendering only once.
///
/// What depends on the field's path is in [`super::place::PathFacts`].
#[derive(Clone, Copy, Debug, Hash)]
pub struct Row<'a> {
    pub name: &'a str,
    pub schema: &'a Shared,
    pub need: Need,
    /// Whether this is the `apiVersion`, `kind` or `metadata` of the object itself.
    pub is_standard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Optional,
    Required,
    /// No `required` list names the field, but a CEL rule above it plainly demands it.
    ByRule,
}

/// The short words that stand beside a field's name. Templates see them under these names.
#[derive(Clone, Copy, Hash, Serialize)]
pub struct Marks {
    pub required: bool,
    pub required_by_rule: bool,
    pub immutable: bool,
    pub deprecated: bool,
}

/// A field's type in words, such as "list of Container" or "Hostname (string)".
pub struct TypeName<'a> {
    /// The lists and maps around the type, such as "list of ". It is often empty.
    pub containers: String,
    pub name: &'a str,
    /// What a manifest holds for a Go type that is no struct, such as "string".
    pub underlying: Option<String>,
    /// Where the Kubernetes API reference explains it.
    pub url: Option<&'static str>,
    /// The Go type that `name` is the name of.
    pub go_type: Option<&'a GoType>,
}

impl fmt::Display for TypeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.containers, self.name)?;
        match &self.underlying {
            Some(underlying) => write!(f, " ({underlying})"),
            None => Ok(()),
        }
    }
}

impl<'a> Row<'a> {
    pub fn levels(&self) -> Levels {
        Levels::of(self.schema)
    }

    pub fn marks(&self) -> Marks {
        Marks {
            required: self.need == Need::Required,
            required_by_rule: self.need == Need::ByRule,
            immutable: self.schema.rules.iter().any(|rule| rule.freezes_value()),
            deprecated: self.is_deprecated(),
        }
    }

    pub fn type_name(&self) -> TypeName<'a> {
        let mut type_name = type_name_of(self.schema);
        // A Go type with a name of its own, such as `type Pod corev1.PodSpec`, keeps that name.
        if let Some(known) = self.kubernetes_type() {
            type_name.url = known.url.as_deref();
            if type_name.go_type.is_none() {
                type_name.name = known.name;
            }
        }
        type_name
    }

    pub fn kubernetes_type(&self) -> Option<&'static KubernetesType> {
        if self.is_object_metadata() && !self.has_fields() {
            return Some(shapes::object_meta());
        }
        shapes::recognise(self.schema)
    }

    pub fn is_object_metadata(&self) -> bool {
        self.is_standard && self.name == "metadata"
    }

    pub fn has_fields(&self) -> bool {
        self.schema.field_count() > 0
    }

    fn is_deprecated(&self) -> bool {
        let mut keywords = self.schema.keywords.iter();
        prose::declares_deprecation(self.name, self.schema.own_words())
            || keywords.any(|(keyword, value)| keyword.name() == "deprecated" && *value == true)
    }
}

/// Names the outermost level that has a Go type, or else the innermost one.
fn type_name_of(schema: &Schema) -> TypeName<'_> {
    let Some(go_type) = schema.go_type() else {
        return type_name_without_own_name(schema);
    };

    let is_struct = schema.element().is_none() && plain_type(schema) == "object";
    TypeName {
        containers: String::new(),
        name: &go_type.name,
        underlying: (!is_struct).then(|| type_name_without_own_name(schema).to_string()),
        url: None,
        go_type: Some(go_type),
    }
}

fn type_name_without_own_name(schema: &Schema) -> TypeName<'_> {
    let Some(element) = schema.element() else {
        return TypeName {
            containers: String::new(),
            name: plain_type(schema),
            underlying: None,
            url: None,
            go_type: None,
        };
    };

    let mut type_name = type_name_of(element);
    type_name.containers.insert_str(
        0,
        if schema.items.is_some() {
            "list of "
        } else {
            "map of "
        },
    );
    type_name
}

fn plain_type(schema: &Schema) -> &'static str {
    if schema.flag(&Keyword::IntOrString) {
        return "integer or string";
    }
    if schema.flag(&Keyword::EmbeddedResource) {
        return "embedded object";
    }

    match schema.effective_type() {
        Some(Type::Object) if !schema.properties.is_empty() => "object",
        Some(Type::Object) if schema.flag(&Keyword::PreserveUnknownFields) => "free-form object",
        Some(Type::Object) if schema.flag(&Keyword::AdditionalProperties) => "map of any value",
        Some(Type::Array) => "list",
        Some(declared) => declared.name(),
        None if schema.takes_any_key() => "any value",
        None => "untyped",
    }
}
