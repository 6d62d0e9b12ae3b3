//! Reads JSON values, of which a file may have several in a row, into the same tree as YAML.
//!
//! serde_json gives no positions, and a YAML parser refuses some JSON, such as surrogate pairs and
//! several values in a row.

use std::borrow::Cow;

use serde::Deserialize;

use super::scalar;
use super::split::Chunk;
use super::tree::{Data, Document, MapEntry, Node, Remark};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;

const CUT_SHORT: &str = "the file is cut short";

pub fn documents<'a>(chunk: &Chunk<'a>) -> Result<Vec<Document<'a>>, Diagnostic> {
    let mut reader = JsonReader {
        rest: chunk.text,
        line: chunk.lines_before + 1,
        rest_at_line_start: chunk.text.len(),
        entries: Vec::new(),
        remarks: Vec::new(),
    };

    let mut documents = Vec::new();
    while reader.peek().is_some() {
        let root = reader.node(0)?;
        documents.push(Document {
            root,
            remarks: std::mem::take(&mut reader.remarks),
        });
    }
    Ok(documents)
}

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

struct JsonReader<'a> {
    rest: &'a str,
    line: usize,
    /// The length that `rest` had at the start of this line, from which the column follows.
    rest_at_line_start: usize,
    /// The entries of all objects that are still open, the innermost last.
    entries: Vec<MapEntry<'a>>,
    remarks: Vec<Remark>,
}

impl<'a> JsonReader<'a> {
    /// Skips white space, and returns the byte after it.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t']);
            let Some(next_line) = self.rest.strip_prefix('\n') else {
                return self.rest.bytes().next();
            };
            self.rest = next_line;
            self.line += 1;
            self.rest_at_line_start = next_line.len();
        }
    }

    /// Moves past the next byte if it is the wanted one.
    fn take(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn position(&mut self) -> Position {
        self.peek();
        Position::new(self.line, self.rest_at_line_start - self.rest.len() + 1)
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let hint = if self.peek().is_none() {
            CUT_SHORT
        } else {
            "JSON takes no comments and no comma after the last item"
        };
        Diagnostic::error(format!("invalid JSON: expected {what}"))
            .at(self.position())
            .hint(hint)
    }

    fn node(&mut self, depth: usize) -> Result<Node<'a>, Diagnostic> {
        let position = self.position();
        let data = match self.peek() {
            Some(b'"') => Data::Text(self.string()?),
            Some(b'{' | b'[') if depth >= limits::NESTING => {
                return Err(limits::nested_too_deeply().at(position));
            }
            Some(b'[') => self.list(depth + 1)?,
            Some(b'{') => self.object(depth + 1)?,
            _ => self.literal()?,
        };
        Ok(Node { position, data })
    }

    fn list(&mut self, depth: usize) -> Result<Data<'a>, Diagnostic> {
        self.take(b'[');
        let mut items = Vec::new();
        while !self.take(b']') {
            if !items.is_empty() && !self.take(b',') {
                return Err(self.expected("`,` or `]`"));
            }
            items.push(self.node(depth)?);
        }
        Ok(Data::List(items.into()))
    }

    fn object(&mut self, depth: usize) -> Result<Data<'a>, Diagnostic> {
        self.take(b'{');
        let first_entry = self.entries.len();
        while !self.take(b'}') {
            if self.entries.len() > first_entry && !self.take(b',') {
                return Err(self.expected("`,` or `}`"));
            }
            let entry = self.entry(depth)?;
            self.entries.push(entry);
        }
        Ok(Data::take_map(
            &mut self.entries,
            first_entry,
            &mut self.remarks,
        ))
    }

    fn entry(&mut self, depth: usize) -> Result<MapEntry<'a>, Diagnostic> {
        let position = self.position();
        let key = self.string()?;
        if !self.take(b':') {
            return Err(self.expected("`:`"));
        }
        let value = self.node(depth)?;
        Ok(MapEntry {
            key,
            position,
            merged: false,
            value,
        })
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Diagnostic> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a string in double quotes"));
        }

        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
        let text = match strings.next() {
            Some(Ok(JsonString(text))) => text,
            Some(Err(error)) if error.is_eof() => {
                let error = Diagnostic::error("invalid JSON: this string has no end");
                return Err(error.at(self.position()).hint(CUT_SHORT));
            }
            _ => return Err(self.expected("a complete string with valid escapes")),
        };
        self.rest = &self.rest[strings.byte_offset()..];
        Ok(text)
    }

    fn literal(&mut self) -> Result<Data<'a>, Diagnostic> {
        let rest = self
            .rest
            .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c));
        let word = &self.rest[..self.rest.len() - rest.len()];

        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok();
        match scalar::resolve(word) {
            Some(literal) if is_json => {
                self.rest = rest;
                Ok(Data::Literal(literal, Cow::Borrowed(word)))
            }
            _ => Err(self.expected("a value")),
        }
    }
}
