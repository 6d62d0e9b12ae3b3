//! Converts a version to a JSON Schema (draft 7), for editors and kubeconform.
//!
//! The schema is written straight to bytes, because a tree of JSON values would be slow to build.

mod definitions;
mod fidelity;

use crdbook_core::known_types;
use crdbook_core::model::{Junctor, Keyword, Kind, STANDARD_FIELDS, Schema, Shared, Type, Version};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::validate::pattern;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use definitions::{Definitions, Reference};
use fidelity::{is_exact, means_the_same};

const ALL_TYPES_BUT_NULL: [&str; 5] = ["object", "array", "string", "number", "boolean"];

pub fn render(kind: &Kind, version: &Version) -> Vec<u8> {
    let version = &*known_types::as_installed(kind, version);
    let root = Converted {
        schema: &version.schema,
        definitions: &Definitions::for_root(&version.schema),
        describes: Describes::Root(kind, version),
        null: Null::Unmentioned,
        keeps_unknown_fields: version.keeps_unknown_fields || !version.has_schema,
        is_in_ignored_status: false,
    };

    let mut bytes = serde_json::to_vec(&root).expect("a schema has only string keys");
    bytes.push(b'\n');
    bytes
}

/// A schema of a CRD that serializes as JSON Schema.
#[derive(Clone, Copy)]
struct Converted<'a> {
    schema: &'a Schema,
    definitions: &'a Definitions,
    describes: Describes<'a>,
    null: Null,
    /// Whether pruning is off from above: for the whole version, or for the items of a list.
    keeps_unknown_fields: bool,
    /// The server requires nothing in a `status` that has its own subresource.
    is_in_ignored_status: bool,
}

/// What the converted schema says about a null.
#[derive(Clone, Copy, PartialEq, Hash)]
enum Null {
    /// The server keeps it, drops it or puts a default in its place.
    Allowed,
    /// A branch requires the field. The server would have dropped a null by then.
    Refused,
    /// The type and the enum decide.
    Unmentioned,
}

impl Null {
    /// `is_dropped` says whether the object is still valid without this value.
    fn in_place_of(schema: &Schema, is_dropped: bool) -> Self {
        let is_allowed = if schema.flag(&Keyword::Nullable) {
            schema.allows_null()
        } else {
            is_dropped || schema.has(&Keyword::Default)
        };
        if is_allowed {
            Self::Allowed
        } else {
            Self::Unmentioned
        }
    }
}

#[derive(Clone, Copy)]
enum Describes<'a> {
    Root(&'a Kind, &'a Version),
    Field,
    /// The schema names only some of the keys that may stand there, as a branch or `metadata` does.
    Partial,
}

/// What stands at the place of a field, or of its items or values.
#[derive(serde::Serialize)]
#[serde(untagged)]
enum Placed<'a> {
    Inline(Converted<'a>),
    Elsewhere(Reference),
}

/// The `properties` of a converted schema.
struct Properties<'a>(Converted<'a>);

/// The junctors of a converted schema, as a schema of their own.
struct Junctors<'a>(Converted<'a>);

impl Serialize for Converted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if matches!(self.describes, Describes::Root(..)) {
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

        // A null fits every branch that only requires fields, and so no `oneOf` of them.
        if self.null == Null::Allowed && self.schema.branches().next().is_some() {
            map.serialize_entry("if", &json!({"type": "null"}))?;
            map.serialize_entry("else", &Junctors(*self))?;
        } else {
            self.write_junctors(&mut map)?;
        }

        // They come last, since they are gathered while all else is written.
        if matches!(self.describes, Describes::Root(..)) && !self.definitions.is_empty() {
            map.serialize_entry("definitions", self.definitions)?;
        }
        map.end()
    }
}

impl Serialize for Junctors<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.write_junctors(&mut map)?;
        map.end()
    }
}

impl<'a> Converted<'a> {
    fn inner(self, schema: &'a Schema, null: Null) -> Self {
        let describes = if self.is_partial() {
            Describes::Partial
        } else {
            Describes::Field
        };
        Self {
            schema,
            describes,
            null,
            ..self
        }
    }

    fn branch(self, schema: &'a Schema) -> Self {
        Self {
            describes: Describes::Partial,
            ..self.inner(schema, Null::Unmentioned)
        }
    }

    fn field(self, name: &str, schema: &'a Schema) -> Self {
        let is_required = self.schema.requires(name) && !self.is_in_ignored_status;
        let null = if is_required && self.is_partial() {
            Null::Refused
        } else {
            Null::in_place_of(schema, !is_required)
        };

        let mut field = self.inner(schema, null);
        if self.is_resource() && name == "metadata" {
            field.describes = Describes::Partial;
        }
        if let Describes::Root(_, version) = self.describes {
            field.is_in_ignored_status = name == "status" && version.status_subresource;
        }
        field
    }

    /// Refers to a definition if the schema repeats. `shared` is the one that is being converted.
    fn placed(self, shared: &Shared) -> Placed<'a> {
        if self.is_partial() || !self.definitions.is_repeated(shared) {
            return Placed::Inline(self);
        }

