//! Puts the plain keywords and the CEL rules of a schema into words.

use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::model::{CelRule, Keyword, Schema};
use crdbook_core::util::text::{one_line, visible_line};
use crdbook_core::yaml;
use serde_json::Value;

use super::fact::{Fact, Label};
use super::phrase::{Phrase, code, codes, joined, led_by, listed, literal, literals};

pub fn facts(schema: &Schema) -> Vec<Fact> {
    let mut facts: Vec<Fact> = schema
        .keywords
        .iter()
        .filter_map(|(keyword, value)| fact(schema, keyword, value))
        .collect();
    // Both bounds of a range give the same fact.
    facts.dedup();
    facts
}

/// Returns `None` for a keyword that the description, the type or another fact shows.
fn fact(schema: &Schema, keyword: &Keyword, value: &Value) -> Option<Fact> {
    let has_fields = !schema.properties.is_empty();
    let fact = match keyword {
        Keyword::Title if prose::has_words(schema.words()) => {
            Fact::text("Title", one_line(value.as_str()?))
        }
        Keyword::Default => Fact::labelled(Label::Default, vec![literal(value)]),
        Keyword::Enum => Fact::labelled(Label::Allowed, joined(literals(value.as_array()?), ", ")),
        Keyword::Example => Fact::new("Example", vec![literal(value)]),
        Keyword::Format => as_code("Format", value),
        Keyword::Pattern => as_code("Pattern", value),
        Keyword::ListType => as_code("List type", value),
        Keyword::MapType => as_code("Map type", value),

        Keyword::Minimum | Keyword::Maximum => Fact::text("Range", range(schema)),
        Keyword::ExclusiveMinimum if schema.has(&Keyword::Minimum) => return None,
        Keyword::ExclusiveMaximum if schema.has(&Keyword::Maximum) => return None,
        Keyword::MultipleOf => Fact::text("Multiple of", value.to_string()),
        Keyword::MinLength | Keyword::MaxLength => {
            let bounds = [Keyword::MinLength, Keyword::MaxLength];
            Fact::text("Length", size(schema, bounds, "character")?)
        }
        Keyword::MinItems | Keyword::MaxItems => {
            let bounds = [Keyword::MinItems, Keyword::MaxItems];
            Fact::text("Size", size(schema, bounds, "item")?)
        }
        Keyword::MinProperties | Keyword::MaxProperties => {
            let bounds = [Keyword::MinProperties, Keyword::MaxProperties];
            Fact::text("Size", size(schema, bounds, "key")?)
        }

        Keyword::UniqueItems => Fact::text("Items", "must be unique"),
        Keyword::Nullable if !schema.allows_null() => return None,
        Keyword::Nullable => Fact::new("Nullable", vec![Inline::text("may be "), code("null")]),
        Keyword::ListMapKeys => Fact::new(
            "Keyed by",
            listed(value.as_array()?.iter().map(map_key), " and "),
        ),
        Keyword::EmbeddedResource => embedded_resource(),
        Keyword::ExternalDocs if value["url"].is_string() => {
            Fact::new("See also", external_docs(value))
        }

        Keyword::PreserveUnknownFields if declares_some_content(schema) => {
            Fact::text("Other keys", "any further fields are kept")
        }
        Keyword::AdditionalProperties if value.is_boolean() => match (*value == true, has_fields) {
            (true, true) => Fact::text("Other keys", "allowed, with any value"),
            (true, false) => return None,
            (false, true) => Fact::text("Keys", "takes no other keys"),
            (false, false) => Fact::text("Keys", "takes no keys"),
        },

        Keyword::Other(name) if let Some(fact) = of_kubernetes(name, value) => fact,

        Keyword::Title | Keyword::IntOrString | Keyword::PreserveUnknownFields => return None,
        _ => Fact::new(
            "Keyword",
            vec![code(&format!(
                "{}: {}",
                keyword.name(),
                yaml::write::json(value)
            ))],
        ),
    };
    Some(fact)
}

/// Words the keywords that only Kubernetes' own documents have.
fn of_kubernetes(keyword: &str, value: &Value) -> Option<Fact> {
    match keyword {
        "x-kubernetes-patch-strategy" => {
            let strategies = Vec::from_iter(value.as_str()?.split(',').map(str::trim));
            Some(Fact::new(
                "Patch strategy",
                listed(codes(&strategies), " and "),
            ))
        }
        "x-kubernetes-patch-merge-key" => {
            Some(Fact::new("Patch merges on", vec![code(value.as_str()?)]))
        }
        "x-kubernetes-unions" => {
            let unions: Option<Vec<Phrase>> = value.as_array()?.iter().map(union).collect();
            Some(Fact::new("Union", joined(unions?, "; ")))
        }
        _ => None,
    }
}

