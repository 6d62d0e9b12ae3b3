//! Separates what a Go comment says to a reader from what it says to tools, as controller-gen does.

use crdbook_core::diagnostic::Position;
use crdbook_core::markdown::fences::are_code;

use super::marker::Marker;

/// One comment as it stands in a file, with its `//` or its `/* */`.
pub struct WrittenComment {
    pub text: String,
    pub position: Position,
}

impl WrittenComment {
    pub fn marker(&self) -> Option<Marker> {
        Marker::in_comment(&self.text, self.position)
    }
}

#[derive(Clone, Default)]
pub struct Comment {
    pub text: String,
    pub markers: Vec<Marker>,
}

impl Comment {
    /// Reads a run of comments.
    pub fn of<'a>(written: impl IntoIterator<Item = &'a WrittenComment>) -> Self {
        let mut lines = Vec::new();
        let mut markers = Vec::new();
        for comment in written {
            if let Some(marker) = comment.marker() {
                markers.push(marker);
            } else if let Some(line) = comment.text.strip_prefix("//") {
                if !is_directive(line) {
                    lines.push(line.strip_prefix(' ').unwrap_or(line).trim_end());
                }
            } else {
                let inside = comment.text.trim_start_matches("/*").trim_end_matches("*/");
                lines.extend(inside.lines().map(str::trim));
            }
        }
        Self {
            text: for_readers(&lines),
            markers,
        }
    }

    /// Returns what follows a marker's name: `1` for `Minimum=1`, and nothing for a bare marker.
    pub fn marker(&self, name: &str) -> Option<&str> {
        self.markers.iter().find_map(|marker| marker.argument(name))
    }

    pub fn has_marker(&self, name: &str) -> bool {
        self.marker(name)
            .is_some_and(|argument| argument != "false")
    }
}

/// Whether a line is for a compiler or a linter, as `//go:generate` and `//nolint` are.
fn is_directive(after_slashes: &str) -> bool {
    let Some((tool, command)) = after_slashes.split_once(':') else {
        return after_slashes.trim() == "nolint";
    };
    let is_tool = !tool.is_empty() && tool.chars().all(is_lower_case_or_digit);
    tool.trim() == "nolint" || (is_tool && command.starts_with(is_lower_case_or_digit))
}

fn is_lower_case_or_digit(letter: char) -> bool {
    letter.is_ascii_lowercase() || letter.is_ascii_digit()
}

/// Leaves out lines that start with `TODO`, and all from a line of `---` on. Fenced code stays.
fn for_readers(lines: &[&str]) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for (line, is_in_fence) in lines.iter().zip(are_code(lines)) {
        if !is_in_fence && line.starts_with("---") {
            break;
        }

        let is_note_to_self = !is_in_fence && line.starts_with("TODO");
        let is_second_blank = line.is_empty() && kept.last() == Some(&"");
        if !is_note_to_self && !is_second_blank {
            kept.push(line);
        }
    }
    kept.join("\n").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comment_of(written: &str) -> Comment {
        let lines = written.lines().map(|line| WrittenComment {
            text: line.to_owned(),
            position: Position::default(),
        });
        Comment::of(&Vec::from_iter(lines))
    }

    fn text_of(written: &str) -> String {
        comment_of(written).text
    }

    #[test]
    fn markers_and_directives_are_not_text() {
        let comment = comment_of("// Size of it.\n//\n// +optional\n//nolint:lll\n//go:fix");

        assert_eq!(comment.text, "Size of it.");
        assert_eq!(comment.markers.len(), 1);
        assert!(comment.has_marker("optional"));
    }

    #[test]
    fn notes_for_the_authors_are_left_out() {
        assert_eq!(
            text_of("// One.\n// TODO: more\n// Two.\n// ---\n// Private."),
            "One.\nTwo."
        );
    }

    #[test]
    fn fenced_code_keeps_its_dashes_and_indentation() {
        assert_eq!(
            text_of("// ```\n// a:\n//   b: 1\n// ---\n// ```"),
            "```\na:\n  b: 1\n---\n```"
        );
    }

    #[test]
    fn an_address_is_no_directive() {
        assert_eq!(text_of("//https://example.com"), "https://example.com");
    }
}
