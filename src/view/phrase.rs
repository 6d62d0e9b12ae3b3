//! Builds short runs of words and code.

use crdbook_core::markdown::prose::Inline;
use crdbook_core::util::text::visible_line;
use crdbook_core::yaml;
use serde_json::Value;

pub type Phrase = Vec<Inline>;

/// Shows a name, pattern or value from a CRD as code on one line.
pub fn code(text: &str) -> Inline {
    Inline::code(visible_line(text))
}

/// Shows a value as it would be written in JSON, so that `"false"` and `false` differ.
pub fn literal(value: &Value) -> Inline {
    Inline::Code(yaml::write::json(value))
}

/// Puts words before a phrase.
pub fn led_by(words: impl Into<String>, mut phrase: Phrase) -> Phrase {
    phrase.insert(0, Inline::text(words));
    phrase
}

/// Puts brackets around a phrase, and `lead` before them.
pub fn in_brackets(lead: &str, phrase: Phrase) -> Phrase {
    let mut enclosed = led_by(format!("{lead}("), phrase);
    enclosed.push(Inline::text(")"));
    enclosed
}

/// Puts `separator` between the phrases.
pub fn joined(phrases: impl IntoIterator<Item = Phrase>, separator: &str) -> Phrase {
    with_separators(phrases, separator, separator)
}

/// Puts commas between the phrases, and `last` before the final one, as in "a, b and c".
pub fn listed(phrases: impl IntoIterator<Item = Phrase>, last: &str) -> Phrase {
    with_separators(phrases, ", ", last)
}

/// Makes a phrase of each name.
pub fn codes(names: &[impl AsRef<str>]) -> impl Iterator<Item = Phrase> {
    names.iter().map(|name| vec![code(name.as_ref())])
}

/// Makes a phrase of each value.
pub fn literals(values: &[Value]) -> impl Iterator<Item = Phrase> {
    values.iter().map(|value| vec![literal(value)])
}

fn with_separators(
    phrases: impl IntoIterator<Item = Phrase>,
    separator: &str,
    last: &str,
) -> Phrase {
    let mut whole = Phrase::new();
    let mut phrases = phrases.into_iter().peekable();
    while let Some(phrase) = phrases.next() {
        if !whole.is_empty() {
            let is_last = phrases.peek().is_none();
            whole.push(Inline::text(if is_last { last } else { separator }));
        }
        whole.extend(phrase);
    }
    whole
}
