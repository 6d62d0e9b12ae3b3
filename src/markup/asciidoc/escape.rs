//! Writes text so that Asciidoctor shows exactly it.
//!
//! A backslash only escapes what would otherwise have matched, and shows in all other places. A
//! numeric entity is safe everywhere.

use crate::markup::push_entity;

/// These open formatting, a macro, an attribute or a table cell wherever they stand.
const ALWAYS: &[u8] = b"*`#^~+{}[]|\\&<>@'\"";
const IN_ADDRESS: &str = " []|\\`\"'{}<>^";

pub fn text(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_text(text, &mut out);
    out
}

pub fn push_text(text: &str, out: &mut String) {
    for (offset, letter) in text.char_indices() {
        if letter.is_ascii_punctuation() && must_escape(out, &text[offset..]) {
            push_entity(letter, out);
        } else {
            out.push(letter);
        }
    }
}

/// `rest` starts with the symbol. What follows the text is unknown, so it assumes the worst.
fn must_escape(written: &str, rest: &str) -> bool {
    let symbol = rest.as_bytes()[0];
    let after = &rest[1..];
    let is_repeated = written.ends_with(char::from(symbol));
    match symbol {
        b'_' => !written.ends_with(is_in_word) || !after.starts_with(is_in_word),
        // These make a dash, an ellipsis, a list of terms and a passthrough.
        b'-' | b'.' | b';' | b'$' => is_repeated,
        // A macro is `name:target`, and `term::` opens a list.
        b':' => is_repeated || !(after.is_empty() || after.starts_with(' ')),
        b'(' => {
            is_repeated
                || ["C)", "R)", "TM)"]
                    .iter()
                    .any(|sign| after.starts_with(sign))
        }
        _ => ALWAYS.contains(&symbol),
    }
}

/// Asciidoctor does not count such a digit as `²`.
fn is_in_word(letter: char) -> bool {
    letter.is_alphabetic() || letter.is_ascii_digit()
}

/// Writes the target of a `link:` macro.
pub fn address(url: &str) -> String {
    let mut encoded = String::with_capacity(url.len());
    for (offset, letter) in url.char_indices() {
        // Such a plus would end the passthrough, and such a pair would open a list.
        let after = &url[offset + letter.len_utf8()..];
        let is_risky = (letter == '+' && after.is_empty())
            || ("+;:".contains(letter) && after.starts_with(letter) && !after.contains(']'));
        if is_risky || IN_ADDRESS.contains(letter) {
            encoded.push_str(&format!("%{:02X}", u32::from(letter)));
        } else {
            encoded.push(letter);
        }
    }

    let is_plain = encoded
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "./:-".contains(c));
    if is_plain && !encoded.contains("--") && !encoded.contains("..") {
        encoded
    } else {
        format!("++{encoded}++")
    }
}
