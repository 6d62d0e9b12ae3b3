//! Tells a description that deprecates its own field from one that only mentions the word.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use super::mask::list_marker;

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
        r"(?:\n\s*|[.!)]\s+|\*)(?:Deprecated|DEPRECATED)",
        r"(?:\s*(?:\z|[^\w\s])| (?:in|since|as of)\b)",
    );

    let pattern = [before_colon, opens_text, opens_sentence].join("|");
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

    let description = &without_list_items(description);
    LABEL.is_match(description)
        || has_remark_about(name, description)
        || STATEMENT
            .captures_iter(description)
            .any(|statement| is_about(&statement, name))
}

/// The items of a list are about values or other fields.
fn without_list_items(description: &str) -> String {
    let mut kept = Vec::new();
    let mut is_in_item = false;
    for (number, line) in description.lines().enumerate() {
        let opens_item = number > 0 && list_marker(line.trim_start()).is_some();
        is_in_item = opens_item || (is_in_item && line.starts_with([' ', '\t']));
        if !is_in_item {
            kept.push(line);
        }
    }
    kept.join("\n")
}

/// A remark is about the field where it opens a sentence, follows the field's name, or ends a
/// sentence that lists nothing. In "either flue or window (deprecated)" it is about a value.
fn has_remark_about(name: &str, description: &str) -> bool {
    // This matches a remark such as "(deprecated)" or "[Deprecated in v2]".
    let remarks = regex!(r"[(\[](?i:deprecated)(?:\s*[^\w\s]| (?:in|since|as of)\b)");

    let mut sentences = description.split(". ").flat_map(|text| text.split(".\n"));
    sentences.any(|sentence| {
        let Some(remark) = remarks.find(sentence) else {
            return false;
        };
        let before = sentence[..remark.start()].trim();
        let after = sentence[remark.end()..].split_once([')', ']']);
        let after = after.map_or(&sentence[remark.end()..], |(_, rest)| rest);

        before.is_empty()
            || before.eq_ignore_ascii_case(name)
            || (!ends_in_listed_value(before) && !goes_on(after))
    })
}

fn ends_in_listed_value(words: &str) -> bool {
    let last_part = words.rsplit_once([',', ':']).map(|(_, last)| last.trim());
    words.contains(" or ") || last_part.is_some_and(|last| !last.contains(' '))
}

/// Advice such as "use sizeGB instead" is no part of the sentence, even without a full stop.
fn goes_on(after_remark: &str) -> bool {
    let next = after_remark.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_advice = next.starts_with("use ") || next.starts_with("please ");
    next.starts_with(char::is_lowercase) && !is_advice
}

fn is_about(statement: &Captures<'_>, name: &str) -> bool {
    let named_subject = statement.get(1).or(statement.get(2));
    named_subject.is_none_or(|subject| subject.as_str().eq_ignore_ascii_case(name))
}
