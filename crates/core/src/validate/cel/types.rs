//! The types of CEL, and which of them go together.

use std::fmt;

use super::names;
use super::value::Value;
use crate::model::{self, FieldPath, Keyword, Schema, Shared};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// The type is known only when the rule runs, or crdbook cannot tell it.
    Dyn,
    /// What an empty list or an absent value holds. It takes the type of whatever it meets.
    Open,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    Text,
    Bytes,
    Duration,
    Timestamp,
    List(Box<Type>),
    Map(Box<Type>, Box<Type>),
    Optional(Box<Type>),
    Object(Object),
    /// The type of what `type()` returns.
    Meta,
    Url,
    Ip,
    Cidr,
    Quantity,
    Semver,
    Format,
    /// In a signature, each of these two stands for one type of the caller's choice.
    A,
    B,
}

/// An object with declared fields. Two at different paths differ, even if their fields do not.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The path starts at `self`.
    pub path: FieldPath,
    schema: Shared,
}

pub fn list(item: Type) -> Type {
    Type::List(Box::new(item))
}

pub fn map(key: Type, value: Type) -> Type {
    Type::Map(Box::new(key), Box::new(value))
}

pub fn optional(inner: Type) -> Type {
    Type::Optional(Box::new(inner))
}

impl Type {
    /// Returns `None` for a schema without a type, whose value no rule can read.
    pub fn of(schema: &Shared, path: &FieldPath) -> Option<Self> {
        if schema.flag(&Keyword::IntOrString) {
            return Some(Self::Dyn);
        }
        Some(match schema.declared_type? {
            model::Type::Boolean => Self::Bool,
            model::Type::Integer => Self::Int,
            model::Type::Number => Self::Double,
            model::Type::String => match schema.text(&Keyword::Format) {
                Some("byte") => Self::Bytes,
                Some("duration") => Self::Duration,
                Some("date" | "date-time") => Self::Timestamp,
                _ => Self::Text,
            },
            model::Type::Array => list(Self::of(schema.items.as_ref()?, path)?),
            model::Type::Object => match &schema.values {
                Some(values) => map(Self::Text, Self::of(values, path)?),
                None if schema.flag(&Keyword::EmbeddedResource) => Self::of_resource(schema, path),
                None => Self::Object(Object {
                    path: path.clone(),
                    schema: schema.clone(),
                }),
            },
        })
    }

    /// Counts the type itself, and those of its items, keys and values.
    pub fn size(&self) -> usize {
        match self {
            Self::List(inner) | Self::Optional(inner) => 1 + inner.size(),
            Self::Map(key, value) => 1 + key.size() + value.size(),
            _ => 1,
        }
    }

    pub fn of_resource(declared: &Schema, path: &FieldPath) -> Self {
        let schema = with_standard_fields(declared).unwrap_or_else(|| declared.clone());
        Self::Object(Object {
            path: path.clone(),
            schema: schema.share(),
        })
    }

