//! Converts a version to a JSON Schema (draft 7), for editors and kubeconform.
//!
//! The schema is written straight to bytes, because a tree of JSON values would be slow to build.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::model::{Junctor, Keyword, Kind, STANDARD_FIELDS, Schema, Type, Version};
use crate::shapes;

/// These formats mean the same to JSON Schema as to Kubernetes. `duration`, for one, does not.
const SHARED_FORMATS: [&str; 6] = ["date-time", "date", "email", "hostname", "ipv4", "ipv6"];

pub fn render(kind: &Kind, version: &Version) -> Vec<u8> {
    let version = &*shapes::as_installed(kind, version);
    let root = Converted {
        schema: &version.schema,
        role: Role::Root(kind, version),
        keeps_unknown_fields: version.keeps_unknown_fields || !version.has_schema,
    };

    let mut bytes = serde_json::to_vec(&root).expect("a schema has only string keys");
    bytes.push(b'\n');
    bytes
}

/// A schema of a CRD that serializes as JSON Schema.
#[derive(Clone, Copy)]
struct Converted<'a> {
    schema: &'a Schema,
    role: Role<'a>,
    /// Whether pruning is off for the whole version.
    keeps_unknown_fields: bool,
}

#[derive(Clone, Copy)]
enum Role<'a> {
    Root(&'a Kind, &'a Version),
    Field,
    /// The schema names only some of the keys that may stand there, as a branch or `metadata` does.
    Partial,
}

/// The `properties` of a converted schema.
struct Properties<'a>(Converted<'a>);

impl Serialize for Converted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if matches!(self.role, Role::Root(..)) {
            map.serialize_entry("$schema", "http://json-schema.org/draft-07/schema#")?;
        }
        if !self.schema.words().is_empty() {
            map.serialize_entry("description", self.schema.words())?;
        }

        let types = self.types();
        match types[..] {
            [] => {}
            [only] => map.serialize_entry("type", only)?,
            _ => map.serialize_entry("type", &types)?,
        }

        for (keyword, value) in &self.schema.keywords {
            self.write_keyword(keyword, value, &mut map)?;
        }
        self.write_contents(&types, &mut map)?;
        self.write_junctors(&mut map)?;
        map.end()
    }
}

impl<'a> Converted<'a> {
    fn inner(self, schema: &'a Schema) -> Self {
        let role = if self.is_partial() {
            Role::Partial
        } else {
            Role::Field
        };
        Self {
            schema,
            role,
            ..self
        }
    }

    fn partial(self, schema: &'a Schema) -> Self {
        Self {
            schema,
            role: Role::Partial,
            ..self
        }
    }

    fn is_partial(self) -> bool {
        matches!(self.role, Role::Partial)
    }

    /// Whether the value is a whole Kubernetes object.
    fn is_resource(self) -> bool {
        match self.role {
            Role::Root(_, version) => !version.header.is_empty(),
            Role::Field | Role::Partial => self.schema.flag(&Keyword::EmbeddedResource),
        }
    }

    fn types(self) -> Vec<&'static str> {
        let mut types = if self.schema.flag(&Keyword::IntOrString) {
            vec!["integer", "string"]
        } else if self.is_resource() {
            vec!["object"]
        } else if self.is_partial() {
            Vec::from_iter(self.schema.declared_type.map(Type::name))
        } else {
            Vec::from_iter(self.schema.effective_type().map(Type::name))
        };

