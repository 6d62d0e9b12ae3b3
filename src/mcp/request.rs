//! Reads the call of a tool, and says what is wrong with it in words that a model can act on.

use std::num::NonZeroUsize;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::{shorten, thousands};
use rmcp::model::{JsonObject, Tool};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::tools::{self, Paged, Question};

/// To look for names that are spelled alike takes time in proportion to the length of what was typed.
const LONGEST_NAME: usize = 2_000;

pub struct Request {
    pub question: Question,
    /// The first is 1.
    pub page: usize,
}

impl Request {
    pub fn parse(name: &str, mut arguments: JsonObject) -> Result<Self, Diagnostic> {
        let tools = tools::all();
        let Some(tool) = tools.iter().find(|tool| tool.name == name) else {
            let names = Vec::from_iter(tools.iter().map(|tool| &*tool.name));
            let error = unknown("tool", name, &names);
            return Err(error.hint(format!("the tools are {}", names.join(", "))));
        };

        // Some clients send every optional argument, as null.
        arguments.retain(|_, value| !value.is_null());
        let request = check(&arguments, tool).and_then(|()| match name {
            "find" => Self::of(Question::Find, arguments),
            "explain" => Self::of(Question::Explain, arguments),
            "example" => Self::of(Question::Example, arguments),
            "validate" => Self::of(Question::Validate, arguments),
            "changes" => Self::of(Question::Changes, arguments),
            _ => unreachable!("each tool that is listed is read here"),
        });
        request.map_err(|error| error.hint(signature_of(tool)))
    }

    fn of<T: DeserializeOwned>(
        question: fn(T) -> Question,
        arguments: JsonObject,
    ) -> Result<Self, Diagnostic> {
        let Paged { own, page } = serde_json::from_value(arguments.into())
            .map_err(|error| Diagnostic::error(format!("the arguments are wrong: {error}")))?;
        Ok(Self {
            question: question(own),
            page: page.map_or(1, NonZeroUsize::get),
        })
    }
}

fn check(arguments: &JsonObject, tool: &Tool) -> Result<(), Diagnostic> {
    let known = Vec::from_iter(properties_of(tool).map(|(name, _)| name.as_str()));
    for (name, value) in arguments {
        if !known.contains(&name.as_str()) {
            return Err(unknown("argument", name, &known));
        }
        if name != "manifest" && is_too_long(value) {
            let limit = thousands(LONGEST_NAME);
            let message = format!("`{name}` is longer than the limit of {limit} characters");
            return Err(Diagnostic::error(message));
        }
    }
    Ok(())
}

fn is_too_long(value: &Value) -> bool {
    match value {
        Value::String(text) => text.chars().count() > LONGEST_NAME,
        Value::Array(items) => items.iter().any(is_too_long),
        _ => false,
    }
}

fn unknown(noun: &str, typed: &str, known: &[&str]) -> Diagnostic {
    let typed = shorten(typed, LONGEST_NAME);
    Diagnostic::error(format!("there is no {noun} named `{typed}`"))
        .suggest(&typed, known.iter().copied())
}

/// Returns words such as "validate takes manifest (string), page (integer)".
fn signature_of(tool: &Tool) -> String {
    let arguments = properties_of(tool).map(|(name, schema)| {
        let type_name = schema["type"].as_str().unwrap_or_default();
        format!("{name} ({type_name})")
    });
    format!(
        "{} takes {}",
        tool.name,
        Vec::from_iter(arguments).join(", ")
    )
}

fn properties_of(tool: &Tool) -> impl Iterator<Item = (&String, &Value)> {
    let properties = tool.input_schema["properties"].as_object();
    properties.into_iter().flatten()
}
