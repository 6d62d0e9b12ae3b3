//! What a reader is told about one field, wherever it stands.

use serde::Serialize;

use super::levels::Levels;
use crate::model::{Keyword, Schema, Shared, Type};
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
#[derive(Clone, Copy, Serialize)]
pub struct Marks {
    pub required: bool,
    pub required_by_rule: bool,
    pub immutable: bool,
    pub deprecated: bool,
}

/// A field's type in words, such as "list of Container".
pub struct TypeName {
    /// The lists and maps around the type, such as "list of ". It is often empty.
    pub containers: String,
    pub name: &'static str,
    /// Where the Kubernetes API reference explains it.
    pub url: Option<&'static str>,
}

impl Row<'_> {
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

    pub fn type_name(&self) -> TypeName {
        let mut containers = String::new();
        let mut innermost = self.schema;
        while let Some(element) = innermost.element() {
            containers += if innermost.items.is_some() {
                "list of "
            } else {
                "map of "
            };
            innermost = element;
        }

        match self.kubernetes_type() {
            Some(known) => TypeName {
                containers,
                name: known.name,
                url: known.url.as_deref(),
            },
            None => TypeName {
                containers,
                name: plain_type(innermost),
                url: None,
            },
        }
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
