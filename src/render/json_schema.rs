//! A version as a JSON Schema (draft 7), for editors and kubeconform.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::model::{Keyword, Kind, Schema, Shared, Type, Version};

/// Formats that mean the same to JSON Schema as to Kubernetes. `duration`, for one, does not.
const SHARED_FORMATS: [&str; 6] = ["date-time", "date", "email", "hostname", "ipv4", "ipv6"];

pub fn render(kind: &Kind, version: &Version) -> Vec<u8> {
    let version = &*crate::shapes::as_installed(kind, version);
    let is_open = version.keeps_unknown_fields || !version.has_schema;
    let root = Converted {
        schema: &version.schema,
        role: Role::Root(kind, version),
        is_open,
    };
    let mut bytes = serde_json::to_vec(&root).expect("a schema has only string keys");
    bytes.push(b'\n');
    bytes
}

#[derive(Clone, Copy)]
enum Role<'a> {
    Root(&'a Kind, &'a Version),
    Field,
    /// A branch of a junctor, or `metadata`: it names only some of the keys that may stand there.
    Partial,
}

#[derive(Clone, Copy)]
struct Converted<'a> {
    schema: &'a Schema,
    role: Role<'a>,
    /// Whether unknown fields are kept at every level.
    is_open: bool,
}

impl<'a> Converted<'a> {
    fn inner(self, schema: &'a Schema) -> Self {
        Self {
            schema,
            role: if matches!(self.role, Role::Partial) {
                Role::Partial
            } else {
                Role::Field
            },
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

    fn is_resource(self) -> bool {
        matches!(self.role, Role::Root(..)) || self.schema.flag(&Keyword::EmbeddedResource)
    }

    fn types(self) -> Vec<&'static str> {
        let mut types = match self.schema.effective_type() {
            _ if self.schema.flag(&Keyword::IntOrString) => vec!["integer", "string"],
            _ if self.is_resource() => vec!["object"],
            _ if matches!(self.role, Role::Partial) => self
                .schema
                .declared_type
                .map(Type::name)
                .into_iter()
                .collect(),
            implied => implied.map(Type::name).into_iter().collect(),
        };
        types.extend((!types.is_empty() && self.schema.flag(&Keyword::Nullable)).then_some("null"));
        types
    }

    fn keyword<M: SerializeMap>(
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
            Keyword::Format
                if !value
                    .as_str()
                    .is_some_and(|format| SHARED_FORMATS.contains(&format)) =>
            {
                Ok(())
            }
            Keyword::ExclusiveMinimum
            | Keyword::ExclusiveMaximum
            | Keyword::Nullable
            | Keyword::AdditionalProperties => Ok(()),
            Keyword::ExternalDocs | Keyword::Other(_) => Ok(()),
            _ if keyword.name().starts_with("x-") => Ok(()),
            _ => map.serialize_entry(keyword.name(), value),
        }
    }
}

impl Serialize for Converted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (schema, mut map) = (self.schema, serializer.serialize_map(None)?);
        if matches!(self.role, Role::Root(..)) {
            map.serialize_entry("$schema", "http://json-schema.org/draft-07/schema#")?;
        }
        if !schema.description.is_empty() {
            map.serialize_entry("description", &schema.description)?;
        }
        let types = self.types();
        match types[..] {
            [] => {}
            [only] => map.serialize_entry("type", only)?,
            _ => map.serialize_entry("type", &types)?,
        }
        schema
            .keywords
            .iter()
            .try_for_each(|(keyword, value)| self.keyword(keyword, value, &mut map))?;
        if !schema.properties.is_empty() || self.is_resource() {
            map.serialize_entry("properties", &Properties(*self))?;
        }
        // The server fills in defaults before it looks for required fields.
        let has_default = |name: &&str| {
            schema
                .property(name)
                .is_some_and(|field| field.get(&Keyword::Default).is_some())
        };
        let implied = ["apiVersion", "kind"]
            .into_iter()
            .filter(|name| self.is_resource() && !schema.requires(name));
        let required: Vec<&str> = implied
            .chain(schema.required.iter().map(String::as_str))
            .filter(|name| !has_default(name))
            .collect();
        if !required.is_empty() {
            map.serialize_entry("required", &required)?;
        }
        if let Some(items) = &schema.items {
            map.serialize_entry("items", &self.inner(items))?;
        }
        if let Some(values) = &schema.values {
            map.serialize_entry("additionalProperties", &self.inner(values))?;
        } else if types.contains(&"object")
            && !self.is_open
            && !schema.takes_any_key()
            && !matches!(self.role, Role::Partial)
        {
            map.serialize_entry("additionalProperties", &false)?;
        }
        for (name, branches) in schema.junctors() {
            match branches {
                [] => {}
                [only] if name == "not" => map.serialize_entry(name, &self.partial(only))?,
                _ => map.serialize_entry(
                    name,
                    &branches
                        .iter()
                        .map(|branch| self.partial(branch))
                        .collect::<Vec<_>>(),
                )?,
            }
        }
        map.end()
    }
}

struct Properties<'a>(Converted<'a>);

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (parent, mut map) = (self.0, serializer.serialize_map(None)?);
        let own = match parent.role {
            Role::Root(kind, version) => {
                vec![
                    ("apiVersion", json!({"const": kind.api_version(version)})),
                    ("kind", json!({"const": kind.name})),
                ]
            }
            _ => Vec::new(),
        };
        own.iter()
            .try_for_each(|(name, schema)| map.serialize_entry(name, schema))?;
        let is_open_slot = |name: &str| own.iter().all(|(taken, _)| *taken != name);
        for (name, declared) in [
            ("apiVersion", "string"),
            ("kind", "string"),
            ("metadata", "object"),
        ] {
            if parent.is_resource() && is_open_slot(name) && parent.schema.property(name).is_none()
            {
                map.serialize_entry(name, &json!({"type": declared}))?;
            }
        }
        for (name, field) in parent
            .schema
            .properties
            .iter()
            .filter(|(name, _): &&(String, Shared)| is_open_slot(name))
        {
            map.serialize_entry(
                name,
                &if parent.is_resource() && name == "metadata" {
                    parent.partial(field)
                } else {
                    parent.inner(field)
                },
            )?;
        }
        map.end()
    }
}
