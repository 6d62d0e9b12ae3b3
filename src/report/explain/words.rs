//! Puts types, values and constraints into plain text, in kubectl's words where it has any.

use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::model::{Keyword, Schema, Type};
use crdbook_core::util::text::visible_line;
use crdbook_core::yaml;
use serde_json::Value;

use crate::view::channels;
use crate::view::fact::Label;
use crate::view::levels::Levels;
use crate::view::row::Row;

pub fn type_name(row: Row<'_>) -> String {
    if row.is_object_metadata() {
        "ObjectMeta".to_owned()
    } else {
        type_of(row.schema)
    }
}

/// Gives a Go type's name where there is one, as in `[]Rule` or `Hostname (string)`.
pub fn type_of(schema: &Schema) -> String {
    let unnamed = type_without_own_name(schema);
    match schema.named_type() {
        Some(named_type) if unnamed == "Object" || unnamed == named_type.name => {
            named_type.name.clone()
        }
        Some(named_type) => format!("{} ({unnamed})", named_type.name),
        None => unnamed,
    }
}

fn type_without_own_name(schema: &Schema) -> String {
    if let Some(element) = schema.element() {
        let container = if schema.items.is_some() {
            "[]"
        } else {
            "map[string]"
        };
        return format!("{container}{}", type_of(element));
    }

    let name = match schema.effective_type() {
        _ if schema.is_quantity() => "Quantity",
        _ if schema.flag(&Keyword::IntOrString) => "IntOrString",
        None | Some(Type::Object) => "Object",
        Some(declared) => declared.name(),
    };
    name.to_owned()
}

/// Writes a string without quotes, as kubectl does, unless that would mislead.
pub fn enum_value(value: &Value) -> String {
    match value.as_str() {
        Some(text) if !text.is_empty() && !text.contains(", ") && text.parse::<f64>().is_err() => {
            visible_line(text).into_owned()
        }
        _ => yaml::write::json(value),
    }
}

/// Lists a field's marks, and then its facts.
pub fn constraints(row: Row<'_>) -> Vec<String> {
    let marks = row.marks();
    let mut constraints = Vec::new();
    if !marks.only_in.is_empty() {
        constraints.push(channels::only(marks.only_in));
    }
    if marks.deprecated {
        constraints.push("deprecated".to_owned());
    }
    if marks.immutable {
        constraints.push("immutable".to_owned());
    }
    if marks.unchecked {
        constraints.push("not checked by the API server".to_owned());
    }
    if let Some(tool) = marks.added_by {
        constraints.push(format!("added by {tool}"));
    }
    if marks.required_by_rule {
        constraints.push("required by a rule".to_owned());
    }

    constraints.extend(facts(&row.levels()));
    constraints
}

/// Writes facts such as "each item: length: at most 63 characters".
pub fn facts(levels: &Levels) -> Vec<String> {
    let mut facts = Vec::new();
    for level in levels.iter() {
        let scope = level
            .label
            .map(|label| format!("{}: ", label.to_lowercase()))
            .unwrap_or_default();
        for fact in &level.facts {
            // kubectl has a place of its own for the enum of the field itself.
            if fact.label != Label::Allowed || level.label.is_some() || !fact.only_in.is_empty() {
                facts.push(format!(
                    "{scope}{}: {}",
                    fact.label.as_str().to_lowercase(),
                    as_text(&fact.value)
                ));
            }
        }
    }
    facts
}

/// Shows the target of each link, and sets code apart from any words around it.
fn as_text(phrase: &[Inline]) -> String {
    let has_words = phrase
        .iter()
        .any(|inline| matches!(inline, Inline::Text(text) if text.contains(char::is_alphabetic)));

    let mut text = String::new();
    for inline in phrase {
        text += &match inline {
            Inline::Code(code) if has_words => format!("`{code}`"),
            Inline::Link { label, target } if prose::plain(label) != *target => {
                format!("{} {target}", prose::plain(label))
            }
            other => other.to_plain(),
        };
    }
    text
}
