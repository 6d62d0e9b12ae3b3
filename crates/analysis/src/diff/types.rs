//! Compares types, and tells which sorts of value a schema takes.

use crdbook_core::model::{Keyword, Schema, Type};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible};
use super::difference::Difference;
use super::witness::Aim;

/// The values that a schema takes, as far as its type says.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Only(Type),
    IntegerOrString,
    Anything,
}

impl Takes {
    fn of(schema: &Schema) -> Self {
        if schema.flag(&Keyword::IntOrString) {
            return Self::IntegerOrString;
        }
        match schema.declared_type {
            Some(declared) => Self::Only(declared),
            // Here any fields only say what holds if the value is an object.
            None if schema.flag(&Keyword::PreserveUnknownFields) => Self::Anything,
            None => schema.effective_type().map_or(Self::Anything, Self::Only),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Only(only) => only.name(),
            Self::IntegerOrString => "integer or string",
            Self::Anything => "any",
        }
    }
}

/// `Type::Number` stands for those numbers that are not whole.
pub fn takes(schema: &Schema, wanted: Type) -> bool {
    match Takes::of(schema) {
        Takes::Only(only) => only == wanted || (only, wanted) == (Type::Number, Type::Integer),
        Takes::IntegerOrString => matches!(wanted, Type::Integer | Type::String),
        Takes::Anything => true,
    }
}

/// Whether both take objects, or both take lists, so that their parts can be compared.
pub fn share_a_container(old: &Schema, new: &Schema) -> bool {
    [Type::Object, Type::Array]
        .into_iter()
        .any(|container| takes(old, container) && takes(new, container))
}

pub fn compare(old: &Schema, new: &Schema) -> Option<Difference> {
    let before = Takes::of(old);
    let after = Takes::of(new);
    let difference = |impact| {
        let (before, after) = (Some(before.name()), Some(after.name()));
        Difference::of_values(Class::TypeChanged, impact, "type", before, after)
    };

    Some(match (before, after) {
        _ if before == after => return None,
        (Takes::Only(Type::Integer), Takes::Only(Type::Number))
        | (Takes::Only(Type::Integer | Type::String), Takes::IntegerOrString) => {
            difference(Compatible)
        }
        (_, Takes::Anything) if new.takes_any_key() => difference(Compatible),
        (_, Takes::Anything) => difference(Breaking),
        (_, Takes::IntegerOrString) => {
            difference(Breaking).suspecting_keywords(new, &[Keyword::IntOrString])
        }
        (_, Takes::Only(only)) => {
            difference(Breaking).suspecting(Aim::Misfit(Schema::of_type(only).share()))
        }
    })
}
