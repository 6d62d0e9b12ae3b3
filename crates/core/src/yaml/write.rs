//! Writes values as YAML in the style of Kubernetes.
//!
//! The result comes line by line, so that a caller can link or comment each one.

use std::fmt::{self, Write};

use serde_json::{Map, Value};

use super::scalar;
use crate::model::Step;
use crate::util::text::is_steering;

#[derive(Clone, Debug)]
pub struct YamlLine {
    /// The indentation, with the dashes of any list items that start here.
    pub lead: String,
    pub key: Option<String>,
    /// There is no value when it follows on further lines.
    pub value: Option<String>,
    /// The way from the root to the value of this line.
    pub steps: Vec<Step>,
}

impl fmt::Display for YamlLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lead = &self.lead;
        match (&self.key, &self.value) {
            (Some(key), Some(value)) => write!(f, "{lead}{key}: {value}"),
            (Some(key), None) => write!(f, "{lead}{key}:"),
            (None, Some(value)) => write!(f, "{lead}{value}"),
            (None, None) => write!(f, "{lead}"),
        }
    }
}

/// Writes a whole document, with its keys in alphabetical order.
pub fn to_string(value: &Value) -> String {
    // All keys get the same rank, so they stay in the order of the map, which is sorted.
    to_ranked_string(value, |_| ())
}

/// Writes a whole document, with its keys in the order that [`lines`] gives them.
pub fn to_ranked_string<R: Ord>(value: &Value, rank: impl Fn(&[Step]) -> R) -> String {
    let mut text = String::new();
    for line in lines(value, rank) {
        writeln!(text, "{line}").expect("a string takes any text");
    }
    text
}

/// Writes the keys of each object in the order of their `rank`, and then of their names.
///
/// `rank` gets the steps that lead to a key.
pub fn lines<R: Ord>(value: &Value, rank: impl Fn(&[Step]) -> R) -> Vec<YamlLine> {
    let mut writer = Writer {
        rank,
        lines: Vec::new(),
    };
    writer.value(value, "", &[]);
    writer.lines
}

struct Writer<F> {
    rank: F,
    lines: Vec<YamlLine>,
}

impl<R: Ord, F: Fn(&[Step]) -> R> Writer<F> {
    /// `lead` starts the first line. The lines after it get as many spaces.
    fn value(&mut self, value: &Value, lead: &str, steps: &[Step]) {
        match value {
            Value::Array(items) if !items.is_empty() => self.list(items, lead, steps),
            Value::Object(entries) if !entries.is_empty() => self.object(entries, lead, steps),
            _ => self.lines.push(YamlLine {
                lead: lead.to_owned(),
                key: None,
                value: inline(value),
                steps: steps.to_vec(),
            }),
        }
    }

    fn list(&mut self, items: &[Value], first_lead: &str, steps: &[Step]) {
        let indent = " ".repeat(first_lead.len());
        for (index, item) in items.iter().enumerate() {
            let lead = if index == 0 { first_lead } else { &indent };
            self.value(
                item,
                &format!("{lead}- "),
                &with_step(steps, Step::Index(index)),
            );
        }
    }

    fn object(&mut self, entries: &Map<String, Value>, first_lead: &str, steps: &[Step]) {
        let mut ranked = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            ranked.push((key, value, with_step(steps, Step::Key(key.clone()))));
        }
        ranked.sort_by_cached_key(|(_, _, steps)| (self.rank)(steps));

        let indent = " ".repeat(first_lead.len());
        for (index, (key, value, steps)) in ranked.into_iter().enumerate() {
            let lead = if index == 0 { first_lead } else { &indent };
            self.lines.push(YamlLine {
                lead: lead.to_owned(),
                key: Some(string(key)),
                value: inline(value),
                steps: steps.clone(),
            });

            match value {
                // Kubernetes puts the dashes of a list right below its key.
                Value::Array(items) => self.list(items, &indent, &steps),
                Value::Object(inner) => self.object(inner, &format!("{indent}  "), &steps),
                _ => {}
            }
        }
    }
}

fn with_step(steps: &[Step], step: Step) -> Vec<Step> {
    steps.iter().cloned().chain([step]).collect()
}

/// Returns `None` for a value that needs lines of its own.
fn inline(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(string(text)),
        Value::Array(items) if !items.is_empty() => None,
        Value::Object(entries) if !entries.is_empty() => None,
        _ => Some(value.to_string()),
    }
}

/// Writes a string, in quotes if any reader of YAML 1.1 or 1.2 might take it for something else.
pub fn string(text: &str) -> String {
    let needs_quotes =
        has_symbols(text) || could_be_number_or_date(text) || scalar::resolve(text).is_some();
    if needs_quotes {
        quoted(text)
    } else {
        text.to_owned()
    }
}

fn has_symbols(text: &str) -> bool {
    !text.starts_with(is_word_character)
        || text.contains(|c| !is_word_character(c) && !" .-:@=+()".contains(c))
        || text.ends_with([' ', ':'])
        || text.contains(": ")
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '/' || c == '_'
}

/// Whether YAML might read a number or a date. It leaves `1.2.3` and IP addresses alone.
fn could_be_number_or_date(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"+-.:_ eETtZ".contains(&byte))
        && text.matches('.').count() < 2
}

/// Writes a JSON string, which YAML reads too, with nothing in it that could steer a terminal.
pub fn quoted(text: &str) -> String {
    json(&Value::from(text))
}

/// Writes compact JSON, with nothing in it that could steer a terminal.
pub fn json(value: &Value) -> String {
    escape_unprintable(value.to_string())
}

pub fn escape_unprintable(json: String) -> String {
    if !json.contains(is_unprintable) {
        return json;
    }

    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_unprintable(c) {
            escaped += &format!("\\u{:04x}", c as u32);
        } else {
            escaped.push(c);
        }
    }
    escaped
}

fn is_unprintable(c: char) -> bool {
    is_steering(c) || c == '\u{feff}'
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn strings_that_yaml_would_misread_are_quoted() {
        for text in [
            "on",
            "y",
            "8080",
            "1e3",
            "0x1F",
            "12:30",
            "2031-04-05",
            "@type",
            "",
            "a: b",
            "a #b",
            "~",
            "<<",
            "=",
        ] {
            assert!(string(text).starts_with('"'), "{text}");
        }
    }

    #[test]
    fn other_strings_stay_bare() {
        for text in [
            "30s",
            "10.0.0.0/24",
            "192.0.2.1",
            "https://example.com",
            "100Mi",
            "two words",
        ] {
            assert_eq!(string(text), text);
        }
    }

    #[test]
    fn what_is_written_reads_back_the_same() {
        let value = json!({
            "a": [[1, "2"], {"b": {}, "no": [null]}, []],
            "c": {"d": "x\ny\u{85}\u{1b}", "e": 0.5},
        });

        let text = to_string(&value);

        assert_eq!(
            crate::yaml::readable_documents(&text)[0].root.to_json(),
            value
        );
    }
}
