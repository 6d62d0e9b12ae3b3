//! A fast path for the plain block style that generators write, which is nearly all of the input.
//!
//! It reads whole lines, and gives up at anything else: anchors, tags, flow style, trailing comments, any error.
//! `parse` then reads the document. Tests and a fuzzer hold the two to the same tree, positions included.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Chunk, Data, Document, Entry, Node, Remark, scalar};
use crate::diagnostic::Position;
use crate::limits;

const LONGEST_KEY: usize = 512;

pub fn document<'a>(chunk: &Chunk<'a>) -> Option<Document<'a>> {
    if !chunk.text.ends_with('\n') || !is_ordinary(chunk.text) {
        return None;
    }
    let mut reader = Reader {
        rest: chunk.text,
        line: None,
        number: chunk.lines_before,
        indent: 0,
        entries: Vec::new(),
        remarks: Vec::new(),
    };
    reader.advance();
    reader.skip_comments();
    let root = reader.map(0)?;
    reader.line.is_none().then_some(Document {
        root,
        remarks: reader.remarks,
    })
}

/// Without tabs, or characters that YAML refuses or may take for a line break.
fn is_ordinary(text: &str) -> bool {
    let has_control = text.bytes().fold(false, |found, byte| {
        found | (byte < b' ') & (byte != b'\n') | (byte == 0x7f)
    });
    !has_control
        && (text.is_ascii()
            || !text.contains(|c| {
                matches!(
                    c,
                    '\u{80}'
                        ..='\u{9f}'
                            | '\u{2028}'
                            | '\u{2029}'
                            | '\u{feff}'
                            | '\u{fffe}'
                            | '\u{ffff}'
                )
            }))
}

struct Reader<'a> {
    /// What follows the current line.
    rest: &'a str,
    /// The current line from `indent` on, or `None` at the end.
    line: Option<&'a str>,
    number: usize,
    indent: usize,
    entries: Vec<Entry<'a>>,
    remarks: Vec<Remark>,
}

impl<'a> Reader<'a> {
    fn advance(&mut self) {
        self.line = memchr::memchr(b'\n', self.rest.as_bytes()).map(|end| {
            self.indent = self.rest.bytes().take_while(|byte| *byte == b' ').count();
            let line = &self.rest[self.indent..end];
            (self.rest, self.number) = (&self.rest[end + 1..], self.number + 1);
            line
        });
    }

    fn skip_comments(&mut self) {
        while self
            .line
            .is_some_and(|line| line.is_empty() || line.starts_with('#'))
        {
            self.advance();
        }
    }

    /// Treats the start of the current line as indentation.
    fn consume(&mut self, length: usize) {
        self.line = self.line.map(|line| &line[length..]);
        self.indent += length;
    }

    fn position(&self) -> Position {
        Position::new(self.number, self.indent + 1)
    }

