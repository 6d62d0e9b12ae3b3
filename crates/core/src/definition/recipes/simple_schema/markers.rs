//! Reads what follows the bar in a SimpleSchema, such as `required=true description="The image"`.

use serde_json::{Value, json};

use super::Field;
use crate::definition::access::Read;
use crate::diagnostic::Diagnostic;
use crate::model::Keyword;
use crate::util::text::shorten;

const NAMES: [&str; 16] = [
    "required",
    "default",
    "description",
    "minimum",
    "maximum",
    "validation",
    "enum",
    "immutable",
    "pattern",
    "uniqueItems",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "listType",
    "listMapKey",
];
const LIST_TYPE: &str = "x-kubernetes-list-type";
/// Each marker copies the schema, and no field has a use for more.
const MOST_MARKERS: usize = 100;

struct Marker {
    name: &'static str,
    value: String,
}

/// Gives a field what its markers say. An error has no position yet.
pub fn apply(text: &str, field: &mut Field<'_>) -> Read<()> {
    for marker in parse(text)? {
        marker.apply_to(field)?;
    }
    Ok(())
}

fn parse(text: &str) -> Read<Vec<Marker>> {
    let mut markers = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (typed, after_name) = rest.split_once('=').unwrap_or((rest, ""));
        let Some(name) = NAMES.into_iter().find(|name| *name == typed.trim()) else {
            return Err(unknown_marker(typed.trim()));
        };
        if typed == rest {
            return Err(
                Diagnostic::error(format!("the marker `{name}` has no value"))
                    .hint(format!("write `{name}=VALUE`")),
            );
        }
        if markers.len() == MOST_MARKERS {
            return Err(Diagnostic::error(
                "this field has more than the limit of 100 markers",
            ));
        }

        let (value, later) = after_name.split_at(length_of_value(after_name)?);
        markers.push(Marker {
            name,
            value: without_quotes(value),
        });
        rest = later.trim_start();
    }
    Ok(markers)
}

fn unknown_marker(typed: &str) -> Diagnostic {
    Diagnostic::error(format!("kro knows no marker `{}`", shorten(typed, 40)))
        .suggest(typed, NAMES)
        .hint(
            "markers follow one `|` with spaces between them, and a value with spaces needs quotes",
        )
}

/// A value ends at the first space that is outside of quotes and brackets.
fn length_of_value(text: &str) -> Read<usize> {
    let mut open_brackets = 0;
    let mut is_quoted = false;
    let mut letters = text.char_indices();
    while let Some((offset, letter)) = letters.next() {
        match letter {
            '"' => is_quoted = !is_quoted,
            '\\' if is_quoted => drop(letters.next()),
            _ if is_quoted => {}
            '{' | '[' => open_brackets += 1,
            '}' | ']' => open_brackets -= 1,
            _ if letter.is_whitespace() && open_brackets == 0 => return Ok(offset),
            _ => {}
        }
    }

    if is_quoted || open_brackets != 0 {
        return Err(Diagnostic::error(
            "the quotes or brackets of a marker do not match",
        ));
    }
    Ok(text.len())
}

/// A backslash stays unless a quote or another one follows, so a pattern needs no doubled ones.
fn without_quotes(value: &str) -> String {
    let inside = value
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let Some(inside) = inside else {
        return value.to_owned();
    };

    let parts = inside.split(r"\\").map(|part| part.replace(r#"\""#, "\""));
    Vec::from_iter(parts).join(r"\")
}

impl Marker {
    fn apply_to(&self, field: &mut Field<'_>) -> Read<()> {
        let own_type = field.schema.text_at(&["type"]).unwrap_or_default();
        self.check_fit_with(own_type)?;

        let (key, value) = match self.name {
            "required" => {
                field.is_required |= self.flag()?;
                return Ok(());
            }
            "immutable" | "uniqueItems" if !self.flag()? => return Ok(()),
            "immutable" => with_rule(field, "self == oldSelf", "field is immutable"),
            "validation" => with_rule(field, &self.value, "validation failed"),
            "uniqueItems" => (LIST_TYPE, json!("set")),
            "listType" => (LIST_TYPE, json!(self.value)),
            "listMapKey" => with_item(field, "x-kubernetes-list-map-keys", json!(self.value)),
            "description" | "pattern" => (self.name, json!(self.value)),
            "default" => (self.name, self.value_of(&self.value, own_type)?),
            "enum" => {
                let choices = self
                    .value
                    .split(',')
                    .map(|own| self.value_of(own.trim(), own_type));
                (self.name, choices.collect::<Read<_>>()?)
            }
            _ => (self.name, self.bound()?),
        };
        field.schema = field.schema.with_value(key, value);
        Ok(())
    }

    fn check_fit_with(&self, own_type: &str) -> Read<()> {
        let fitting: &[&str] = match self.name {
            "minLength" | "maxLength" | "pattern" => &["string"],
            "minItems" | "maxItems" | "uniqueItems" | "listType" | "listMapKey" => &["array"],
            "enum" => &["string", "integer"],
            _ => return Ok(()),
        };
        if fitting.contains(&own_type) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "kro takes the marker `{}` only on the type {}, not on {own_type}",
            self.name,
            fitting.join(" or ")
        )))
    }

    fn flag(&self) -> Read<bool> {
        match self.value.as_str() {
            "true" | "True" | "TRUE" | "t" | "T" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "f" | "F" | "0" => Ok(false),
            _ => Err(self.must_be("true or false")),
        }
    }

    fn bound(&self) -> Read<Value> {
        let expected = Keyword::named(self.name).expected();
        let number = serde_json::from_str(&self.value).ok();
        number
            .filter(|number| expected.allows(number))
            .ok_or_else(|| self.must_be(expected.in_words()))
    }

    fn value_of(&self, text: &str, own_type: &str) -> Read<Value> {
        if own_type == "string" {
            return Ok(json!(text));
        }

        let has_the_type = |value: &Value| match own_type {
            "integer" => value.is_i64(),
            "number" => value.is_number(),
            "boolean" => value.is_boolean(),
            _ => true,
        };
        let value = serde_json::from_str(text).ok().filter(has_the_type);
        value.ok_or_else(|| self.must_be(&format!("JSON of the type {own_type}")))
    }

    fn must_be(&self, expected: &str) -> Diagnostic {
        let (name, value) = (self.name, shorten(&self.value, 40));
        Diagnostic::error(format!(
            "the marker `{name}` must be {expected}, not `{value}`"
        ))
    }
}

fn with_rule(field: &Field<'_>, rule: &str, message: &str) -> (&'static str, Value) {
    with_item(
        field,
        "x-kubernetes-validations",
        json!({"rule": rule, "message": message}),
    )
}

/// Returns a key of the field's schema, and its list with one more item.
fn with_item(field: &Field<'_>, key: &'static str, item: Value) -> (&'static str, Value) {
    let earlier = field
        .schema
        .items_at(&[key])
        .iter()
        .map(|own| own.to_json());
    (key, earlier.chain([item]).collect())
}
