//! Removes what a Go comment says to a generator, such as `+optional`, and not to a reader.

use std::borrow::Cow;

use crate::markdown::fences::are_code;

/// These markers take no value. Others need a `:` or `=`, so that a word such as `+build` stays.
const BARE_MARKERS: [&str; 9] = [
    "optional",
    "required",
    "nullable",
    "union",
    "unionDiscriminator",
    "enum",
    "immutable",
    "genclient",
    "structType",
];

/// A line that starts with one of these names is a marker, even if it has spaces in it.
const GENERATORS: [&str; 4] = ["kubebuilder", "k8s", "operator-sdk", "default"];

/// Gateway API's generator leaves tags that start like this, as in `<gateway:experimental>`.
const GATEWAY_TAGS: [&str; 3] = ["gateway:experimental", "gateway:standard", "gateway:util"];

/// Fenced code is left as it is.
pub fn without_markers(description: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'+', b'<', description.as_bytes()).is_none() {
        return Cow::Borrowed(description);
    }

    let lines = Vec::from_iter(description.lines());
    let mut kept = Vec::new();
    for (&line, is_code) in lines.iter().zip(are_code(&lines)) {
        if is_code {
            kept.push(Cow::Borrowed(line));
        } else if !is_marker(line.trim()) {
            let untagged = without_gateway_tags(line);
            let had_only_tags = untagged.len() < line.len() && untagged.trim().is_empty();
            if !had_only_tags {
                kept.push(untagged);
            }
        }
    }
    Cow::Owned(kept.join("\n"))
}

/// Whether a comment tells Gateway API's generator to keep some of its words from some CRDs.
pub fn has_gateway_tags(comment: &str) -> bool {
    comment.contains("<gateway:")
}

fn is_marker(line: &str) -> bool {
    let Some(marker) = line.strip_prefix('+') else {
        return false;
    };
    if !marker.starts_with(|c: char| c.is_ascii_lowercase()) {
        return false;
    }

    let rest = marker.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_./".contains(c));
    let name = &marker[..marker.len() - rest.len()];
    if rest.is_empty() {
        return BARE_MARKERS.contains(&name);
    }

    let has_value = rest
        .strip_prefix([':', '='])
        .is_some_and(|value| !value.starts_with(' '));
    has_value && !could_be_sentence(name, rest)
}

/// "+key=value adds one" is a sentence, but "+kubebuilder:default=a b" and "+a:b=c d" are not.
fn could_be_sentence(name: &str, rest: &str) -> bool {
    let Some((first_word, _)) = rest.split_once(' ') else {
        return false;
    };
    let sets_an_option = first_word.starts_with(':') && first_word.contains('=');
    !GENERATORS.contains(&name) && !sets_an_option
}

fn without_gateway_tags(line: &str) -> Cow<'_, str> {
    if !line.contains("gateway:") {
        return Cow::Borrowed(line);
    }

    let mut kept = String::new();
    let mut rest = line;
    while let Some((before, after_bracket)) = rest.split_once('<') {
        kept.push_str(before);
        if let Some(after_tag) = skip_gateway_tag(after_bracket) {
            rest = after_tag;
        } else {
            kept.push('<');
            rest = after_bracket;
        }
    }
    Cow::Owned(kept + rest)
}

/// Returns what follows the tag, if `text` is what follows the `<` of one.
fn skip_gateway_tag(text: &str) -> Option<&str> {
    let name = text.trim_start_matches('/');
    if !GATEWAY_TAGS.iter().any(|tag| name.starts_with(tag)) {
        return None;
    }

    // A quoted rule inside the tag may hold a `>` of its own.
    let mut open_quote = None;
    for (offset, c) in text.char_indices() {
        match (open_quote, c) {
            (None, '>') => return Some(&text[offset + 1..]),
            (None, '"' | '`') => open_quote = Some(c),
            (Some(quote), _) if c == quote => open_quote = None,
            _ => {}
        }
    }
    None
}
