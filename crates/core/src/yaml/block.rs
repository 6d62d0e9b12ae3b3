//! A fast path for the plain block style that generators write, which is nearly all of the input.
//!
//! It reads whole lines, and gives up by returning `None` at anything else: anchors, tags, nested
//! flow style, trailing comments, or any error. The general parser then reads the document. Tests
//! and a fuzzer check that both give the same tree, with the same positions.

use std::borrow::Cow;

use super::split::Chunk;
use super::tree::{Data, Document, MapEntry, Node, Remark};
use super::{flow, scalar};
use crate::diagnostic::Position;
use crate::limits;
use crate::util::text::{has_byte, indent_of};

/// With this much room from the start, few texts of several lines have to grow.
const USUAL_TEXT_BYTES: usize = 256;
const LONGEST_KEY: usize = 512;
/// A plain scalar cannot start with one of these.
const INDICATORS: &[u8] = b"-?:,[]{}#&*!|>\"%@` ";

pub fn document<'a>(chunk: &Chunk<'a>) -> Option<Document<'a>> {
    if !chunk.text.ends_with('\n') || has_unusual_character(chunk.text) {
        return None;
    }

    let mut reader = BlockReader::new(chunk);
    reader.skip_comments();
    let root = reader.map(0)?;

    let is_at_end = reader.line.is_none();
    is_at_end.then_some(Document {
        root,
        remarks: reader.remarks,
    })
}

/// Looks for tabs, and for characters that YAML refuses or may take for a line break.
fn has_unusual_character(text: &str) -> bool {
    has_byte(text, is_ascii_control) || (!text.is_ascii() && text.contains(is_other_control))
}

fn is_ascii_control(byte: u8) -> bool {
    ((byte < b' ') & (byte != b'\n')) | (byte == 0x7f)
}

fn is_other_control(c: char) -> bool {
    matches!(
        c,
        '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
    )
}

struct BlockReader<'a> {
    /// The current line without its indentation, or `None` at the end of the text.
    line: Option<&'a str>,
    line_number: usize,
    indent: usize,
    /// The text after the current line.
    rest: &'a str,
    /// The entries of all mappings that are still open, the innermost last.
    entries: Vec<MapEntry<'a>>,
    remarks: Vec<Remark>,
}

impl<'a> BlockReader<'a> {
    fn new(chunk: &Chunk<'a>) -> Self {
        let mut reader = Self {
            line: None,
            line_number: chunk.lines_before,
            indent: 0,
            rest: chunk.text,
            entries: Vec::new(),
            remarks: Vec::new(),
        };
        reader.advance();
        reader
    }

    /// Reads the mapping that starts on the current line.
    fn map(&mut self, depth: usize) -> Option<Node<'a>> {
        if depth + 2 >= limits::NESTING {
            return None;
        }
        let position = self.position();
        let indent = self.indent;

        let first_entry = self.entries.len();
        while self.line.is_some() && self.indent == indent {
            let entry = self.entry(depth)?;
            self.entries.push(entry);
        }
        if self.entries.len() == first_entry {
            return None;
        }

