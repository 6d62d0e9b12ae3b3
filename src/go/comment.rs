//! Separates what a Go comment says to a reader from what it says to tools, as controller-gen does.

#[derive(Clone, Default)]
pub struct Comment {
    pub text: String,
    /// Each marker is without its `+`, as in `kubebuilder:validation:Minimum=1`.
    pub markers: Vec<String>,
}

impl Comment {
    /// Reads a run of comments, each with its `//` or its `/* */`.
    pub fn of<'a>(written: impl IntoIterator<Item = &'a str>) -> Self {
        let mut lines = Vec::new();
        let mut markers = Vec::new();
        for comment in written {
            if let Some(marker) = marker_in(comment) {
                markers.push(marker.to_owned());
            } else if let Some(line) = comment.strip_prefix("//") {
                if !is_directive(line) {
                    lines.push(line.strip_prefix(' ').unwrap_or(line).trim_end());
                }
            } else {
                let inside = comment.trim_start_matches("/*").trim_end_matches("*/");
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
        self.markers
            .iter()
            .find_map(|marker| argument_of(marker, name))
    }

    pub fn has_marker(&self, name: &str) -> bool {
        self.marker(name)
            .is_some_and(|argument| argument != "false")
    }
}

pub fn marker_in(comment: &str) -> Option<&str> {
    comment.strip_prefix("//")?.trim().strip_prefix('+')
}

/// Returns the argument of a marker that has this name. A `:`, a `=` or both stand before it.
pub fn argument_of<'a>(marker: &'a str, name: &str) -> Option<&'a str> {
    let rest = marker.strip_prefix(name)?;
    if rest.is_empty() {
        return Some(rest);
    }
    [":=", ":", "="]
        .iter()
        .find_map(|separator| rest.strip_prefix(separator))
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
    let mut is_in_fence = false;
    for line in lines {
        if line.starts_with("```") || line.starts_with("~~~") {
            is_in_fence = !is_in_fence;
        }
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

    fn text_of(written: &str) -> String {
        Comment::of(written.lines()).text
    }

    #[test]
    fn markers_and_directives_are_not_text() {
        let comment = Comment::of([
            "// Size of it.",
            "//",
            "// +optional",
            "//nolint:lll",
            "//go:fix",
        ]);

        assert_eq!(comment.text, "Size of it.");
        assert_eq!(comment.markers, ["optional"]);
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
