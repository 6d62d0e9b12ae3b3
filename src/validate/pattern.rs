//! Compiles regular expressions so that they mean what they mean to Go.

use std::sync::{Arc, LazyLock};

use regex::{Regex, RegexBuilder};

use crate::fingerprint::Fingerprint;
use crate::memo::Memo;

/// This is in bytes. Each pattern is cached, and a short one can compile to very much.
const LARGEST_PROGRAM: usize = 2 << 20;

/// Returns `None` for a pattern that is invalid or too large.
pub fn compile(go_pattern: &str) -> Option<Arc<Regex>> {
    static COMPILED: LazyLock<&Memo<Option<Arc<Regex>>>> = LazyLock::new(Memo::global);

    COMPILED.get_or(Fingerprint::of(go_pattern), || {
        let regex = RegexBuilder::new(&to_rust_syntax(go_pattern))
            .size_limit(LARGEST_PROGRAM)
            .build();
        regex.ok().map(Arc::new)
    })
}

/// Rewrites a pattern for the regex crate.
///
/// In Go, `\d`, `\w` and `\s` are ASCII, classes do not nest, and a stray brace is just a letter.
pub fn to_rust_syntax(pattern: &str) -> String {
    let mut translator = Translator {
        rest: pattern,
        out: String::new(),
    };
    while let Some(c) = translator.next() {
        match c {
            '\\' => translator.escape(),
            '[' => translator.class(),
            '{' if !is_repetition(translator.rest) => translator.out.push_str(r"\{"),
            _ => translator.out.push(c),
        }
    }
    translator.out
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
}

impl<'a> Translator<'a> {
    /// Translates what follows a backslash.
    fn escape(&mut self) {
        let Some(c) = self.next() else {
            return self.out.push('\\');
        };
        let translation = match c {
            'd' => "[0-9]".to_owned(),
            'D' => "[^0-9]".to_owned(),
            'w' => "[0-9A-Za-z_]".to_owned(),
            'W' => "[^0-9A-Za-z_]".to_owned(),
            's' => r"[\t\n\f\r ]".to_owned(),
            'S' => r"[^\t\n\f\r ]".to_owned(),
            // Rust would read these as the edges of a word.
            '<' | '>' => c.to_string(),
            'Q' => regex::escape(self.take_through(r"\E").trim_end_matches(r"\E")),
            'p' | 'P' | 'x' if self.rest.starts_with('{') => {
                format!("\\{c}{}", self.take_through("}"))
            }
            _ => format!("\\{c}"),
        };
        self.out.push_str(&translation);
    }

    /// Translates what follows the `[` of a class, through its end.
    fn class(&mut self) {
        self.out.push('[');
        if self.skip('^') {
            self.out.push('^');
        }
        // At the very start, a bracket is a member.
        if self.skip(']') {
            self.out.push_str(r"\]");
        }

        while let Some(c) = self.next() {
            match c {
                ']' => return self.out.push(']'),
                '\\' => self.escape(),
                '[' if self.rest.starts_with(':') && self.rest.contains(":]") => {
                    let name = self.take_through(":]");
                    self.out.extend(["[", name]);
                }
                // Rust has nested classes, and the operators `&&`, `~~` and `--`.
                '[' | '&' | '~' => self.out.extend(['\\', c]),
                '-' if self.rest.starts_with('-') => self.out.push_str(r"\-"),
                _ => self.out.push(c),
            }

            // After a class such as `\w`, Go takes a hyphen as itself.
            let follows_class = self.out.ends_with(']') && !self.out.ends_with(r"\]");
            if follows_class && self.skip('-') {
                self.out.push_str(r"\-");
            }
        }
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// Moves past the next character if it is the wanted one.
    fn skip(&mut self, wanted: char) -> bool {
        self.rest.starts_with(wanted) && self.next().is_some()
    }

    /// Takes the text up to and including `end`, or all that is left.
    fn take_through(&mut self, end: &str) -> &'a str {
        let taken = self.rest.split_inclusive(end).next().unwrap_or_default();
        self.rest = &self.rest[taken.len()..];
        taken
    }
}

/// Whether the text after a `{` makes it a repetition, as `2}` and `2,5}` do.
fn is_repetition(after_brace: &str) -> bool {
    let Some((counts, _)) = after_brace.split_once('}') else {
        return false;
    };
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    !least.is_empty()
        && least
            .bytes()
            .chain(most.bytes())
            .all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_match(pattern: &str, text: &str) -> bool {
        compile(pattern).unwrap().is_match(text)
    }

    #[test]
    fn patterns_mean_what_they_mean_to_go() {
        assert!(!is_match(r"^\w+$", "größe"));
        assert!(is_match(r"^[\w-.]+$", "a-b.c"));
        assert!(is_match(r"^{{.*}}$", "{{ x }}"));
        assert!(is_match(r"^[[\]&&]+\<$", "[&]<"));
        assert!(is_match(r"^\Qa.b\E[[:alpha:]]{2}\p{L}$", "a.bxyé"));
    }
}
