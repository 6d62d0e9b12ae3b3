//! Every keyword of a schema in words.

use serde_json::Value;

use super::fields::levels;
use super::{code, conditions, listed};
use crate::model::{CelRule, Keyword, STANDARD_FIELDS, Schema, Shared};
use crate::prose::{self, Inline, Prose};
use crate::text::{single_spaced, visible_line};
use crate::yaml;

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub label: &'static str,
    pub value: Vec<Inline>,
}

impl Fact {
    pub fn new(label: &'static str, value: Vec<Inline>) -> Self {
        Self { label, value }
    }

    pub fn text(label: &'static str, text: impl Into<String>) -> Self {
        Self::new(label, vec![Inline::text(text)])
    }
}

pub const DEFAULT: &str = "Default";
pub const RULE: &str = "Rule";
pub const ALLOWED: &str = "Allowed";

/// What there is to say about a field, or about each of its items or values.
pub struct Level {
    /// Empty for the field itself.
    pub label: &'static str,
    pub description: Vec<Prose>,
    pub facts: Vec<Fact>,
}

pub fn describe(field: &Shared) -> Vec<Level> {
    let mut described: Vec<Level> = Vec::new();
    let (mut label, mut said) = ("", Vec::new());
    for schema in levels(field) {
        let words = Some(&*schema.description)
            .filter(|text| prose::has_words(text))
            .or(schema.text(&Keyword::Title));
        let description = words.filter(|text| !said.contains(text)).map(prose::parse);
        said.extend(words);
        let mut level = Level {
            label,
            description: description.into_iter().collect(),
            facts: facts(schema),
        };
        // A list with no words of its own is described by those of its items.
        if let Some(first) = described
            .first_mut()
            .filter(|first| first.description.is_empty())
        {
            first.description = std::mem::take(&mut level.description);
        }
        if described.is_empty() || !level.description.is_empty() || !level.facts.is_empty() {
            described.push(level);
        }
        label = match (label.is_empty(), schema.items.is_some()) {
            (true, true) => "Each item",
            (true, false) => "Each value",
            (false, true) => "Each inner item",
            (false, false) => "Each inner value",
        };
    }
    described
}

/// As it would be written in JSON, so that `"false"` and `false` differ.
pub fn literal(value: &Value) -> Inline {
    Inline::Code(yaml::write::json(value))
}

pub fn literals(values: &[Value], last: &str) -> Vec<Inline> {
    listed(values.iter().map(|value| vec![literal(value)]), ", ", last)
}

pub fn facts(schema: &Schema) -> Vec<Fact> {
    let mut facts: Vec<Fact> = Vec::new();
    for (keyword, value) in &schema.keywords {
        // Both bounds of a range give the same fact.
        facts
            .extend(keyword_fact(schema, keyword, value).filter(|fact| facts.last() != Some(fact)));
    }
    let is_undeclared = |name: &&String| {
        schema.property(name).is_none() && !STANDARD_FIELDS.contains(&name.as_str())
    };
    let keys: Vec<_> = schema
        .required
        .iter()
        .filter(is_undeclared)
        .map(|name| vec![code(name)])
        .collect();
    if !keys.is_empty() && (schema.values.is_some() || schema.takes_any_key()) {
        facts.push(Fact::new("Required keys", listed(keys, ", ", " and ")));
    }
    facts.extend(conditions::facts(schema));
    facts.extend(schema.rules.iter().map(rule));
    facts
}

