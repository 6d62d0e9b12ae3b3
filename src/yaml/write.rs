//! Values into YAML in the style of Kubernetes, line by line, so that callers can link or comment each one.

use std::fmt;

use serde_json::Value;

use super::scalar;
use crate::model::Step;
use crate::text::is_steering;

#[derive(Clone, Debug)]
pub struct Line {
    /// Indentation, and the dashes of the list items that start here.
    pub lead: String,
    pub key: Option<String>,
    /// Absent when the value follows on further lines.
    pub value: Option<String>,
    pub steps: Vec<Step>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.key, &self.value) {
            (Some(key), Some(value)) => write!(f, "{}{key}: {value}", self.lead),
            (Some(key), None) => write!(f, "{}{key}:", self.lead),
            (None, value) => write!(f, "{}{}", self.lead, value.as_deref().unwrap_or_default()),
        }
    }
}

pub fn to_string(value: &Value) -> String {
    lines(value, &|_| 0)
        .iter()
        .map(|line| format!("{line}\n"))
        .collect()
}

/// The keys of each object are sorted by `rank`, which gets the steps to the key, and then by name.
pub fn lines(value: &Value, rank: &dyn Fn(&[Step]) -> u8) -> Vec<Line> {
    let mut lines = Vec::new();
    write(value, String::new(), &[], rank, &mut lines);
    lines
}

fn write(
    value: &Value,
    mut lead: String,
    steps: &[Step],
    rank: &dyn Fn(&[Step]) -> u8,
    lines: &mut Vec<Line>,
) {
    let indent = " ".repeat(lead.len());
    let further = |step| [steps, &[step]].concat();
    match value {
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                let lead = std::mem::replace(&mut lead, indent.clone());
                write(item, lead + "- ", &further(Step::Index(index)), rank, lines);
            }
        }
        Value::Object(entries) if !entries.is_empty() => {
            let mut entries: Vec<_> = entries
                .iter()
                .map(|(key, value)| (further(Step::Key(key.clone())), key, value))
                .collect();
            entries.sort_by_cached_key(|(steps, ..)| rank(steps));
            for (steps, key, value) in entries {
                let (lead, inline) = (std::mem::replace(&mut lead, indent.clone()), inline(value));
                let is_nested = inline.is_none();
                lines.push(Line {
                    lead,
                    key: Some(string(key)),
                    value: inline,
                    steps: steps.clone(),
                });
                if is_nested {
                    write(
                        value,
                        if value.is_array() {
                            indent.clone()
                        } else {
                            format!("{indent}  ")
                        },
                        &steps,
                        rank,
                        lines,
                    );
                }
            }
        }
        _ => lines.push(Line {
            lead,
            key: None,
            value: inline(value),
            steps: steps.to_vec(),
        }),
    }
}

fn inline(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(string(text)),
        Value::Array(items) if !items.is_empty() => None,
        Value::Object(entries) if !entries.is_empty() => None,
        _ => Some(value.to_string()),
    }
}

/// Quotes whatever any YAML reader, 1.1 or 1.2, might take for something other than this string.
pub fn string(text: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || "/_".contains(c);
    let could_be_number_or_date = text.starts_with(|c: char| c.is_ascii_digit())
        && text
            .bytes()
            .all(|b| b.is_ascii_digit() || b"+-.:_ eETtZ".contains(&b))
        && text.matches('.').count() < 2;
    let is_plain = text.starts_with(is_word)
        && text.chars().all(|c| is_word(c) || " .-:@=+()".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !could_be_number_or_date
        && scalar::resolve(text).is_none();
    if is_plain {
        text.to_owned()
    } else {
        quoted(text)
    }
}

/// A JSON string, which YAML reads too, with nothing in it that could steer a terminal.
pub fn quoted(text: &str) -> String {
    escape_unprintable(Value::from(text).to_string())
}

/// Compact JSON with the same guarantee as [`quoted`].
pub fn json(value: &Value) -> String {
    escape_unprintable(value.to_string())
}

pub fn escape_unprintable(json: String) -> String {
    let unprintable = |c| is_steering(c) || c == '\u{feff}';
    if !json.contains(unprintable) {
        return json;
    }
    json.chars()
        .map(|c| {
            if unprintable(c) {
                format!("\\u{:04x}", c as u32)
            } else {
                c.to_string()
            }
        })
        .collect()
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
        let value = json!({"a": [[1, "2"], {"b": {}, "no": [null]}, []], "c": {"d": "x\ny\u{85}\u{1b}", "e": 0.5}});
        let text = to_string(&value);
        assert_eq!(
            crate::yaml::split(&text)[0].parse().unwrap()[0]
                .root
                .to_json(),
            value
        );
    }
}