        let data = Data::take_map(&mut self.entries, first_entry, &mut self.remarks);
        Some(Node { position, data })
    }

    fn entry(&mut self, depth: usize) -> Option<MapEntry<'a>> {
        // A key such as `on` is no string, and the general parser has a remark for it.
        let key = self.key().filter(|key| scalar::resolve(key).is_none())?;
        let position = self.position();
        let key_indent = self.indent;

        let has_value_on_this_line = self.line?.len() > key.len() + ":".len();
        let value = if has_value_on_this_line {
            self.consume(key.len() + ": ".len());
            self.scalar(key_indent)?
        } else {
            self.advance();
            self.skip_comments();
            self.nested_value(key_indent, depth + 1)?
        };
        Some(MapEntry {
            key: key.into(),
            position,
            merged: false,
            value,
        })
    }

    /// Reads the list or mapping on the lines below a key.
    fn nested_value(&mut self, key_indent: usize, depth: usize) -> Option<Node<'a>> {
        if self.indent >= key_indent && self.is_at_item() {
            self.list(key_indent, depth)
        } else if self.indent > key_indent {
            self.map(depth)
        } else {
            None
        }
    }

    fn list(&mut self, key_indent: usize, depth: usize) -> Option<Node<'a>> {
        let indent = self.indent;
        let mut position = self.position();
        // Where the dashes stand right below the key, the general parser starts after the first.
        if indent == key_indent {
            position.column += 2;
        }

        let mut items = Vec::new();
        while self.indent == indent && self.is_at_item() {
            self.consume("- ".len());
            let item = if self.key().is_some() {
                self.map(depth + 1)?
            } else {
                self.scalar(indent)?
            };
            items.push(item);
        }
        Some(Node {
            position,
            data: Data::List(items.into()),
        })
    }

    /// Reads a scalar, or a short list or mapping, whose key or dash is indented by `parent_indent`.
    fn scalar(&mut self, parent_indent: usize) -> Option<Node<'a>> {
        let line = self.line?;
        let mut position = self.position();
        self.advance();

        let data = match line.as_bytes() {
            [b'{' | b'[', ..] => flow::collection(line, position, &mut self.remarks)?,
            b"|" | b"|-" => {
                position = self.position();
                let mut text = self.literal_block(parent_indent)?;
                if line == "|" {
                    text.push('\n');
                }
                Data::Text(text.into())
            }
            [b'\'', ..] => Data::Text(self.single_quoted(&line[1..], parent_indent)?.into()),
            [b'"', ..] => Data::Text(self.double_quoted(line, parent_indent)?.into()),
            [b'-', b'0'..=b'9', ..] => self.plain(line, parent_indent)?,
            [first, ..] if !INDICATORS.contains(first) => self.plain(line, parent_indent)?,
            _ => return None,
        };

        self.skip_comments();
        Some(Node { position, data })
    }

    fn plain(&mut self, first_line: &'a str, parent_indent: usize) -> Option<Data<'a>> {
        if has_syntax(first_line) {
            return None;
        }

        let text = match self.continuation(parent_indent) {
            Some(_) => Cow::Owned(self.folded(first_line, parent_indent)?),
            None => Cow::Borrowed(first_line),
        };
        Some(Data::of_plain(text))
    }

    /// Joins the lines of a plain scalar.
    fn folded(&mut self, first_line: &str, parent_indent: usize) -> Option<String> {
        let mut text = String::with_capacity(USUAL_TEXT_BYTES);
        text.push_str(first_line);
        while let Some(line) = self.continuation(parent_indent) {
            if has_syntax(line) {
                return None;
            }
            text.extend([" ", line]);
            self.advance();
        }
        Some(text)
    }

    /// `first_line` starts after the opening quote.
    fn single_quoted(&mut self, first_line: &str, parent_indent: usize) -> Option<String> {
        let mut text = String::new();
        let mut line = first_line;
        loop {
            match line.split_once('\'') {
                Some((before, "")) => return Some(text + before),
                // Inside the line, a quote must be the first of a pair that stands for one.
                Some((before, after)) => {
                    text.extend([before, "'"]);
                    line = after.strip_prefix('\'')?;
                }
                None => {
                    text.extend([line.trim_end_matches(' '), " "]);
                    line = self.continuation(parent_indent)?;
                    self.advance();
                }
            }
        }
    }

    fn double_quoted(&mut self, first_line: &str, parent_indent: usize) -> Option<String> {
        let mut quoted = first_line.to_owned();
        while !ends_with_closing_quote(&quoted) {
            if quoted.ends_with([' ', '\\']) {
                return None;
            }
            // The line break becomes a space. A generator writes a second space as `\ `.
            let line = self.continuation(parent_indent)?;
            match line.strip_prefix("\\ ") {
                Some(rest) => quoted.extend(["  ", rest]),
                None => quoted.extend([" ", line]),
            }
            self.advance();
        }

        // Apart from `\u`, a string that JSON can read means the same to YAML.
        if quoted.contains("\\u") {
            return None;
        }
        serde_json::from_str(&quoted).ok()
    }

    /// Reads the lines below a `|`, without the line breaks at their end.
    fn literal_block(&mut self, parent_indent: usize) -> Option<String> {
        self.continuation(parent_indent)?;
        let block_indent = self.indent;

        let mut text = String::with_capacity(USUAL_TEXT_BYTES);
        while let Some(line) = self.line
            && (self.indent >= block_indent || line.is_empty())
        {
            text.extend(std::iter::repeat_n(
                ' ',
                self.indent.saturating_sub(block_indent),
            ));
            text.extend([line, "\n"]);
            self.advance();
        }
        text.truncate(text.trim_end_matches('\n').len());
        Some(text)
    }

    /// Returns the key with which the current line starts, if it is a simple one.
    fn key(&self) -> Option<&'a str> {
        let line = self.line?;
        let length = line.bytes().position(|byte| !flow::is_word_byte(byte))?;

        let has_colon = matches!(line.as_bytes()[length..], [b':'] | [b':', b' ', ..]);
        let starts_with_letter = line.as_bytes()[0].is_ascii_alphabetic();
        (has_colon && starts_with_letter && length <= LONGEST_KEY).then(|| &line[..length])
    }

    fn is_at_item(&self) -> bool {
        self.line.is_some_and(|line| line.starts_with("- "))
    }

    /// Returns the current line if it continues a scalar.
    fn continuation(&self, parent_indent: usize) -> Option<&'a str> {
        self.line
            .filter(|line| self.indent > parent_indent && !line.is_empty())
    }

    fn position(&self) -> Position {
        Position::new(self.line_number, self.indent + 1)
    }

    /// Moves to the next line.
    fn advance(&mut self) {
        let Some(end) = memchr::memchr(b'\n', self.rest.as_bytes()) else {
            self.line = None;
            return;
        };
        self.indent = indent_of(self.rest);
        self.line = Some(&self.rest[self.indent..end]);
        self.line_number += 1;
        self.rest = &self.rest[end + 1..];
    }

    /// Skips empty lines too.
    fn skip_comments(&mut self) {
        while self
            .line
            .is_some_and(|line| line.is_empty() || line.starts_with('#'))
        {
            self.advance();
        }
    }

    /// Moves past the start of the current line, which from then on counts as indentation.
    fn consume(&mut self, length: usize) {
        self.line = self.line.map(|line| &line[length..]);
        self.indent += length;
    }
}

fn ends_with_closing_quote(quoted: &str) -> bool {
    let Some(inside) = quoted[1..].strip_suffix('"') else {
        return false;
    };
    let backslashes = inside.len() - inside.trim_end_matches('\\').len();
    backslashes % 2 == 0
}

/// Whether a line of a plain scalar has a key's colon, a comment, or space at its end.
fn has_syntax(line: &str) -> bool {
    let bytes = line.as_bytes();
    for offset in memchr::memchr2_iter(b':', b'#', bytes) {
        let ends_key = matches!(bytes[offset..], [b':'] | [b':', b' ', ..]);
        let starts_comment = matches!(bytes[..=offset], [b'#'] | [.., b' ', b'#']);
        if ends_key || starts_comment {
            return true;
        }
    }
    line.ends_with(' ')
}