fn keyword_fact(schema: &Schema, keyword: &Keyword, value: &Value) -> Option<Fact> {
    let as_code = |label| Fact::new(label, vec![code(value.as_str().unwrap_or_default())]);
    let has_fields = !schema.properties.is_empty();
    Some(match keyword {
        Keyword::Title if prose::has_words(&schema.description) => {
            Fact::text("Title", visible_line(&single_spaced(value.as_str()?)))
        }
        Keyword::Default => Fact::new(DEFAULT, vec![literal(value)]),
        Keyword::Enum => Fact::new(ALLOWED, literals(value.as_array()?, ", ")),
        Keyword::Format => as_code("Format"),
        Keyword::Pattern => as_code("Pattern"),
        Keyword::Example => Fact::new("Example", vec![literal(value)]),
        Keyword::Minimum | Keyword::Maximum => Fact::text("Range", range(schema)),
        Keyword::ExclusiveMinimum if schema.get(&Keyword::Minimum).is_some() => return None,
        Keyword::ExclusiveMaximum if schema.get(&Keyword::Maximum).is_some() => return None,
        Keyword::MultipleOf => Fact::text("Multiple of", value.to_string()),
        Keyword::MinLength | Keyword::MaxLength => Fact::text(
            "Length",
            size(
                schema,
                [Keyword::MinLength, Keyword::MaxLength],
                "character",
            ),
        ),
        Keyword::MinItems | Keyword::MaxItems => Fact::text(
            "Size",
            size(schema, [Keyword::MinItems, Keyword::MaxItems], "item"),
        ),
        Keyword::MinProperties | Keyword::MaxProperties => Fact::text(
            "Size",
            size(
                schema,
                [Keyword::MinProperties, Keyword::MaxProperties],
                "key",
            ),
        ),
        Keyword::UniqueItems => Fact::text("Items", "must be unique"),
        Keyword::Nullable => Fact::new("Nullable", vec![Inline::text("may be "), code("null")]),
        Keyword::ListType => as_code("List type"),
        Keyword::ListMapKeys => {
            let key = |key: &Value| vec![key.as_str().map_or_else(|| literal(key), code)];
            Fact::new(
                "Keyed by",
                listed(value.as_array()?.iter().map(key), ", ", " and "),
            )
        }
        Keyword::MapType => as_code("Map type"),
        Keyword::PreserveUnknownFields
            if has_fields
                || schema.flag(&Keyword::EmbeddedResource)
                || schema.element().is_some() =>
        {
            Fact::text("Other keys", "any further fields are kept")
        }
        Keyword::AdditionalProperties if *value == false => Fact::text(
            "Keys",
            if has_fields {
                "takes no other keys"
            } else {
                "takes no keys"
            },
        ),
        Keyword::AdditionalProperties if *value == true => {
            return has_fields.then(|| Fact::text("Other keys", "allowed, with any value"));
        }
        Keyword::EmbeddedResource => Fact::new(
            "Embedded",
            vec![
                Inline::text("a Kubernetes object, with its own "),
                code("apiVersion"),
                Inline::text(" and "),
                code("kind"),
            ],
        ),
        Keyword::ExternalDocs if value["url"].is_string() => {
            Fact::new("See also", external_docs(value))
        }
        // The description or the type says these.
        Keyword::Title | Keyword::IntOrString | Keyword::PreserveUnknownFields => return None,
        _ => Fact::new(
            "Keyword",
            vec![code(&format!(
                "{}: {}",
                keyword.name(),
                yaml::write::json(value)
            ))],
        ),
    })
}

pub fn range(schema: &Schema) -> String {
    let bound = |keyword, exclusive, words: [&str; 2]| {
        schema
            .get(&keyword)
            .map(|bound| format!("{} {bound}", words[usize::from(schema.flag(&exclusive))]))
    };
    let is_closed =
        !schema.flag(&Keyword::ExclusiveMinimum) && !schema.flag(&Keyword::ExclusiveMaximum);
    match (schema.get(&Keyword::Minimum), schema.get(&Keyword::Maximum)) {
        (Some(least), Some(most)) if is_closed => format!("{least} to {most}"),
        _ => {
            let lower = bound(
                Keyword::Minimum,
                Keyword::ExclusiveMinimum,
                ["at least", "greater than"],
            );
            let upper = bound(
                Keyword::Maximum,
                Keyword::ExclusiveMaximum,
                ["at most", "less than"],
            );
            lower
                .into_iter()
                .chain(upper)
                .collect::<Vec<_>>()
                .join(" and ")
        }
    }
}

fn size(schema: &Schema, bounds: [Keyword; 2], noun: &str) -> String {
    let counted =
        |number: &Value| format!("{number} {noun}{}", if *number == 1 { "" } else { "s" });
    match (schema.get(&bounds[0]), schema.get(&bounds[1])) {
        (Some(least), Some(most)) if least == most => format!("exactly {}", counted(most)),
        (Some(least), Some(most)) => format!("{least} to {}", counted(most)),
        (Some(least), None) => format!("at least {}", counted(least)),
        (None, most) => format!("at most {}", most.map(counted).unwrap_or_default()),
    }
}

fn external_docs(docs: &Value) -> Vec<Inline> {
    let url = docs["url"].as_str().unwrap_or_default();
    let words = docs["description"]
        .as_str()
        .map(|text| visible_line(&single_spaced(text)).into_owned())
        .filter(|text| !text.is_empty());
    if prose::is_safe_target(url) {
        return vec![Inline::Link {
            label: vec![Inline::Text(words.unwrap_or_else(|| url.to_owned()))],
            target: url.to_owned(),
        }];
    }
    words
        .map(|words| Inline::Text(words + " "))
        .into_iter()
        .chain([code(url)])
        .collect()
}

fn rule(rule: &CelRule) -> Fact {
    let one_line = |text: &str| {
        // Where a line may end in a comment, its end must stay visible.
        let separator = if text.contains("// ") || text.contains(" //") {
            " \n "
        } else {
            " "
        };
        text.trim()
            .lines()
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(separator)
    };
    let mut value = Vec::new();
    if let Some(message) = rule.message().filter(|message| !message.trim().is_empty()) {
        value.push(Inline::Text(format!(
            "{} ",
            visible_line(&one_line(message))
        )));
    }
    value.push(code(&one_line(&rule.rule)));
    for (name, option) in rule
        .options
        .iter()
        .filter(|(name, option)| *name != "message" || !option.is_string())
    {
        let shown = option
            .as_str()
            .map_or_else(|| literal(option), |text| code(&one_line(text)));
        value.extend([
            Inline::Text(format!(" ({} ", visible_line(name))),
            shown,
            Inline::text(")"),
        ]);
    }
    Fact::new(RULE, value)
}
