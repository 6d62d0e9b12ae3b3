//! The forms that Kubernetes demands of names, label keys and label values.

use std::borrow::Cow;

const LONGEST_LABEL: usize = 63;
const LONGEST_SUBDOMAIN: usize = 253;

/// Each of these completes the words "must be".
pub const LABEL_IN_WORDS: &str =
    "at most 63 lower-case letters, digits and `-`, with no `-` at either end";
pub const SUBDOMAIN_IN_WORDS: &str =
    "at most 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end";
pub const LABEL_VALUE_IN_WORDS: &str =
    "at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";
pub const QUALIFIED_NAME_IN_WORDS: &str = "a name such as `app` or `example.com/app`: \
    at most 63 letters, digits, `-`, `_` and `.`, perhaps after a domain";

/// Whether the text is a label of RFC 1123, as the name of a namespace must be.
pub fn is_label(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && has_form_of_label(text)
}

/// Whether the text is a label of RFC 1035, as a plural or a version must be.
pub fn is_label_with_letter_first(text: &str) -> bool {
    is_label(text) && text.starts_with(|c: char| c.is_ascii_lowercase())
}

/// Whether the text is a subdomain of RFC 1123, as the name of an object must be.
pub fn is_subdomain(text: &str) -> bool {
    text.len() <= LONGEST_SUBDOMAIN && text.split('.').all(has_form_of_label)
}

pub fn is_kind(text: &str) -> bool {
    is_label_with_letter_first(&text.to_lowercase())
}

pub fn is_label_value(text: &str) -> bool {
    let is_allowed = text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let has_plain_ends = text.trim_matches(['-', '_', '.']) == text;
    text.len() <= LONGEST_LABEL && is_allowed && has_plain_ends
}

/// Whether the text can be the key of a label, such as `app.kubernetes.io/name`.
pub fn is_qualified_name(text: &str) -> bool {
    let name = match text.split_once('/') {
        Some((domain, name)) if is_subdomain(domain) => name,
        _ => text,
    };
    !name.is_empty() && is_label_value(name)
}

/// Makes the prefix of a name, which may end in `-`, fit to be checked as a name.
///
/// Kubernetes drops the character before the `-` too.
pub fn prefix_as_name(prefix: &str) -> Cow<'_, str> {
    let Some(start) = prefix.strip_suffix('-').filter(|start| !start.is_empty()) else {
        return Cow::Borrowed(prefix);
    };
    let without_last_byte = start.get(..start.len() - 1).unwrap_or(start);
    Cow::Owned(format!("{without_last_byte}a"))
}

fn has_form_of_label(text: &str) -> bool {
    let is_allowed = text
        .chars()
        .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    is_allowed && !text.is_empty() && !text.starts_with('-') && !text.ends_with('-')
}
