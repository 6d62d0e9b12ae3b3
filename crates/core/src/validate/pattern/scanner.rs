//! Reads the characters and the escapes of a pattern.

/// Why a pattern cannot be matched against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unusable {
    /// Go refuses it. The reason continues a sentence about the pattern.
    Invalid(&'static str),
    /// Go may take it, but it is past crdbook's own limits.
    Unsupported,
}

pub type Parsing<T> = Result<T, Unusable>;

/// With the flag `u`, these are all that JavaScript allows after a backslash as themselves.
pub const SYNTAX_CHARACTERS: &str = r"^$\.*+?()[]{}|/";

pub struct Scanner<'a> {
    pub rest: &'a str,
    /// Whether JavaScript reads all that was passed so far as Go does.
    pub is_portable: bool,
}

impl<'a> Scanner<'a> {
    pub fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// Moves past `wanted` if that comes next.
    pub fn skip(&mut self, wanted: &str) -> bool {
        let Some(after) = self.rest.strip_prefix(wanted) else {
            return false;
        };
        self.rest = after;
        true
    }

    /// Returns the text up to `end`, and moves past both.
    pub fn take_until(&mut self, end: &str) -> Option<&'a str> {
        let (taken, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(taken)
    }

    /// Reads what follows a backslash that stands for one character.
    pub fn escaped_character(&mut self) -> Parsing<char> {
        let letter = self
            .next()
            .ok_or(Unusable::Invalid("ends in a backslash"))?;
        self.is_portable &= SYNTAX_CHARACTERS.contains(letter) || "fnrtvx".contains(letter);

        match letter {
            'a' => Ok('\x07'),
            'f' => Ok('\x0c'),
            'n' => Ok('\n'),
            'r' => Ok('\r'),
            't' => Ok('\t'),
            'v' => Ok('\x0b'),
            'x' => self.hexadecimal(),
            '0' => Ok(self.octal(letter)),
            '1'..='7' if self.rest.starts_with(|c: char| c.is_digit(8)) => Ok(self.octal(letter)),
            '1'..='9' | 'k' => Err(Unusable::Invalid("refers back to a group")),
            'u' => Err(Unusable::Invalid(r"has `\u`, which Go spells `\x{…}`")),
            'Z' => Err(Unusable::Invalid(r"has `\Z`, which Go spells `\z`")),
            _ if letter.is_ascii() && !letter.is_ascii_alphanumeric() => Ok(letter),
            _ => Err(Unusable::Invalid("has an escape that Go does not know")),
        }
    }

    /// Reads up to two more digits.
    fn octal(&mut self, first_digit: char) -> char {
        let mut digits = first_digit.to_string();
        while digits.len() < 3 && self.rest.starts_with(|c: char| c.is_digit(8)) {
            digits.extend(self.next());
        }
        let code = u32::from_str_radix(&digits, 8).unwrap_or_default();
        char::from_u32(code).unwrap_or_default()
    }

    /// Reads `7f` or `{10ffff}`.
    fn hexadecimal(&mut self) -> Parsing<char> {
        let digits: Option<String> = if self.skip("{") {
            self.is_portable = false;
            self.take_until("}").map(str::to_owned)
        } else {
            [self.next(), self.next()].into_iter().collect()
        };
        let code = digits
            .filter(|digits| !digits.starts_with('+'))
            .and_then(|digits| u32::from_str_radix(&digits, 16).ok())
            .filter(|code| *code <= u32::from(char::MAX))
            .ok_or(Unusable::Invalid(r"has a `\x` without a valid number"))?;

        // Go takes the number of a surrogate, but Rust has no such character.
        char::from_u32(code).ok_or(Unusable::Unsupported)
    }
}
