//! Small helpers for text that people read.

use std::borrow::Cow;

/// Replaces characters that could steer a terminal or reorder a line. Newlines and tabs stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    let is_plain_ascii = text.bytes().fold(true, |plain, byte| {
        plain & (matches!(byte, b' '..=b'~') | (byte == b'\n'))
    });
    if is_plain_ascii || !text.contains(is_steering) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(
        text.chars()
            .map(|c| if is_steering(c) { picture(c) } else { c })
            .collect(),
    )
}

/// Like [`visible`], for text that must stay on one line.
pub fn visible_line(text: &str) -> Cow<'_, str> {
    let shown = visible(text);
    if shown.contains(['\n', '\t']) {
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

pub fn is_steering(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn picture(control: char) -> char {
    match control {
        '\0'..='\u{1f}' => char::from_u32(0x2400 + control as u32).unwrap_or('\u{fffd}'),
        '\u{2028}' | '\u{2029}' | '\u{85}' => ' ',
        _ => '\u{fffd}',
    }
}

pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// At most `limit` characters, cut at a space where there is one.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        None => text.to_owned(),
        Some((end, _)) => {
            let cut = text[..end]
                .rfind(' ')
                .filter(|space| *space > end / 2)
                .unwrap_or(end);
            format!("{}…", text[..cut].trim_end_matches([',', ';', ':', ' ']))
        }
    }
}

/// `1 kind`, `2,065 kinds`.
pub fn count(number: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        thousands(number),
        if number == 1 { "" } else { "s" }
    )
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

/// The words of an identifier or a sentence, in lower case: `tlsCAFile` gives `tls`, `ca`, `file`.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|run| !run.is_empty())
    {
        let letters: Vec<(usize, char)> = run.char_indices().collect();
        let mut start = 0;
        for (index, pair) in letters.windows(2).enumerate() {
            let ((_, before), (offset, letter)) = (pair[0], pair[1]);
            let lower = |ahead: usize| {
                letters
                    .get(index + ahead)
                    .is_some_and(|(_, c)| c.is_lowercase())
            };
            // The `s` of `IPs` makes a plural, not a new word.
            let plural = letters.get(index + 2).is_some_and(|(_, c)| *c == 's') && !lower(3);
            if letter.is_uppercase() && (!before.is_uppercase() || lower(2) && !plural) {
                words.push(run[start..offset].to_lowercase());
                start = offset;
            }
        }
        words.push(run[start..].to_lowercase());
    }
    words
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
