//! Writes text and code so that a Markdown engine shows exactly them.

use crdbook_core::markdown::fences::longest_backtick_run;
use crdbook_core::util::text::has_byte;

use super::{Dialect, Writer};
use crate::markup::push_entity;

/// A punctuation mark, with the bytes on either side of it.
#[derive(Clone, Copy)]
struct Symbol<'a> {
    before: &'a [u8],
    byte: u8,
    after: &'a [u8],
}

impl Writer {
    pub(super) fn push_text(self, text: &str, out: &mut String) {
        let mut copied_up_to = 0;
        for (offset, byte) in text.bytes().enumerate() {
            if !byte.is_ascii_punctuation() || !self.must_escape(Symbol::at(text, offset)) {
                continue;
            }

            out.push_str(&text[copied_up_to..offset]);
            copied_up_to = offset + 1;
            match self.dialect {
                Dialect::Github => out.extend(['\\', char::from(byte)]),
                Dialect::Portable => push_entity(char::from(byte), out),
            }
        }
        out.push_str(&text[copied_up_to..]);
    }

    fn must_escape(self, symbol: Symbol<'_>) -> bool {
        if !self.in_link && symbol.makes_autolink() {
            return true;
        }
        match self.dialect {
            Dialect::Github => self.means_something_on_github(symbol),
            Dialect::Portable => symbol.means_something_anywhere(),
        }
    }

    /// What lies beyond either end of the text is unknown, so this assumes the worst there.
    fn means_something_on_github(self, symbol: Symbol<'_>) -> bool {
        let next = symbol.next();
        match symbol.byte {
            b'`' | b'~' => true,
            b'|' => self.in_cell,
            b'\\' => next.is_none_or(|next| next.is_ascii_punctuation() || next == b' '),
            b'*' => !symbol.stands_between(|byte| *byte == b' '),
            b'_' => !symbol.stands_between(u8::is_ascii_alphanumeric),
            b'$' => next != Some(b' '),
            b'<' => !matches!(next, Some(b' ' | b'=')),
            b'&' => symbol.may_start_entity(),
            b'[' => self.in_link || next == Some(b'^') || symbol.before.is_empty(),
            b']' => self.in_link || matches!(next, None | Some(b'(' | b':')),
            b'!' => next.is_none(),
            _ => false,
        }
    }

    pub(super) fn push_code(self, code: &str, out: &mut String) {
        if code.is_empty() {
            return;
        }

        // Two code spans in a row would join.
        if self.fits_code_span(code) && !out.ends_with('`') {
            self.push_code_span(code, out);
        } else if self.dialect == Dialect::Portable {
            self.push_text(code, out);
        } else {
            out.push_str("<code>");
            Self::push_inside_html(code, out);
            out.push_str("</code>");
        }
    }

    fn fits_code_span(self, code: &str) -> bool {
        match self.dialect {
            // In a code span, no escape shows a backslash before a bar in every engine.
            Dialect::Github => !(self.in_cell && code.contains("\\|")),
            Dialect::Portable => {
                let breaks_link = self.in_link && code.contains(['[', ']']);
                !code.contains(['|', '`', '{'])
                    && !code.ends_with('\\')
                    && code.trim() == code
                    && !breaks_link
            }
        }
    }

    fn push_code_span(self, code: &str, out: &mut String) {
        // Nearly all code is a name or a value.
        if !has_byte(code, |byte| matches!(byte, b'`' | b'|' | b' ')) {
            out.extend(["`", code, "`"]);
            return;
        }

        let fence = "`".repeat(longest_backtick_run(code) + 1);

        // An engine drops one space from each end, if both ends have one.
        let would_lose_spaces =
            code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
        let would_join_fence = code.starts_with('`') || code.ends_with('`');
        let padding = if would_lose_spaces || would_join_fence {
            " "
        } else {
            ""
        };

        let code = if self.in_cell {
            &code.replace('|', "\\|")
        } else {
            code
        };
        out.extend([&fence, padding, code, padding, &fence]);
    }

    /// Between inline tags, Markdown still applies. Entities mean nothing to it.
    pub(super) fn push_inside_html(text: &str, out: &mut String) {
        for (offset, letter) in text.char_indices() {
            if letter == '\n' {
                out.push_str("<br>");
            } else if "&<>|\\`*_[]~$\t".contains(letter)
                || Symbol::at(text, offset).makes_autolink()
            {
                push_entity(letter, out);
            } else {
                out.push(letter);
            }
        }
    }

    /// Writes an address as the target of a link.
    pub(super) fn push_target(url: &str, out: &mut String) {
        for (offset, letter) in url.char_indices() {
            if " ()<>|\\`\"'{}".contains(letter) {
                out.push_str(&format!("%{:02X}", u32::from(letter)));
            } else if letter == '&' && url[offset..].contains(';') {
                out.push_str("&amp;");
            } else {
                out.push(letter);
            }
        }
    }

    /// Keeps a line of text from opening a heading, a list or any other block.
    pub(super) fn line_start(self, line: &str) -> String {
        let Some(offset) = self.offset_of_block_opener(line) else {
            return line.to_owned();
        };

        let mut harmless = line[..offset].to_owned();
        push_entity(char::from(line.as_bytes()[offset]), &mut harmless);
        harmless + &line[offset + 1..]
    }

    fn offset_of_block_opener(self, line: &str) -> Option<usize> {
        // MDX takes these two words for JavaScript.
        let is_statement = self.dialect == Dialect::Portable
            && (line.starts_with("import") || line.starts_with("export"));
        if is_statement
            || line.starts_with(['#', '>', '-', '+', '=', ':', '|', '^', '!', '%', ' ', '\t'])
        {
            return Some(0);
        }

        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let after_marker = line[digits..].strip_prefix(['.', ')'])?;
        let is_list_number =
            digits > 0 && (after_marker.is_empty() || after_marker.starts_with(' '));
        is_list_number.then_some(digits)
    }
}

impl<'a> Symbol<'a> {
    fn at(text: &'a str, offset: usize) -> Self {
        let bytes = text.as_bytes();
        Self {
            before: &bytes[..offset],
            byte: bytes[offset],
            after: &bytes[offset + 1..],
        }
    }

    fn next(self) -> Option<u8> {
        self.after.first().copied()
    }

    fn stands_between(self, is_neighbour: fn(&u8) -> bool) -> bool {
        self.before.last().is_some_and(is_neighbour) && self.after.first().is_some_and(is_neighbour)
    }

    fn may_start_entity(self) -> bool {
        let after_name = self
            .after
            .iter()
            .find(|byte| !byte.is_ascii_alphanumeric() && **byte != b'#');
        after_name.is_none_or(|byte| *byte == b';')
    }

    /// An engine links `https://` or `www.` on sight, and takes our escapes into the address.
    fn makes_autolink(self) -> bool {
        match self.byte {
            b':' => self.after.starts_with(b"//"),
            b'.' => self
                .before
                .last_chunk::<3>()
                .is_some_and(|word| word.eq_ignore_ascii_case(b"www")),
            _ => false,
        }
    }

    /// Besides markup, engines change quotes and runs of hyphens or dots, and expand templates.
    fn means_something_anywhere(self) -> bool {
        match self.byte {
            b'-' | b'.' => self.before.last() == Some(&self.byte) || self.next() == Some(self.byte),
            b'!' => self.next().is_none(),
            // Some engines link these two on sight, and would take the entities along.
            b':' => self.next() == Some(b'/'),
            b'@' => true,
            byte => b"&<>{}|\\`*_[]~$\"'".contains(&byte),
        }
    }
}
