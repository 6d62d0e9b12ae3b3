//! Takes out of an excerpt what marks a gap, and would keep it from being read as YAML.

use std::sync::LazyLock;

use crdbook_core::model::STANDARD_FIELDS;
use crdbook_core::util::text::indent_of;
use regex::{Captures, Regex, regex};

use crate::guides::commonmark::is_raw_tag;

/// Every line keeps its number, and every key its column.
pub fn without_elisions(text: &str) -> String {
    let text = with_plain_placeholders(text);
    let lines: Vec<&str> = text.lines().collect();

    let mut parsable = String::new();
    let mut is_in_header = false;
    for (index, line) in lines.iter().enumerate() {
        if is_raw_tag(line) {
            parsable.push('\n');
            continue;
        }

        if !is_gap(line) {
            parsable += line;
            if line.starts_with(char::is_alphabetic) {
                is_in_header = STANDARD_FIELDS.iter().any(|name| line.starts_with(name));
            }
        } else if hides_a_key(line, lines.get(index + 1), is_in_header) {
            parsable += &format!("{}<gap>:", &line[..indent_of(line)]);
        }
        parsable.push('\n');
    }
    parsable
}

/// Turns `{{ .Values.name }}` and `@NAME@` into `<…>`, which YAML takes for a string.
fn with_plain_placeholders(text: &str) -> String {
    let unquotable_pattern = regex!(r"\{\{.*?\}\}|@[A-Z_]+@");

    let replaced = unquotable_pattern.replace_all(text, |found: &Captures<'_>| {
        format!("<{}>", "x".repeat(found[0].chars().count() - 2))
    });
    replaced.into_owned()
}

/// Whether it is a line such as `...`, `- ...`, `[...]` or `<more fields>`.
fn is_gap(line: &str) -> bool {
    static GAP: LazyLock<Regex> = LazyLock::new(|| {
        let gap = r"[\[({]?\s*(\.\.|…).*|\.|<[^<>]*>";
        Regex::new(&format!(r"^\s*(- +)?({gap})\s*(#.*)?$")).expect("a valid pattern")
    });
    GAP.is_match(line)
}

/// Whether the next line may belong under a key that the gap stands for.
///
/// People also put a gap at the left margin, between the fields of `spec`.
fn hides_a_key(gap: &str, next: Option<&&str>, is_in_header: bool) -> bool {
    let is_followed_by_deeper = next.is_some_and(|next| indent_of(next) > indent_of(gap));
    let is_item = gap.trim_start().starts_with('-');
    is_followed_by_deeper && !is_item && (indent_of(gap) > 0 || is_in_header)
}
