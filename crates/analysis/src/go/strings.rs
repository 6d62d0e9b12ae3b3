//! Reads string literals, which Go's source and its markers write alike.

use std::str::Chars;

/// Returns the value of `"a\tb"`, or of a string in backticks. Anything else has none.
pub fn unquote(literal: &str) -> Option<String> {
    if let Some(raw) = literal.strip_prefix('`') {
        return Some(raw.strip_suffix('`')?.to_owned());
    }

    // `\x` and an octal escape each stand for one byte, and several may make one character.
    let mut bytes = Vec::new();
    let mut letters = literal.strip_prefix('"')?.strip_suffix('"')?.chars();
    while let Some(letter) = letters.next() {
        let meant = match letter {
            '"' => return None,
            '\\' if letters.as_str().starts_with(|next: char| next.is_digit(8)) => {
                bytes.push(u8::try_from(number(&mut letters, 3, 8)?).ok()?);
                continue;
            }
            '\\' if letters.as_str().starts_with('x') => {
                letters.next();
                bytes.push(u8::try_from(number(&mut letters, 2, 16)?).ok()?);
                continue;
            }
            '\\' => escaped_character(&mut letters)?,
            plain => plain,
        };
        bytes.extend(meant.encode_utf8(&mut [0; 4]).bytes());
    }
    String::from_utf8(bytes).ok()
}

/// Reads what follows a backslash.
fn escaped_character(letters: &mut Chars<'_>) -> Option<char> {
    match letters.next()? {
        'a' => Some('\x07'),
        'b' => Some('\x08'),
        'f' => Some('\x0c'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'v' => Some('\x0b'),
        'u' => char::from_u32(number(letters, 4, 16)?),
        'U' => char::from_u32(number(letters, 8, 16)?),
        itself @ ('\\' | '"') => Some(itself),
        _ => None,
    }
}

fn number(letters: &mut Chars<'_>, digits: usize, radix: u32) -> Option<u32> {
    let mut number = 0;
    for _ in 0..digits {
        number = number * radix + letters.next()?.to_digit(radix)?;
    }
    Some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_escape_of_go_is_read() {
        let literal = r#""\x41\101\u00e9\xc3\xa9\U0001F600\t\\\"""#;

        assert_eq!(unquote(literal).unwrap(), "AAéé😀\t\\\"");
    }

    #[test]
    fn what_go_refuses_has_no_value() {
        for literal in [r#""\d""#, r#""\x4""#, r#""\777""#, r#""a"b""#, "\"", "a"] {
            assert_eq!(unquote(literal), None, "{literal}");
        }
    }
}