        if !types.is_empty() && self.schema.flag(&Keyword::Nullable) {
            types.push("null");
        }
        types
    }

    fn write_keyword<M: SerializeMap>(
        self,
        keyword: &Keyword,
        value: &Value,
        map: &mut M,
    ) -> Result<(), M::Error> {
        let schema = self.schema;
        match keyword {
            Keyword::Minimum if schema.flag(&Keyword::ExclusiveMinimum) => {
                map.serialize_entry("exclusiveMinimum", value)
            }
            Keyword::Maximum if schema.flag(&Keyword::ExclusiveMaximum) => {
                map.serialize_entry("exclusiveMaximum", value)
            }
            Keyword::Enum
                if schema.flag(&Keyword::Nullable)
                    && !schema.list(keyword).contains(&Value::Null) =>
            {
                map.serialize_entry("enum", &[schema.list(keyword), &[Value::Null]].concat())
            }
            Keyword::Example => map.serialize_entry("examples", &[value]),
            Keyword::ListType if value == "set" && !schema.flag(&Keyword::UniqueItems) => {
                map.serialize_entry("uniqueItems", &true)
            }
            _ if means_the_same(keyword, value) => map.serialize_entry(keyword.name(), value),
            _ => Ok(()),
        }
    }

    /// Writes what an object or a list may hold.
    fn write_contents<M: SerializeMap>(self, types: &[&str], map: &mut M) -> Result<(), M::Error> {
        let schema = self.schema;
        if !schema.properties.is_empty() || self.is_resource() {
            map.serialize_entry("properties", &Properties(self))?;
        }

        let required = self.required();
        if !required.is_empty() {
            map.serialize_entry("required", &required)?;
        }

        if let Some(items) = &schema.items {
            map.serialize_entry("items", &self.inner(items))?;
        }

        let takes_other_keys =
            self.keeps_unknown_fields || schema.takes_any_key() || self.is_partial();
        match &schema.values {
            Some(values) => map.serialize_entry("additionalProperties", &self.inner(values)),
            None if types.contains(&"object") && !takes_other_keys => {
                map.serialize_entry("additionalProperties", &false)
            }
            None => Ok(()),
        }
    }

    fn required(self) -> Vec<&'a str> {
        let schema = self.schema;
        let mut required = Vec::new();
        if self.is_resource() {
            required.extend(
                ["apiVersion", "kind"]
                    .into_iter()
                    .filter(|name| !schema.requires(name)),
            );
        }
        required.extend(schema.required.iter().map(String::as_str));

        // The server fills in defaults before it looks for required fields.
        required.retain(|name| {
            !schema
                .property(name)
                .is_some_and(|field| field.has(&Keyword::Default))
        });
        required
    }

    fn write_junctors<M: SerializeMap>(self, map: &mut M) -> Result<(), M::Error> {
        for junctor in Junctor::ALL {
            let branches: Vec<_> = self
                .schema
                .branches_of(junctor)
                .iter()
                .map(|branch| self.partial(branch))
                .collect();
            match &branches[..] {
                [] => {}
                [only] if junctor == Junctor::Not => map.serialize_entry(junctor.name(), only)?,
                _ => map.serialize_entry(junctor.name(), &branches)?,
            }
        }
        Ok(())
    }
}

/// Whether JSON Schema has the keyword too, with the same meaning.
fn means_the_same(keyword: &Keyword, value: &Value) -> bool {
    match keyword {
        Keyword::Format => SHARED_FORMATS.iter().any(|format| value == format),
        Keyword::ExclusiveMinimum
        | Keyword::ExclusiveMaximum
        | Keyword::Nullable
        | Keyword::AdditionalProperties
        | Keyword::ExternalDocs
        | Keyword::Other(_) => false,
        _ => !keyword.name().starts_with("x-"),
    }
}

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(parent) = *self;
        let mut map = serializer.serialize_map(None)?;

        let supplied = supplied_fields(parent);
        for (name, schema) in &supplied {
            map.serialize_entry(name, schema)?;
        }

        for (name, field) in &parent.schema.properties {
            if parent.is_resource() && name == "metadata" {
                map.serialize_entry(name, &parent.partial(field))?;
            } else if supplied.iter().all(|(other, _)| other != name) {
                map.serialize_entry(name, &parent.inner(field))?;
            }
        }
        map.end()
    }
}

/// Lists the standard fields that a resource does not declare, and the root's two fixed ones.
fn supplied_fields(parent: Converted<'_>) -> Vec<(&'static str, Value)> {
    if !parent.is_resource() {
        return Vec::new();
    }

    let mut supplied = Vec::new();
    for name in STANDARD_FIELDS {
        let schema = match (name, parent.role) {
            ("apiVersion", Role::Root(kind, version)) => {
                json!({"const": kind.api_version(version)})
            }
            ("kind", Role::Root(kind, _)) => json!({"const": kind.name}),
            _ if parent.schema.property(name).is_some() => continue,
            ("metadata", _) => json!({"type": "object"}),
            _ => json!({"type": "string"}),
        };
        supplied.push((name, schema));
    }
    supplied
}