fn union(union: &Value) -> Option<Phrase> {
    let members = Vec::from_iter(union["fields-to-discriminateBy"].as_object()?.keys());
    let mut words = led_by("set at most one of ", listed(codes(&members), " and "));
    if let Some(discriminator) = union["discriminator"].as_str() {
        words.extend([
            Inline::text(", as "),
            code(discriminator),
            Inline::text(" says"),
        ]);
    }
    Some(words)
}

fn as_code(label: &'static str, value: &Value) -> Fact {
    Fact::new(label, vec![code(value.as_str().unwrap_or_default())])
}

fn declares_some_content(schema: &Schema) -> bool {
    !schema.properties.is_empty()
        || schema.flag(&Keyword::EmbeddedResource)
        || schema.element().is_some()
}

fn map_key(key: &Value) -> Phrase {
    vec![key.as_str().map_or_else(|| literal(key), code)]
}

fn embedded_resource() -> Fact {
    let words = vec![
        Inline::text("a Kubernetes object, with its own "),
        code("apiVersion"),
        Inline::text(" and "),
        code("kind"),
    ];
    Fact::new("Embedded", words)
}

/// Words the bounds of a number, as in "1 to 10" or "greater than 0 and at most 1".
fn range(schema: &Schema) -> String {
    let excludes_minimum = schema.flag(&Keyword::ExclusiveMinimum);
    let excludes_maximum = schema.flag(&Keyword::ExclusiveMaximum);
    let lower = if excludes_minimum {
        "greater than"
    } else {
        "at least"
    };
    let upper = if excludes_maximum {
        "less than"
    } else {
        "at most"
    };

    match (schema.get(&Keyword::Minimum), schema.get(&Keyword::Maximum)) {
        (Some(least), Some(most)) if !excludes_minimum && !excludes_maximum => {
            format!("{least} to {most}")
        }
        (Some(least), Some(most)) => format!("{lower} {least} and {upper} {most}"),
        (Some(least), None) => format!("{lower} {least}"),
        (None, Some(most)) => format!("{upper} {most}"),
        (None, None) => String::new(),
    }
}

/// Words the bounds of a count, as in "1 to 3 items".
fn size(schema: &Schema, [lower, upper]: [Keyword; 2], noun: &str) -> Option<String> {
    let least = schema.get(&lower);
    let most = schema.get(&upper);
    let last_number = most.or(least)?;
    let ending = if *last_number == 1 { "" } else { "s" };
    let lead = match (least, most) {
        (Some(_), Some(_)) if least == most => "exactly".to_owned(),
        (Some(least), Some(_)) => format!("{least} to"),
        (Some(_), None) => "at least".to_owned(),
        (None, _) => "at most".to_owned(),
    };
    Some(format!("{lead} {last_number} {noun}{ending}"))
}

fn external_docs(docs: &Value) -> Phrase {
    let url = docs["url"].as_str().unwrap_or_default();
    let words = one_line(docs["description"].as_str().unwrap_or_default());

    if prose::is_safe_target(url) {
        let label = if words.is_empty() { url } else { &words };
        vec![Inline::Link {
            label: vec![Inline::text(label)],
            target: url.to_owned(),
        }]
    } else if words.is_empty() {
        vec![code(url)]
    } else {
        vec![Inline::text(words + " "), code(url)]
    }
}

/// Gives a rule's message, then the rule, then any further options in brackets.
pub fn rule(rule: &CelRule) -> Fact {
    let mut value = Phrase::new();
    if let Some(message) = rule.message().filter(|message| !message.trim().is_empty()) {
        value.push(Inline::text(format!(
            "{} ",
            visible_line(&joined_lines(message))
        )));
    }
    value.push(code(&joined_lines(&rule.rule)));

    for (name, option) in &rule.options {
        let shown = match option.as_str() {
            Some(_) if name == "message" => continue,
            Some(text) => code(&joined_lines(text)),
            None => literal(option),
        };
        value.extend([
            Inline::text(format!(" ({} ", visible_line(name))),
            shown,
            Inline::text(")"),
        ]);
    }
    Fact::labelled(Label::Rule, value)
}

fn joined_lines(text: &str) -> String {
    // Where a line may end in a comment, its end must stay visible.
    let may_have_comment = text.contains("// ") || text.contains(" //");
    let separator = if may_have_comment { " \n " } else { " " };
    text.trim()
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(separator)
}
