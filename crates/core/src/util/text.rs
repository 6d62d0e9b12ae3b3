//! Small helpers for text that people read.

use std::borrow::Cow;

/// Replaces characters that could steer a terminal or reorder a line. Newlines and tabs stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    if is_plain_ascii(text) || !text.contains(is_steering) {
        return Cow::Borrowed(text);
    }

    let shown = text
        .chars()
        .map(|c| if is_steering(c) { picture_of(c) } else { c });
    Cow::Owned(shown.collect())
}

/// Nearly all text passes this test.
fn is_plain_ascii(text: &str) -> bool {
    !has_byte(text, |byte| !matches!(byte, b' '..=b'~') & (byte != b'\n'))
}

/// Looks for a byte that few texts have.
///
/// It never stops early, so it compiles to vector instructions if `is_sought` has no branch.
#[inline]
pub fn has_byte(text: &str, is_sought: impl Fn(u8) -> bool) -> bool {
    let verdicts = text.bytes().map(|byte| u8::from(is_sought(byte)));
    verdicts.fold(0, |any, verdict| any | verdict) != 0
}

/// Does what [`visible`] does, for text that must stay on one line.
pub fn visible_line(text: &str) -> Cow<'_, str> {
    let shown = visible(text);
    if has_byte(&shown, |byte| matches!(byte, b'\n' | b'\t')) {
        Cow::Owned(shown.replace('\n', "␊").replace('\t', "␉"))
    } else {
        shown
    }
}

/// Puts a backslash into whatever GitHub Actions would take for a command in a log.
///
/// That is a line such as `::error::text`, however far it is indented, and `##[` anywhere.
pub fn without_log_commands(text: &str) -> String {
    let mut harmless = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content = line.trim_start();
        let indent = &line[..line.len() - content.len()];
        harmless.push_str(indent);
        if content.strip_prefix("::").is_some_and(is_log_command) {
            harmless.push('\\');
        }
        harmless.push_str(content);
    }
    harmless.replace("##[", "##\\[")
}

fn is_log_command(after_colons: &str) -> bool {
    after_colons.trim_start().starts_with(char::is_alphabetic) && after_colons.contains("::")
}

/// Whether a character controls a terminal, breaks a line or changes the direction of writing.
pub fn is_steering(c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    }
}

/// Returns a harmless stand-in for a steering character, such as `␛` for an escape.
fn picture_of(steering: char) -> char {
    const FIRST_CONTROL_PICTURE: u32 = 0x2400;

    let picture = match steering {
        '\0'..='\u{1f}' => char::from_u32(FIRST_CONTROL_PICTURE + steering as u32),
        '\u{2028}' | '\u{2029}' | '\u{85}' => Some(' '),
        _ => None,
    };
    picture.unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Puts any text on one line, with single spaces and no steering characters.
pub fn one_line(text: &str) -> String {
    visible_line(&single_spaced(text)).into_owned()
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Lists the characters that stand outside all strings, with their offsets. Quotes are left out.
///
/// Strings are written as in Go: in double quotes with escapes, or in backticks without.
pub fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut open_quote = None;
    let mut is_escaped = false;
    text.char_indices().filter(move |&(_, letter)| {
        match (open_quote, letter) {
            _ if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (Some(quote), _) if letter == quote => open_quote = None,
            (Some(_), _) => {}
            (None, '"' | '`') => open_quote = Some(letter),
            (None, _) => return true,
        }
        false
    })
}

/// Does what `str::contains` does, but faster on the text of a whole file.
pub fn has_words(text: &str, words: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), words.as_bytes()).is_some()
}

/// Counts the spaces with which a line starts.
pub fn indent_of(line: &str) -> usize {
    // Schemas are indented deeply, so this takes eight bytes at a time.
    let (groups, _) = line.as_bytes().as_chunks::<8>();
    let blank_groups = groups.iter().take_while(|group| **group == [b' '; 8]);
    let in_groups = 8 * blank_groups.count();

    let further = line[in_groups..].bytes().take_while(|byte| *byte == b' ');
    in_groups + further.count()
}

/// Cuts text to at most `limit` characters and an ellipsis, at a space if there is one nearby.
pub fn shorten(text: &str, limit: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(limit) else {
        return text.to_owned();
    };

    let last_space = text[..end].rfind(' ').filter(|space| *space > end / 2);
    let kept = &text[..last_space.unwrap_or(end)];
    format!("{}…", kept.trim_end_matches([',', ';', ':', ' ']))
}

/// Writes a number with its noun, as in `1 kind` and `2,065 kinds`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", thousands(number))
}

/// Lists at most `most` names and counts the rest, as in `a, b and 3 more`.
pub fn first_few(names: &[impl AsRef<str>], most: usize) -> String {
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    if names.len() <= most {
        return names.join(", ");
    }
    let rest = thousands(names.len() - most);
    format!("{} and {rest} more", names[..most].join(", "))
}

pub fn thousands(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}

pub fn byte_size(bytes: usize) -> String {
    match bytes {
        0..1024 => count(bytes, "byte"),
        1024..1_048_576 => format!("{:.0} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MiB", bytes as f64 / 1_048_576.0),
    }
}

/// Splits an identifier or a sentence into lower-case words: `tlsCAFile` gives `tls`, `ca`, `file`.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|run| !run.is_empty())
    {
        let mut start = 0;
        for (offset, _) in run.match_indices(char::is_uppercase) {
            let (before, rest) = run.split_at(offset);
            if capital_starts_word(before, rest) {
                words.push(run[start..offset].to_lowercase());
                start = offset;
            }
        }
        words.push(run[start..].to_lowercase());
    }
    words
}

/// Whether the capital letter that opens `rest` starts a new word after `before`.
fn capital_starts_word(before: &str, rest: &str) -> bool {
    if before.is_empty() {
        return false;
    }
    if !before.ends_with(char::is_uppercase) {
        return true;
    }

    // The `F` of `CAFile` starts a word, but the `P` of `IPs` does not.
    let mut following = rest.chars().skip(1);
    match following.next() {
        Some('s') => following.next().is_some_and(char::is_lowercase),
        next => next.is_some_and(char::is_lowercase),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_at_case_changes() {
        assert_eq!(words("tlsCAFile"), ["tls", "ca", "file"]);
        assert_eq!(words("podIPs"), ["pod", "ips"]);
        assert_eq!(words("s3Bucket.max_age"), ["s3", "bucket", "max", "age"]);
    }

    #[test]
    fn shortening_never_splits_a_character() {
        assert_eq!(shorten("この項目は挨拶", 3), "この項…");
        assert_eq!(shorten("one two three", 9), "one two…");
    }

    #[test]
    fn escapes_become_pictures() {
        assert_eq!(visible("\u{1b}[31m\u{9b}\n"), "␛[31m\u{fffd}\n");
    }
}