    /// The current line, if it continues a scalar whose key or dash is at `parent`.
    fn continuation(&self, parent: usize) -> Option<&'a str> {
        self.line
            .filter(|line| self.indent > parent && !line.is_empty())
    }

    fn key(&self) -> Option<&'a str> {
        let line = self.line?;
        let length = line.bytes().position(|byte| {
            !byte.is_ascii_alphanumeric() && !matches!(byte, b'-' | b'_' | b'.' | b'/')
        })?;
        let ends_well = matches!(line.as_bytes()[length..], [b':'] | [b':', b' ', ..]);
        (ends_well && line.as_bytes()[0].is_ascii_alphabetic() && length <= LONGEST_KEY)
            .then(|| &line[..length])
    }

    fn is_item(&self, indent: usize) -> bool {
        self.indent == indent && self.line.is_some_and(|line| line.starts_with("- "))
    }

    fn map(&mut self, depth: usize) -> Option<Node<'a>> {
        let (start, indent, position) = (self.entries.len(), self.indent, self.position());
        loop {
            let key = self
                .key()
                .filter(|key| scalar::resolve(key).is_none() && depth + 2 < limits::NESTING)?;
            let position = self.position();
            let value = if self.line?.len() > key.len() + 1 {
                self.consume(key.len() + ": ".len());
                self.scalar(indent)?
            } else {
                self.advance();
                self.skip_comments();
                match self.indent {
                    inner if inner >= indent && self.is_item(inner) => {
                        self.list(depth + 1, inner == indent)?
                    }
                    inner if inner > indent => self.map(depth + 1)?,
                    _ => return None,
                }
            };
            self.entries.push(Entry {
                key: key.into(),
                position,
                merged: false,
                value,
            });
            if self.line.is_none() || self.indent != indent {
                break;
            }
        }
        Some(Node {
            position,
            data: Data::map(&mut self.entries, start, &mut self.remarks),
        })
    }

    fn list(&mut self, depth: usize, is_flush: bool) -> Option<Node<'a>> {
        let (indent, mut items) = (self.indent, Vec::new());
        // The parser starts a list that is flush with its key after the first dash.
        let position = Position::new(self.number, indent + if is_flush { 3 } else { 1 });
        while self.is_item(indent) {
            self.consume("- ".len());
            items.push(if self.key().is_some() {
                self.map(depth + 1)?
            } else {
                self.scalar(indent)?
            });
        }
        Some(Node {
            position,
            data: Data::List(items.into()),
        })
    }

    fn scalar(&mut self, parent: usize) -> Option<Node<'a>> {
        let (line, mut position) = (self.line?, self.position());
        self.advance();
        let data = match line.as_bytes() {
            b"{}" => Data::Map(Rc::new([])),
            b"[]" => Data::List(Rc::new([])),
            b"|" | b"|-" => {
                position = self.position();
                Data::Text(self.literal(parent, line == "|")?.into())
            }
            [b'\'', ..] => Data::Text(self.single_quoted(&line[1..], parent)?.into()),
            [b'"', ..] if !line.contains("\\u") => {
                Data::Text(serde_json::from_str::<String>(line).ok()?.into())
            }
            [b'-', b'0'..=b'9', ..] => self.plain(line, parent)?,
            [first, ..] if !b"-?:,[]{}#&*!|>\"%@` ".contains(first) => self.plain(line, parent)?,
            _ => return None,
        };
        self.skip_comments();
        Some(Node { position, data })
    }

    fn plain(&mut self, first: &'a str, parent: usize) -> Option<Data<'a>> {
        let is_only_text = |line: &&str| {
            let bytes = line.as_bytes();
            let is_syntax = |at: usize| {
                if bytes[at] == b':' {
                    matches!(bytes.get(at + 1), None | Some(b' '))
                } else {
                    at == 0 || bytes[at - 1] == b' '
                }
            };
            !line.ends_with(' ') && !memchr::memchr2_iter(b':', b'#', bytes).any(is_syntax)
        };
        let mut text = Cow::Borrowed(Some(first).filter(is_only_text)?);
        while let Some(line) = self.continuation(parent) {
            text.to_mut()
                .extend([" ", Some(line).filter(is_only_text)?]);
            self.advance();
        }
        Some(match scalar::resolve(&text) {
            Some(literal) => Data::Literal(literal, text),
            None => Data::Text(text),
        })
    }

    fn single_quoted(&mut self, first: &str, parent: usize) -> Option<String> {
        let (mut text, mut line) = (String::new(), first);
        loop {
            match line.split_once('\'') {
                Some((before, "")) => return Some(text + before),
                Some((before, after)) => {
                    text.extend([before, "'"]);
                    line = after.strip_prefix('\'')?;
                }
                None => {
                    text.extend([line.trim_end_matches(' '), " "]);
                    line = self.continuation(parent)?;
                    self.advance();
                }
            }
        }
    }

    fn literal(&mut self, parent: usize, keeps_last_break: bool) -> Option<String> {
        let (indent, mut text) = (
            self.continuation(parent).map(|_| self.indent)?,
            String::with_capacity(256),
        );
        while let Some(line) = self
            .line
            .filter(|line| self.indent >= indent || line.is_empty())
        {
            text.extend(std::iter::repeat_n(' ', self.indent.saturating_sub(indent)));
            text.extend([line, "\n"]);
            self.advance();
        }
        text.truncate(text.trim_end_matches('\n').len() + usize::from(keeps_last_break));
        Some(text)
    }
}
