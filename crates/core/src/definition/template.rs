//! Reads a Helm template without Helm, as long as templating only surrounds the schema.
//!
//! An *action* is what stands between `{{` and `}}`.

use crate::diagnostic::{Diagnostic, Position};
use crate::util::text::outside_quotes;
use crate::yaml::Node;

/// Stands for a value that only Helm can compute.
pub const UNKNOWN: &str = "helm-value";

/// These keys of `spec` decide what the pages say. An action under any other does no harm.
const SHAPING_KEYS: [&str; 7] = [
    "group",
    "names",
    "scope",
    "version",
    "versions",
    "validation",
    "claimNames",
];
/// These actions decide whether the text after them is printed.
const GUARDS: [&str; 4] = ["if", "else", "with", "range"];

/// Whether templating, and not a slip, explains a syntax error in the text.
pub fn is_template(text: &str, error: Option<Position>) -> bool {
    let failed_line =
        error.and_then(|error| text.lines().nth((error.line as usize).checked_sub(1)?));
    failed_line.is_some_and(|line| line.contains("{{"))
        || text.lines().any(starts_with_control_action)
}

fn starts_with_control_action(line: &str) -> bool {
    let action = line.trim().strip_prefix("{{");
    action.is_some_and(|action| action.starts_with('-') || prints_nothing(action))
}

pub fn needs_helm(position: Position) -> Diagnostic {
    Diagnostic::error("this is a Helm template, and templating shapes the definition itself")
        .at(position)
        .hint("point crdbook at the chart, the folder with Chart.yaml, so that Helm renders it")
}

/// A template with its actions taken out. Every line keeps its number.
#[derive(Default)]
pub struct Untemplated {
    pub text: String,
    effects: Vec<Effect>,
}

/// An action that would have changed what Helm prints.
struct Effect {
    action_line: u32,
    /// The line of YAML that the action adds to, or that it may leave out.
    affected_line: u32,
}

impl Untemplated {
    pub fn of(template: &str) -> Self {
        let mut remover = ActionRemover {
            line: 1,
            ..ActionRemover::default()
        };
        let mut rest = template;
        loop {
            let (plain, after_braces) = rest.split_once("{{").unwrap_or((rest, ""));
            remover.copy_text(plain);

            let Some((action, after_action)) = split_action(after_braces) else {
                return remover.result;
            };
            remover.remove_action(action);
            rest = after_action;
        }
    }

    /// Finds the first action that decides part of what a definition's pages would say.
    ///
    /// `last_line` is the end of the definition's document.
    pub fn shaping_action(&self, definition: &Node<'_>, last_line: u32) -> Option<Position> {
        let effect = self
            .effects
            .iter()
            .filter(|effect| effect.affected_line <= last_line)
            .find(|effect| is_under_shaping_key(definition, effect.affected_line))?;
        Some(Position {
            line: effect.action_line,
            column: 1,
        })
    }
}

fn is_under_shaping_key(definition: &Node<'_>, line: u32) -> bool {
    let spec_entries = definition.entries_at(&["spec"]);

    // A line belongs to the nearest key above it, of the definition or of its `spec`.
    let nearest_key_line = spec_entries
        .iter()
        .chain(definition.entries())
        .map(|entry| entry.position.line)
        .filter(|key_line| *key_line <= line)
        .max();
    spec_entries
        .iter()
        .filter(|entry| Some(entry.position.line) == nearest_key_line)
        .any(|entry| SHAPING_KEYS.contains(&&*entry.key))
}

#[derive(Default)]
struct ActionRemover {
    result: Untemplated,
    line: u32,
    /// The last line that had more on it than space or a comment.
    last_content_line: u32,
    /// The lines of the guards whose text has not begun yet.
    open_guards: Vec<u32>,
}

impl ActionRemover {
    fn copy_text(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            let content = piece.trim();
            if !content.is_empty() && !content.starts_with('#') {
                self.last_content_line = self.line;
                for guard_line in std::mem::take(&mut self.open_guards) {
                    self.add_effect(guard_line);
                }
            }
            if piece.ends_with('\n') {
                self.line += 1;
            }
        }
        self.result.text.push_str(text);
    }

    fn remove_action(&mut self, action: &str) {
        let body = action.trim_matches(|c: char| c == '-' || c.is_whitespace());
        let keyword = body.split_whitespace().next().unwrap_or_default();

        if let Some(literal) = string_literal(body) {
            self.result.text.push_str(&literal.replace('\n', " "));
        } else if GUARDS.contains(&keyword) {
            self.open_guards.push(self.line);
        } else if keyword == "end" {
            self.open_guards.clear();
        } else if !prints_nothing(body) {
            self.add_effect(self.line);
            // An action on its own line, or one that indents its output, stands for whole lines.
            let stands_for_value = self.last_content_line == self.line && !body.contains("indent");
            if stands_for_value {
                self.result.text.push_str(UNKNOWN);
            }
        }

        for line_break in action.matches('\n') {
            self.result.text.push_str(line_break);
            self.line += 1;
        }
    }

    fn add_effect(&mut self, action_line: u32) {
        self.result.effects.push(Effect {
            action_line,
            affected_line: self.last_content_line,
        });
    }
}

/// Splits text at the `}}` that closes an action. One inside a string or a comment does not.
fn split_action(text: &str) -> Option<(&str, &str)> {
    let is_comment = text.trim_start_matches(['-', ' ']).starts_with("/*");
    let search_from = if is_comment { text.find("*/")? } else { 0 };

    let searched = &text[search_from..];
    let (offset, _) =
        outside_quotes(searched).find(|(offset, _)| searched[*offset..].starts_with("}}"))?;
    let (action, from_braces) = text.split_at(search_from + offset);
    Some((action, &from_braces["}}".len()..]))
}

/// Whether an action is a control structure, a comment or an assignment.
fn prints_nothing(body: &str) -> bool {
    let mut words = body.split([' ', '\n', '}']).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    let is_assignment = first.starts_with('$') && matches!(words.next(), Some(":=" | "="));
    GUARDS.contains(&first)
        || first == "end"
        || first == "define"
        || first.starts_with("/*")
        || is_assignment
}

/// Reads an action that is just a string, which is how a template prints `{{` itself.
fn string_literal(body: &str) -> Option<String> {
    let raw = body
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'));
    match raw {
        Some(text) if !text.contains('`') => Some(text.to_owned()),
        _ => serde_json::from_str(body).ok(),
    }
}
