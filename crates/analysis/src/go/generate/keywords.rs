//! Sets one keyword of a schema from the argument of a marker.

use crdbook_core::model::{Expected, Keyword, Schema, Type};
use serde_json::Value;

use super::arguments;
use super::bad_markers::MarkerFault;

pub fn set(keyword: Keyword, argument: &str, schema: &mut Schema) -> Result<(), MarkerFault> {
    let value = match keyword.expected() {
        Expected::Flag => arguments::flag(argument)?.into(),
        Expected::Text => arguments::string(argument)?.into(),
        Expected::Number | Expected::Count => arguments::number(argument)?,
        Expected::List => arguments::values_for(schema, argument)?,
        Expected::Anything | Expected::Mapping => arguments::value_for(schema, argument)?,
    };
    check_value(&keyword, &value)?;
    check_subject(&keyword, schema)?;

    if !keyword.says_nothing_with(&value) {
        add(keyword, value, schema);
    }
    Ok(())
}

fn check_value(keyword: &Keyword, value: &Value) -> Result<(), MarkerFault> {
    let (is_allowed, expected) = match (keyword, value.as_str()) {
        (Keyword::ListType, name) => (
            matches!(name, Some("atomic" | "set" | "map")),
            "atomic, set or map",
        ),
        (Keyword::MapType, name) => (
            matches!(name, Some("atomic" | "granular")),
            "atomic or granular",
        ),
        _ => (
            keyword.expected().allows(value),
            keyword.expected().in_words(),
        ),
    };
    is_allowed
        .then_some(())
        .ok_or(MarkerFault::MustBe(expected))
}

/// A type from another module is not known, so any limit may fit it.
fn check_subject(keyword: &Keyword, schema: &Schema) -> Result<(), MarkerFault> {
    let Some(own) = schema.declared_type else {
        return Ok(());
    };
    let (fits, subject) = match keyword {
        Keyword::Minimum
        | Keyword::Maximum
        | Keyword::ExclusiveMinimum
        | Keyword::ExclusiveMaximum
        | Keyword::MultipleOf => (matches!(own, Type::Integer | Type::Number), "a number"),
        Keyword::MinLength | Keyword::MaxLength | Keyword::Pattern => {
            (own == Type::String, "a string")
        }
        Keyword::MinItems | Keyword::MaxItems | Keyword::UniqueItems => {
            (own == Type::Array, "a list")
        }
        Keyword::MinProperties | Keyword::MaxProperties => (own == Type::Object, "an object"),
        _ => return Ok(()),
    };
    fits.then_some(()).ok_or(MarkerFault::OnlyFor(subject))
}

/// Where a field and its type each have a limit, both hold. Any other keyword is replaced.
fn add(keyword: Keyword, value: Value, schema: &mut Schema) {
    let Some(earlier) = schema.get(&keyword).filter(|earlier| **earlier != value) else {
        return schema.set(keyword, value);
    };

    let is_greater = value.as_f64() > earlier.as_f64();
    match keyword {
        Keyword::Minimum | Keyword::MinLength | Keyword::MinItems | Keyword::MinProperties
            if !is_greater => {}
        Keyword::Maximum | Keyword::MaxLength | Keyword::MaxItems | Keyword::MaxProperties
            if is_greater => {}
        Keyword::Pattern | Keyword::MultipleOf => {
            let branch = Schema::default().with(keyword, value);
            schema.all_of.push(branch.share());
        }
        _ => schema.set(keyword, value),
    }
}
