//! What a reader is told about one field, wherever it stands.

use std::fmt;

use crdbook_core::known_types::{self, KubernetesType};
use crdbook_core::markdown::prose;
use crdbook_core::model::{BeyondCrd, Keyword, NamedType, Schema, Shared, Type};
use crdbook_project::config::Links;
use serde::Serialize;

use super::levels::Levels;
use super::links;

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

/// The stronger need comes later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    Optional,
    /// A rule or a junctor demands one of several fields, and this is among them.
    OrAnother,
    /// No `required` list names the field, but a CEL rule above it plainly demands it.
    ByRule,
    Required,
}

/// The short words that stand beside a field's name. Templates see them under these names.
#[derive(Clone, Copy, Default, Hash, Serialize)]
pub struct Marks<'a> {
    pub required: bool,
    pub required_by_rule: bool,
    pub required_choice: bool,
    pub immutable: bool,
    pub deprecated: bool,
    /// The channels that have the field, unless every set that has its parent does.
    pub only_in: &'a [String],
    /// Whether the fields inside it are only the operator's, which the API server does not check.
    pub unchecked: bool,
    /// The tool that gives this field to each of its kinds.
    pub added_by: Option<&'static str>,
}

/// A field's type in words, such as "list of Container" or "Hostname (string)".
#[derive(Default)]
pub struct TypeName<'a> {
    /// The lists and maps around the type, such as "list of ". It is often empty.
    pub containers: String,
    pub name: &'a str,
    /// What a manifest holds for a named type that is no struct, such as "string".
    pub underlying: Option<Box<TypeName<'a>>>,
    /// How many lists and maps lie between the field and what `name` stands for.
    pub depth: usize,
    /// The type that the Kubernetes API reference explains.
    pub kubernetes_type: Option<&'static KubernetesType>,
    /// The named type that `name` is the name of.
    pub named_type: Option<&'a NamedType>,
}

impl<'a> TypeName<'a> {
    /// Names the outermost level that has a named type, or else the innermost one.
    fn of(schema: &'a Schema, depth: usize) -> Self {
        let Some(named_type) = schema.named_type() else {
            return Self::without_own_name(schema, depth);
        };

        let is_struct = schema.element().is_none() && plain_type(schema) == "object";
        Self {
            name: &named_type.name,
            underlying: (!is_struct).then(|| Box::new(Self::without_own_name(schema, depth))),
            depth,
            named_type: Some(named_type),
            ..Self::default()
        }
    }

    /// Says what a manifest holds, even if the schema has a named type.
    pub fn without_own_name(schema: &'a Schema, depth: usize) -> Self {
        let Some(element) = schema.element() else {
            return Self {
                name: plain_type(schema),
                depth,
                ..Self::default()
            };
        };

        let container = if schema.items.is_some() {
            "list of "
        } else {
            "map of "
        };
        let mut type_name = Self::of(element, depth + 1);
        type_name.containers.insert_str(0, container);
        type_name
    }

    pub fn kubernetes_url(&self, links: &Links) -> Option<String> {
        links::kubernetes(self.kubernetes_type?, links)
    }

    /// Returns the address that the config gives its named type.
    pub fn configured_url(&self, links: &Links) -> Option<String> {
        links::named_type(self.named_type?, links)
    }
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

    pub fn marks(&self) -> Marks<'a> {
        Marks {
            required: self.need == Need::Required,
            required_by_rule: self.need == Need::ByRule,
            required_choice: self.need == Need::OrAnother,
            immutable: self.schema.rules.iter().any(|rule| rule.freezes_value()),
            deprecated: self.is_deprecated(),
            only_in: self.schema.only_in(),
            unchecked: self.is_unchecked(),
            added_by: self.schema.added_by(),
        }
    }

    pub fn type_name(&self) -> TypeName<'a> {
        let mut type_name = TypeName::of(self.schema, 0);
        // A type that has its own name, such as `type Pod corev1.PodSpec`, keeps that name.
        if let Some(known) = self.kubernetes_type() {
            type_name.kubernetes_type = Some(known);
            if type_name.named_type.is_none() {
                type_name.name = known.name;
            }
        }
        type_name
    }

    pub fn kubernetes_type(&self) -> Option<&'static KubernetesType> {
        if self.is_object_metadata() && !self.has_fields() {
            return Some(known_types::object_meta());
        }
        known_types::recognise(self.schema)
    }

    pub fn is_object_metadata(&self) -> bool {
        self.is_standard && self.name == "metadata"
    }

    pub fn has_fields(&self) -> bool {
        self.schema.field_count() > 0
    }

    pub fn is_unchecked(&self) -> bool {
        self.schema.is_open_field()
    }

    fn is_deprecated(&self) -> bool {
        let mut keywords = self.schema.keywords.iter();
        prose::declares_deprecation(self.name, self.schema.own_words())
            || keywords.any(|(keyword, value)| keyword.name() == "deprecated" && *value == true)
    }
}

fn plain_type(schema: &Schema) -> &'static str {
    match schema.beyond_crd.as_deref() {
        Some(BeyondCrd::Quantity) => return "number or string",
        Some(BeyondCrd::Repeat { .. }) => return "object",
        _ => {}
    }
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
