//! Text and code, written so that a Markdown engine shows exactly them.

use std::fmt::Write;

use crate::config::Flavor;

#[derive(Clone, Copy)]
pub struct Escaper {
    pub flavor: Flavor,
    pub in_cell: bool,
    pub in_link: bool,
}

impl Escaper {
    pub fn text(self, text: &str, out: &mut String) {
        let bytes = text.as_bytes();
        let mut done = 0;
        for (at, &byte) in bytes
            .iter()
            .enumerate()
            .filter(|(_, byte)| byte.is_ascii_punctuation())
        {
            let (before, after) = (at.checked_sub(1).map(|at| bytes[at]), &bytes[at + 1..]);
            let is_special = !self.in_link && starts_autolink(bytes, at)
                || match self.flavor {
                    Flavor::Github => self.means_something_on_github(before, byte, after),
                    Flavor::Portable => {
                        means_something_anywhere(before, byte, after.first().copied())
                    }
                };
            if is_special {
                out.push_str(&text[done..at]);
                done = at + 1;
                match self.flavor {
                    Flavor::Github => out.extend(['\\', char::from(byte)]),
                    Flavor::Portable => entity(char::from(byte), out),
                }
            }
        }
        out.push_str(&text[done..]);
    }

    /// What lies beyond either end of the text is unknown, so assume the worst there.
    fn means_something_on_github(self, before: Option<u8>, byte: u8, after: &[u8]) -> bool {
        let next = after.first().copied();
        let between =
            |is: fn(&u8) -> bool| before.as_ref().is_some_and(is) && next.as_ref().is_some_and(is);
        match byte {
            b'`' | b'~' => true,
            b'|' => self.in_cell,
            b'\\' => next.is_none_or(|next| next.is_ascii_punctuation() || next == b' '),
            b'*' => !between(|byte| *byte == b' '),
            b'_' => !between(u8::is_ascii_alphanumeric),
            b'$' => next != Some(b' '),
            b'<' => next.is_none_or(|next| !b" =".contains(&next)),
            b'&' => {
                let name = after
                    .iter()
                    .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#')
                    .count();
                after.get(name).is_none_or(|end| *end == b';')
            }
            b'[' => self.in_link || next == Some(b'^') || before.is_none(),
            b']' => self.in_link || matches!(next, None | Some(b'(' | b':')),
            b'!' => next.is_none(),
            _ => false,
        }
    }

    pub fn code(self, code: &str, out: &mut String) {
        // Two fences in a row would join.
        let needs_other_form = out.ends_with('`')
            || match self.flavor {
                // No escape in a code span shows a backslash before a bar in every engine.
                Flavor::Github => self.in_cell && code.contains("\\|"),
                Flavor::Portable => {
                    code.contains(['|', '`', '{'])
                        || code.ends_with('\\')
                        || code.trim() != code
                        || self.in_link && code.contains(['[', ']'])
                }
            };
        match self.flavor {
            _ if code.is_empty() => {}
            Flavor::Portable if needs_other_form => self.text(code, out),
            Flavor::Github if needs_other_form => {
                out.push_str("<code>");
                Self::inside_html(code, out);
                out.push_str("</code>");
            }
            _ => {
                let fence = "`".repeat(longest_backtick_run(code) + 1);
                let is_padded = code.starts_with('`')
                    || code.ends_with('`')
                    || code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
                let (padding, code) = (
                    if is_padded { " " } else { "" },
                    if self.in_cell {
                        &code.replace('|', "\\|")
                    } else {
                        code
                    },
                );
                out.extend([&fence, padding, code, padding, &fence]);
            }
        }
    }

    /// Between inline tags, Markdown still applies. Entities mean nothing to it.
    pub fn inside_html(text: &str, out: &mut String) {
        for (at, c) in text.char_indices() {
            match c {
                _ if starts_autolink(text.as_bytes(), at) => entity(c, out),
                '\n' => out.push_str("<br>"),
                '&' | '<' | '>' | '|' | '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | '\t' => {
                    entity(c, out)
                }
                _ => out.push(c),
            }
        }
    }

    /// An address as the target of a link.
    pub fn target(self, url: &str, out: &mut String) {
        for (at, c) in url.char_indices() {
            match c {
                ' ' | '(' | ')' | '<' | '>' | '|' | '\\' | '`' | '"' | '\'' | '{' | '}' => {
                    write!(out, "%{:02X}", c as u32).expect("a string takes any text")
                }
                '&' if url[at..].contains(';') => out.push_str("&amp;"),
                _ => out.push(c),
            }
        }
    }

    /// Defuses the start of a line of text, where a symbol, a number or `import` could open a block.
    pub fn line_start(self, line: &str) -> String {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let is_statement = self.flavor == Flavor::Portable
            && (line.starts_with("import") || line.starts_with("export"));
        let at = match line.as_bytes().get(digits) {
            Some(b'.' | b')')
                if digits > 0 && !line[digits + 1..].starts_with(|c: char| c != ' ') =>
            {
                digits
            }
            Some(
                b'#' | b'>' | b'-' | b'+' | b'=' | b':' | b'|' | b'^' | b'!' | b'%' | b' ' | b'\t',
            ) if digits == 0 => 0,
            _ if is_statement => 0,
            _ => return line.to_owned(),
        };
        let mut defused = line[..at].to_owned();
        entity(char::from(line.as_bytes()[at]), &mut defused);
        defused + &line[at + 1..]
    }
}

/// An address that an engine links on sight takes all up to the next space along, our escapes included.
fn starts_autolink(text: &[u8], at: usize) -> bool {
    text[at..].starts_with(b"://")
        || text[at] == b'.' && at >= 3 && text[at - 3..at].eq_ignore_ascii_case(b"www")
}

/// Besides markup, engines change quotes and runs of hyphens or dots, and expand `:emoji:` and templates.
fn means_something_anywhere(before: Option<u8>, byte: u8, next: Option<u8>) -> bool {
    match byte {
        b'-' | b'.' => before == Some(byte) || next == Some(byte),
        b'!' => next.is_none(),
        // Some engines link these on sight, and would take the entities along.
        b':' => next == Some(b'/'),
        b'@' => true,
        _ => b"&<>{}|\\`*_[]~$\"'".contains(&byte),
    }
}

fn entity(c: char, out: &mut String) {
    write!(out, "&#{};", c as u32).expect("a string takes any text");
}

pub fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
