//! The types that a schema can declare, and the keywords that combine schemas.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
}

impl Type {
    pub fn named(name: &str) -> Option<Self> {
        let all = [
            Self::Object,
            Self::Array,
            Self::String,
            Self::Integer,
            Self::Number,
            Self::Boolean,
        ];
        all.into_iter().find(|known| known.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Array => "array",
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
        }
    }
}

/// A keyword that combines further schemas, which are called its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junctor {
    AllOf,
    AnyOf,
    OneOf,
    Not,
}

impl Junctor {
    pub const ALL: [Self; 4] = [Self::AllOf, Self::AnyOf, Self::OneOf, Self::Not];

    pub fn name(self) -> &'static str {
        match self {
            Self::AllOf => "allOf",
            Self::AnyOf => "anyOf",
            Self::OneOf => "oneOf",
            Self::Not => "not",
        }
    }
}
