//! Tells where JSON Schema would judge a value otherwise than the server does.
//!
//! What cannot be said exactly is left out, so that an editor marks nothing that the server takes.

use std::borrow::Cow;

use crdbook_core::model::{Keyword, Schema};
use crdbook_core::validate::pattern;
use serde_json::Value;

/// JSON Schema has more formats by the same names, but is stricter about them.
const SHARED_FORMATS: [&str; 2] = ["date", "ipv6"];

/// Whether JSON Schema has the keyword too, with the same meaning.
pub fn means_the_same(keyword: &Keyword, value: &Value, schema: &Schema) -> bool {
    match keyword {
        Keyword::Format => SHARED_FORMATS.iter().any(|format| value == format),
        // In JavaScript, 0.3 is no multiple of 0.1.
        Keyword::MultipleOf => value.is_u64(),
        // The server counts the fields that defaults add.
        Keyword::MinProperties => !schema
            .fields()
            .iter()
            .any(|(_, field)| field.has(&Keyword::Default)),
        Keyword::ExclusiveMinimum
        | Keyword::ExclusiveMaximum
        | Keyword::Nullable
        | Keyword::AdditionalProperties
        | Keyword::ExternalDocs
        | Keyword::Other(_) => false,
        _ => !keyword.name().starts_with("x-"),
    }
}

/// The server compares a whole number with a bound's whole part, so 0 passes `minimum: 0.5`.
pub fn loosened<'a>(keyword: &Keyword, value: &'a Value) -> Cow<'a, Value> {
    match (keyword, value.as_f64().filter(|bound| bound.fract() != 0.0)) {
        (Keyword::Minimum, Some(bound @ 0.0..)) | (Keyword::Maximum, Some(bound @ ..0.0)) => {
            Cow::Owned((bound as i64).into())
        }
        _ => Cow::Borrowed(value),
    }
}

/// Whether a branch fits just the same values in both. `declared` is the schema that it constrains.
///
/// Leaving a part of a branch out will not do, because under `not` and `oneOf` that refuses more.
pub fn is_exact(branch: &Schema, declared: Option<&Schema>) -> bool {
    let own_fields = branch.properties.iter().map(|(name, _)| name);
    // JSON Schema knows of no defaults, and a branch of ours takes a null for an absent field.
    let depends_on_absence = own_fields
        .chain(&branch.required)
        .filter_map(|name| declared?.property(name))
        .any(|field| field.has(&Keyword::Default) || field.flag(&Keyword::Nullable));

    let declared_items = declared.and_then(|declared| declared.items.as_deref());
    !depends_on_absence
        && branch
            .keywords
            .iter()
            .all(|(keyword, value)| is_exact_keyword(keyword, value))
        && branch.branches().all(|inner| is_exact(inner, declared))
        && branch
            .items
            .iter()
            .all(|items| is_exact(items, declared_items))
        && branch.properties.iter().all(|(name, field)| {
            is_exact(
                field,
                declared.and_then(|declared| declared.field_at(&[name])),
            )
        })
}

fn is_exact_keyword(keyword: &Keyword, value: &Value) -> bool {
    match keyword {
        Keyword::Pattern => value.as_str().and_then(pattern::for_javascript).is_some(),
        Keyword::MultipleOf => value.is_u64(),
        Keyword::Minimum | Keyword::Maximum => !value.is_f64(),
        // Many engines check no format, and the count of fields includes nulls and no defaults.
        Keyword::Format | Keyword::MinProperties | Keyword::MaxProperties => false,
        _ => true,
    }
}