        let identity = Fingerprint::of(&(
            shared,
            self.null,
            self.keeps_unknown_fields,
            self.is_in_ignored_status,
        ));
        let type_name = shared.declared_type.map_or("value", Type::name);
        Placed::Elsewhere(self.definitions.reference_to(&self, identity, type_name))
    }

    fn is_partial(self) -> bool {
        matches!(self.describes, Describes::Partial)
    }

    /// Whether the value is a whole Kubernetes object.
    fn is_resource(self) -> bool {
        match self.describes {
            Describes::Root(_, version) => !version.header.is_empty(),
            Describes::Field | Describes::Partial => self.schema.flag(&Keyword::EmbeddedResource),
        }
    }

    fn types(self) -> Vec<&'static str> {
        let mut types = if self.schema.is_quantity() {
            vec!["number", "string"]
        } else if self.schema.flag(&Keyword::IntOrString) {
            vec!["integer", "string"]
        } else if self.is_resource() {
            vec!["object"]
        } else {
            Vec::from_iter(self.schema.declared_type.map(Type::name))
        };

        match self.null {
            Null::Allowed if !types.is_empty() => types.push("null"),
            Null::Refused if types.is_empty() => types.extend(ALL_TYPES_BUT_NULL),
            _ => {}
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
        let value = &*fidelity::loosened(keyword, value);
        match keyword {
            Keyword::Minimum if schema.flag(&Keyword::ExclusiveMinimum) => {
                map.serialize_entry("exclusiveMinimum", value)
            }
            Keyword::Maximum if schema.flag(&Keyword::ExclusiveMaximum) => {
                map.serialize_entry("exclusiveMaximum", value)
            }
            Keyword::Enum => map.serialize_entry("enum", &self.allowed_values()),
            Keyword::Pattern => match value.as_str().and_then(pattern::for_javascript) {
                Some(spelling) => map.serialize_entry("pattern", &spelling),
                None => Ok(()),
            },
            Keyword::Example => map.serialize_entry("examples", &[value]),
            Keyword::ListType if value == "set" && !schema.flag(&Keyword::UniqueItems) => {
                map.serialize_entry("uniqueItems", &true)
            }
            _ if means_the_same(keyword, value, schema) => {
                map.serialize_entry(keyword.name(), value)
            }
            _ => Ok(()),
        }
    }

    fn allowed_values(self) -> Vec<&'a Value> {
        let listed = self.schema.list(&Keyword::Enum).iter();
        let mut values: Vec<&Value> = listed.filter(|value| !value.is_null()).collect();
        if self.null == Null::Allowed {
            values.push(&Value::Null);
        }
        values
    }

    /// Writes what an object or a list may hold.
    fn write_contents<M: SerializeMap>(self, types: &[&str], map: &mut M) -> Result<(), M::Error> {
        let schema = self.schema;
        let required = self.required();
        let refuses_nulls = self.is_partial() && !required.is_empty();
        if !schema.properties.is_empty() || self.is_resource() || refuses_nulls {
            map.serialize_entry("properties", &Properties(self))?;
        }
        if !required.is_empty() {
            map.serialize_entry("required", &required)?;
        }

        if let Some(items) = &schema.items {
            let mut converted = self.inner(items, Null::in_place_of(items, false));
            // A list passes this on to its items.
            if schema.flag(&Keyword::PreserveUnknownFields) {
                converted.keeps_unknown_fields = true;
            }
            map.serialize_entry("items", &converted.placed(items))?;
        }

        let takes_other_keys =
            self.keeps_unknown_fields || schema.takes_any_key() || self.is_partial();
        match &schema.values {
            Some(values) => {
                let converted = self.inner(values, Null::in_place_of(values, true));
                map.serialize_entry("additionalProperties", &converted.placed(values))
            }
            None if types.contains(&"object") && !takes_other_keys => {
                map.serialize_entry("additionalProperties", &false)
            }
            None => Ok(()),
        }
    }

    fn required(self) -> Vec<&'a str> {
        let schema = self.schema;
        let mut required = Vec::new();
        if self.is_in_ignored_status {
            return required;
        }
        if self.is_resource() {
            required.extend(
                ["apiVersion", "kind"]
                    .into_iter()
                    .filter(|name| !schema.requires(name)),
            );
        }
        required.extend(schema.required.iter().map(String::as_str));

        // The server fills in defaults before it looks for required fields.
        required.retain(|name| !schema.has_default_for(name));
        required
    }

    fn write_junctors<M: SerializeMap>(self, map: &mut M) -> Result<(), M::Error> {
        for junctor in Junctor::ALL {
            let branches = self.schema.branches_of(junctor);
            if branches.is_empty()
                || self.is_in_ignored_status
                || !branches
                    .iter()
                    .all(|branch| is_exact(branch, Some(self.schema)))
            {
                continue;
            }
            let branches: Vec<_> = branches.iter().map(|branch| self.branch(branch)).collect();
            match &branches[..] {
                [only] if junctor == Junctor::Not => map.serialize_entry(junctor.name(), only)?,
                _ => map.serialize_entry(junctor.name(), &branches)?,
            }
        }
        Ok(())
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
            if supplied.iter().all(|(other, _)| other != name) {
                map.serialize_entry(name, &parent.field(name, field).placed(field))?;
            }
        }

        let no_constraint = Schema::default();
        for name in &parent.schema.required {
            if parent.is_partial()
                && !parent.is_resource()
                && parent.schema.property(name).is_none()
            {
                map.serialize_entry(name, &parent.field(name, &no_constraint))?;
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
        let schema = match (name, parent.describes) {
            ("apiVersion", Describes::Root(kind, version)) if !version.served => {
                let description = format!("{} is not served.", kind.api_version(version));
                json!({"description": description, "not": {}})
            }
            ("apiVersion", Describes::Root(kind, version)) => {
                json!({"const": kind.api_version(version)})
            }
            ("kind", Describes::Root(kind, _)) => json!({"const": kind.name}),
            _ if parent.schema.property(name).is_some() => continue,
            ("metadata", _) => json!({"type": ["object", "null"]}),
            _ => json!({"type": "string"}),
        };
        supplied.push((name, schema));
    }
    supplied
}
