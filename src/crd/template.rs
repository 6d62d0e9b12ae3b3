//! Reads a Helm template without Helm, as long as templating only surrounds the schema.

use crate::diagnostic::{Diagnostic, Position};
use crate::yaml::Node;

/// Stands for a value that only Helm can compute.
pub const UNKNOWN: &str = "helm-value";
const SHAPING_KEYS: [&str; 7] = [
    "group",
    "names",
    "scope",
    "version",
    "versions",
    "validation",
    "claimNames",
];

/// A template with its actions taken out. Every line keeps its number.
pub struct Stripped {
    pub text: String,
    /// For each action that changes the output: its own line, and the line of YAML that it affects.
    effects: Vec<(u32, u32)>,
}

/// Whether templating, not a slip, explains the syntax error on `error_line`.
pub fn is_template(text: &str, error_line: Option<u32>) -> bool {
    (1..).zip(text.lines()).any(|(number, line)| {
        let action = line.trim().strip_prefix("{{");
        action.is_some_and(|action| action.starts_with('-') || is_control(action))
            || Some(number) == error_line && line.contains("{{")
    })
}

pub fn strip(template: &str) -> Stripped {
    let mut text = String::with_capacity(template.len());
    let (mut effects, mut waiting) = (Vec::new(), Vec::new());
    let (mut rest, mut line, mut last_content) = (template, 1, 0);
    loop {
        let (plain, after) = rest.split_once("{{").unwrap_or((rest, ""));
        for piece in plain.split_inclusive('\n') {
            if !piece.trim().is_empty() && !piece.trim().starts_with('#') {
                last_content = line;
                effects.extend(waiting.drain(..).map(|guard| (guard, line)));
            }
            line += u32::from(piece.ends_with('\n'));
        }
        text.push_str(plain);
        let Some((action, after)) = split_action(after) else {
            return Stripped { text, effects };
        };
        let body = action.trim_matches(|c: char| c == '-' || c.is_whitespace());
        let keyword = body.split_whitespace().next().unwrap_or_default();
        if let Some(literal) = string_literal(body) {
            text.push_str(&literal.replace('\n', " "));
        } else if ["if", "else", "with", "range"].contains(&keyword) {
            waiting.push(line);
        } else if keyword == "end" {
            waiting.clear();
        } else if !is_control(body) {
            effects.push((line, last_content));
            // An action on its own line, or one that indents its output, stands for whole lines.
            if last_content == line && !body.contains("indent") {
                text.push_str(UNKNOWN);
            }
        }
        for _ in action.matches('\n') {
            text.push('\n');
            line += 1;
        }
        rest = after;
    }
}

impl Stripped {
    /// The first action that decides part of what the definition's pages would say.
    pub fn shaping_action(&self, object: &Node<'_>, last_line: u32) -> Option<Position> {
        let spec = object.get("spec")?.as_map()?;
        let key_lines = || {
            spec.iter()
                .chain(object.as_map().unwrap_or_default())
                .map(|entry| entry.position.line)
        };
        let shaped = |affected: u32| {
            let owner = key_lines().filter(|line| *line <= affected).max();
            affected <= last_line
                && spec.iter().any(|entry| {
                    Some(entry.position.line) == owner && SHAPING_KEYS.contains(&&*entry.key)
                })
        };
        self.effects
            .iter()
            .find(|(_, affected)| shaped(*affected))
            .map(|&(line, _)| Position { line, column: 1 })
    }
}

pub fn needs_helm(position: Position) -> Diagnostic {
    Diagnostic::error("this is a Helm template, and templating shapes the definition itself")
        .at(position)
        .hint("point crdbook at the chart, the folder with Chart.yaml, so that Helm renders it")
}

/// Splits at the `}}` that closes an action. One inside a string or a comment does not.
fn split_action(text: &str) -> Option<(&str, &str)> {
    let is_comment = text.trim_start_matches(['-', ' ']).starts_with("/*");
    let start = if is_comment { text.find("*/")? } else { 0 };
    let (mut quote, mut escaped) = (None, false);
    for (offset, c) in text[start..].char_indices() {
        match (quote, c) {
            _ if std::mem::take(&mut escaped) => {}
            (Some('"'), '\\') => escaped = true,
            (Some(open), _) if open == c => quote = None,
            (None, '"' | '`') => quote = Some(c),
            (None, '}') if text[start + offset..].starts_with("}}") => {
                return Some((&text[..start + offset], &text[start + offset + 2..]));
            }
            _ => {}
        }
    }
    None
}

/// Whether an action prints nothing.
fn is_control(body: &str) -> bool {
    let mut words = body.split([' ', '\n', '}']).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    ["if", "else", "end", "with", "range", "define"].contains(&first)
        || first.starts_with("/*")
        || first.starts_with('$') && matches!(words.next(), Some(":=" | "="))
}

fn string_literal(body: &str) -> Option<String> {
    let raw = body
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'))
        .filter(|text| !text.contains('`'));
    raw.map(str::to_owned)
        .or_else(|| serde_json::from_str(body).ok())
}
