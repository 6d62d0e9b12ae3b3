//! Turns the habits of Go comments into those of Markdown: paragraph breaks and indented code.

use std::borrow::Cow;

use regex::regex;

use super::bare_yaml::{is_outer_entry, leading_yaml};
use super::markers::without_markers;
use super::mask::list_marker;
use crate::markdown::fences::{Fence, are_code, closed_blocks, fence_around};
use crate::util::text::visible;

/// Old versions of controller-gen joined the lines of a paragraph, and put this between two.
const OLD_PARAGRAPH_BREAK: &str = " \n ";

pub fn tidy(description: &str) -> String {
    let mut text = Cow::Borrowed(description);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").into();
    }
    if has_only_old_breaks(&text) {
        text = text.replace(OLD_PARAGRAPH_BREAK, "\n\n").into();
    }

    let text = without_markers(&text);
    let text = with_backtick_fences(visible(&text));
    set_off_code(text.trim_matches('\n').trim_start_matches(' '))
}

fn has_only_old_breaks(text: &str) -> bool {
    text.contains(OLD_PARAGRAPH_BREAK)
        && text.matches('\n').count() == text.matches(OLD_PARAGRAPH_BREAK).count()
}

/// Tildes are masked from the parser, since most are only text.
fn with_backtick_fences(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("~~~") {
        return text;
    }

    let typed = Vec::from_iter(text.lines());
    let mut lines = Vec::from_iter(typed.iter().map(|line| Cow::Borrowed(*line)));
    for block in closed_blocks(&typed) {
        let backticks = fence_around(&typed[block.clone()].join("\n"));
        for index in [block.start, block.end - 1] {
            lines[index] = regex!("```+|~~~+").replace(typed[index], &backticks);
        }
    }
    lines.join("\n").into()
}

/// Makes code blocks of indented code, YAML and drawn tables, which Markdown would otherwise reflow.
fn set_off_code(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();

    let mut out = String::with_capacity(text.len() + "\n".len());
    let mut previous = "";
    let mut rest = &lines[..];
    let are_code = are_code(&lines);
    while let Some(&line) = rest.first() {
        let code = if are_code[lines.len() - rest.len()] {
            &[]
        } else {
            leading_code(rest, previous)
        };
        if let Some(last_line) = code.last() {
            push_code_block(code, &mut out);
            previous = last_line;
            rest = &rest[code.len()..];
        } else {
            out.extend([line, "\n"]);
            previous = line;
            rest = &rest[1..];
        }
    }
    out
}

/// Returns the code with which the lines start, if any. `previous` is the line before them.
fn leading_code<'a>(lines: &'a [&'a str], previous: &str) -> &'a [&'a str] {
    let table_rows = lines.iter().take_while(|line| is_table_row(line)).count();
    if table_rows > 1 {
        return &lines[..table_rows];
    }

    let may_start_yaml =
        previous.trim().is_empty() || (introduces_code(previous) && !is_outer_entry(previous));
    let yaml = if may_start_yaml {
        leading_yaml(lines)
    } else {
        &[]
    };
    if !yaml.is_empty() {
        return yaml;
    }

    if !introduces_code(previous) || is_list_item(lines[0]) {
        return &[];
    }
    let length = lines
        .iter()
        .take_while(|line| is_indented(line) && Fence::opened_by(line).is_none())
        .count();
    &lines[..length]
}

fn push_code_block(lines: &[&str], out: &mut String) {
    out.push('\n');
    for line in lines {
        out.extend(["    ", line, "\n"]);
    }
    out.push('\n');
}

fn introduces_code(line: &str) -> bool {
    line.trim_end().ends_with(':') && !is_indented(line) && !is_list_item(line)
}

fn is_list_item(line: &str) -> bool {
    list_marker(line.trim_start()).is_some()
}

fn is_indented(line: &str) -> bool {
    (line.starts_with('\t') || line.starts_with("  ")) && !line.trim().is_empty()
}

fn is_table_row(line: &str) -> bool {
    line.starts_with("+--") || (line.starts_with('|') && line.trim_end().ends_with('|'))
}
