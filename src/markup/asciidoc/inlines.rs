//! Writes runs of words, code and links as AsciiDoc.

use crdbook_core::markdown::prose::Inline;

use super::escape;

pub fn write(inlines: &[Inline]) -> String {
    let mut out = String::new();
    push_all(inlines, &mut out);
    out
}

/// Writes words that will stand at the start of a line, where they must not open a block.
pub fn line(inlines: &[Inline]) -> String {
    let written = write(inlines);
    let first_word = written.split(' ').next().unwrap_or_default();

    // These are the markers `1.`, `a.` and `iv)`, and labels such as `NOTE:`.
    let is_marker = first_word.ends_with(['.', ')'])
        && (first_word.len() <= 2 || !first_word.contains(|c: char| "aeou".contains(c)));
    let is_label = first_word.ends_with(':') && !first_word.contains(char::is_lowercase);
    let starts_safely = written.starts_with(|c: char| c.is_alphanumeric() || c == '&');

    let is_markup = written.starts_with(['`', '*']);
    if written.is_empty() || is_markup || (starts_safely && !is_marker && !is_label) {
        written
    } else {
        format!("{{empty}}{written}")
    }
}

/// Writes the label of a link, in which an equals sign would start an attribute.
pub fn label(inlines: &[Inline]) -> String {
    let mut out = String::new();
    for inline in inlines {
        match inline {
            Inline::Code(code) if is_plain(code) && inlines.len() == 1 => {
                out.extend(["`", code, "`"])
            }
            Inline::Code(code) => push_escaped_code(code, &mut out),
            other => escape::push_text(&other.to_plain(), &mut out),
        }
    }
    out.replace('=', "&#61;")
}

fn push_all(mut inlines: &[Inline], out: &mut String) {
    while let Some((inline, following)) = inlines.split_first() {
        match inline {
            Inline::Text(text) => escape::push_text(text, out),
            Inline::Code(code) => push_code(code, following, out),
            Inline::Strong(inner) => out.extend(["**", &write(inner), "**"]),
            Inline::Url(url) => push_link(&[Inline::text(url)], url, out),
            Inline::Link { label, target } => push_link(label, target, out),
        }
        inlines = following;
    }
}

/// Single backticks read best, but count only around a whole word.
fn push_code(code: &str, following: &[Inline], out: &mut String) {
    let starts_word = out.is_empty() || out.ends_with([' ', '(']);
    let ends_word = match following.first() {
        None => true,
        Some(Inline::Text(text)) => text.starts_with([' ', '.', ',', ')']),
        Some(_) => false,
    };

    if !starts_word || !ends_word {
        push_escaped_code(code, out);
    } else if is_plain(code) {
        out.extend(["`", code, "`"]);
    } else if can_pass_through(code) {
        out.extend(["`+", code, "+`"]);
    } else {
        push_escaped_code(code, out);
    }
}

fn is_plain(code: &str) -> bool {
    !code.is_empty() && code.trim() == code && escape::text(code) == code
}

/// The parser finds tables, lists and passthroughs before it knows that they are inside this one.
fn can_pass_through(code: &str) -> bool {
    let opens_something = ["::", ";;", "$$", "pass:", "stem:", "math:"]
        .iter()
        .any(|opener| code.contains(opener));
    !code.is_empty()
        && code.trim() == code
        && !code.contains(['+', '|', '`', '\\'])
        && !opens_something
}

fn push_escaped_code(code: &str, out: &mut String) {
    if !code.is_empty() {
        out.extend(["``", &escape::text(code), "``"]);
    }
}

fn push_link(words: &[Inline], target: &str, out: &mut String) {
    out.extend(["link:", &escape::address(target), "[", &label(words), "]"]);
}
