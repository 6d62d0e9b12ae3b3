//! Reads the front matter of an old reference.

use serde_json::{Map, Value};

use crdbook_core::yaml;

pub struct FrontMatter {
    pub values: Map<String, Value>,
    /// The lines that could not be read.
    pub unread: Vec<String>,
}

/// Returns the front matter, and the text that follows it.
pub fn split(text: &str) -> (Option<FrontMatter>, &str) {
    if let Some((block, body)) = after_fence(text, "---") {
        return (Some(from_yaml(block)), body);
    }
    match after_fence(text, "+++") {
        Some((block, body)) => (Some(from_toml(block)), body),
        None => (None, text),
    }
}

fn after_fence<'a>(text: &'a str, fence: &str) -> Option<(&'a str, &'a str)> {
    let rest = text.trim_start().strip_prefix(fence)?;
    rest.split_once(&format!("\n{fence}"))
}

fn from_yaml(block: &str) -> FrontMatter {
    match parsed(block) {
        Some(Value::Object(values)) => FrontMatter {
            values,
            unread: Vec::new(),
        },
        _ => FrontMatter {
            values: Map::new(),
            unread: filled_lines(block).map(str::to_owned).collect(),
        },
    }
}

/// Hugo takes YAML as well, and the values of plain TOML keys are written as in YAML.
fn from_toml(block: &str) -> FrontMatter {
    let mut front_matter = FrontMatter {
        values: Map::new(),
        unread: Vec::new(),
    };
    for line in filled_lines(block) {
        // After a table or a value of several lines, a key no longer means what it seems to.
        let entry = line
            .split_once('=')
            .filter(|_| front_matter.unread.is_empty());
        match entry.and_then(|(key, value)| Some((key.trim(), parsed(value.trim())?))) {
            Some((key, value)) if !key.contains(['.', '"']) && !value.is_object() => {
                front_matter.values.insert(key.to_owned(), value);
            }
            _ => front_matter.unread.push(line.to_owned()),
        }
    }
    front_matter
}

fn filled_lines(block: &str) -> impl Iterator<Item = &str> {
    let lines = block.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn parsed(text: &str) -> Option<Value> {
    let documents = yaml::readable_documents(text);
    Some(documents.first()?.root.to_json())
}
