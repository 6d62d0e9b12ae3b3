//! Tells a description that deprecates its own field from one that only mentions the word.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Matches the word where it is used as a label.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    // As in "Bytes. deprecated: use limit".
    let before_colon = r"(?-u:\b)(?i:deprecated):";
    // As in "Deprecated since v2", but not "Deprecated endpoints to report".
    let opens_text = concat!(
        r"\A\W*(?i:deprecated)\s*",
        r"(?:\z|[^\w\s]|(?i:in|since|as|use|and|please|field|for|by)\b|[A-Z])",
    );
    // As in "Bytes. Deprecated in v2".
    let opens_sentence = concat!(
        r"(?:\n\s*|[.!)]\s+|[(\[*])(?:Deprecated|DEPRECATED)",
        r"(?:\s*(?:\z|[^\w\s])| (?:in|since|as of)\b)",
    );
    let in_brackets = r"\(deprecated\)";

    let pattern = [before_colon, opens_text, opens_sentence, in_brackets].join("|");
    Regex::new(&pattern).expect("a valid pattern")
});

/// Matches a sentence such as "This field is deprecated". A subject of one word is captured.
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let this_field =
        r"this\s+(?:field|option|setting|property|parameter|attribute|flag|type|api|resource)";
    let first_word = r"\A[[:punct:]\s]*(\w+)[[:punct:]\s]*?";
    let first_word_of_sentence = r"[.\n]\s*(\w+)";
    let subject = [this_field, "this", first_word, first_word_of_sentence].join("|");

    let pattern = format!(r"(?i-u)(?:{subject})\s+(?:is|has\s+been|was)\s+(?:now\s+)?deprecated");
    Regex::new(&pattern).expect("a valid pattern")
});

/// Whether the description of the field `name` says that this very field is deprecated.
pub fn declares_deprecation(name: &str, description: &str) -> bool {
    // Few descriptions have the word, and the patterns are slow to compile.
    if !description.contains("eprecated") && !description.contains("EPRECATED") {
        return false;
    }

    LABEL.is_match(description)
        || STATEMENT
            .captures_iter(description)
            .any(|statement| is_about(&statement, name))
}

fn is_about(statement: &Captures<'_>, name: &str) -> bool {
    let named_subject = statement.get(1).or(statement.get(2));
    named_subject.is_none_or(|subject| subject.as_str().eq_ignore_ascii_case(name))
}