    pub fn is_list_of_strings(&self) -> bool {
        matches!(self, Self::List(item) if matches!(**item, Self::Text | Self::Bytes))
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Optional(_))
    }

    /// Whether each value of it has the same size.
    pub fn is_scalar(&self) -> bool {
        match self {
            Self::Bool | Self::Int | Self::Uint | Self::Double => true,
            Self::Duration | Self::Timestamp => true,
            Self::Optional(inner) => inner.is_scalar(),
            _ => false,
        }
    }

    /// Whether a value can be passed for this type. Of a list, only the first item is looked at.
    pub fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::List(item), Value::List(list)) => {
                list.items.first().is_none_or(|first| item.admits(first))
            }
            (Self::Dyn | Self::A | Self::B, _)
            | (Self::Bool, Value::Bool(_))
            | (Self::Int, Value::Int(_))
            | (Self::Uint, Value::Uint(_))
            | (Self::Double, Value::Double(_))
            | (Self::Text, Value::Text(_))
            | (Self::Bytes, Value::Bytes(_))
            | (Self::Duration, Value::Duration(_))
            | (Self::Timestamp, Value::Timestamp(_))
            | (Self::Map(..), Value::Map(_))
            | (Self::Optional(_), Value::Optional(_))
            | (Self::Url, Value::Url(_))
            | (Self::Ip, Value::Ip(_))
            | (Self::Cidr, Value::Cidr(_))
            | (Self::Quantity, Value::Quantity(_))
            | (Self::Semver, Value::Semver(_))
            | (Self::Format, Value::Format(_)) => true,
            _ => false,
        }
    }

    /// Returns the type that covers both, or `None` if the server takes neither for the other.
    pub fn joined_with(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Open, settled) | (settled, Self::Open) => settled.clone(),
            (Self::Dyn, _) | (_, Self::Dyn) => Self::Dyn,
            (Self::List(a), Self::List(b)) => list(a.joined_with(b)?),
            (Self::Optional(a), Self::Optional(b)) => optional(a.joined_with(b)?),
            (Self::Map(a_key, a), Self::Map(b_key, b)) => {
                map(a_key.joined_with(b_key)?, a.joined_with(b)?)
            }
            _ if self == other => self.clone(),
            (Self::Null, nullable) | (nullable, Self::Null) if nullable.may_be_null() => Self::Dyn,
            _ => return None,
        })
    }

    fn may_be_null(&self) -> bool {
        let is_primitive = matches!(
            self,
            Self::Bool | Self::Int | Self::Uint | Self::Double | Self::Text | Self::Bytes
        );
        !is_primitive && !matches!(self, Self::List(_) | Self::Map(..) | Self::Meta)
    }
}

/// A rule sees a whole object's `apiVersion` and `kind`, and two fields of its `metadata`.
///
/// Returns `None` for a schema that declares all of those, and so keeps its own.
pub fn with_standard_fields(declared: &Schema) -> Option<Schema> {
    const STANDARD: [&[&str]; 4] = [
        &["apiVersion"],
        &["kind"],
        &["metadata", "name"],
        &["metadata", "generateName"],
    ];
    if STANDARD
        .iter()
        .all(|names| declared.field_at(names).is_some())
    {
        return None;
    }

    let text = Schema::of_type(model::Type::String).share();
    let mut metadata = Schema::of_type(model::Type::Object);
    metadata.set_property("name", text.clone());
    metadata.set_property("generateName", text.clone());

    let mut schema = declared.clone();
    schema.set_property("metadata", metadata.share());
    schema.set_property("apiVersion", text.clone());
    schema.set_property("kind", text);
    Some(schema)
}

impl Object {
    /// Finds a field by the name that a rule gives it.
    pub fn field(&self, identifier: &str) -> Option<&Shared> {
        self.schema.property(&names::unescape(identifier))
    }

    pub fn is_standard_metadata(&self) -> bool {
        self.path.as_str().ends_with("metadata") && self.identifiers() == ["generateName", "name"]
    }

    /// Lists the names that a rule would give its fields.
    pub fn identifiers(&self) -> Vec<String> {
        let fields = self.schema.properties.iter();
        fields.map(|(name, _)| names::escape(name)).collect()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::List(item) => return write!(f, "list({item})"),
            Self::Map(key, value) => return write!(f, "map({key}, {value})"),
            Self::Optional(inner) => return write!(f, "optional({inner})"),
            Self::Object(object) if object.path.is_root() => "object",
            Self::Object(object) => return write!(f, "object({})", object.path),
            Self::Dyn | Self::Open => "dyn",
            Self::Null => "null",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::Text => "string",
            Self::Bytes => "bytes",
            Self::Duration => "duration",
            Self::Timestamp => "timestamp",
            Self::Meta => "type",
            Self::Url => "URL",
            Self::Ip => "IP",
            Self::Cidr => "CIDR",
            Self::Quantity => "Quantity",
            Self::Semver => "Semver",
            Self::Format => "Format",
            Self::A => "A",
            Self::B => "B",
        };
        f.write_str(name)
    }
}
