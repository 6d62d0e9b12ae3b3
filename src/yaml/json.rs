//! JSON values in a row, into the same tree as YAML.
//!
//! serde_json gives no positions, and a YAML parser refuses some JSON: surrogate pairs, and values in a row.

use std::borrow::Cow;

use super::{Chunk, Data, Document, Entry, Node, Remark, scalar};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;

pub fn documents<'a>(chunk: &Chunk<'a>) -> Result<Vec<Document<'a>>, Diagnostic> {
    let mut reader = Reader {
        rest: chunk.text,
        line: chunk.lines_before + 1,
        line_start: chunk.text.len(),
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

struct Reader<'a> {
    rest: &'a str,
    line: usize,
    /// The length that `rest` had at the start of this line.
    line_start: usize,
    entries: Vec<Entry<'a>>,
    remarks: Vec<Remark>,
}

impl<'a> Reader<'a> {
    /// The next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t']);
            let Some(next_line) = self.rest.strip_prefix('\n') else {
                return self.rest.bytes().next();
            };
            (self.rest, self.line, self.line_start) = (next_line, self.line + 1, next_line.len());
        }
    }

    fn take(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn position(&mut self) -> Position {
        self.peek();
        Position::new(self.line, self.line_start - self.rest.len() + 1)
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let hint = if self.peek().is_none() {
            "the file is cut short"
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
            _ if self.take(b'[') => {
                let mut items = Vec::new();
                self.each_until(b']', |reader| {
                    reader.node(depth + 1).map(|item| items.push(item))
                })?;
                Data::List(items.into())
            }
            _ if self.take(b'{') => {
                let start = self.entries.len();
                self.each_until(b'}', |reader| reader.entry(depth + 1))?;
                Data::map(&mut self.entries, start, &mut self.remarks)
            }
            _ => self.literal()?,
        };
        Ok(Node { position, data })
    }

    fn each_until(
        &mut self,
        close: u8,
        mut read: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut first = true;
        while !self.take(close) {
            if !std::mem::take(&mut first) && !self.take(b',') {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
            read(self)?;
        }
        Ok(())
    }

    fn entry(&mut self, depth: usize) -> Result<(), Diagnostic> {
        let position = self.position();
        let key = self.string()?;
        if !self.take(b':') {
            return Err(self.expected("`:`"));
        }
        let value = self.node(depth)?;
        self.entries.push(Entry {
            key,
            position,
            merged: false,
            value,
        });
        Ok(())
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Diagnostic> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a string in double quotes"));
        }
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let Some(Ok(text)) = strings.next() else {
            return Err(self.expected("a complete string with valid escapes"));
        };
        self.rest = &self.rest[strings.byte_offset()..];
        Ok(Cow::Owned(text))
    }

    fn literal(&mut self) -> Result<Data<'a>, Diagnostic> {
        let end = self
            .rest
            .find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c))
            .unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok();
        let literal = scalar::resolve(word)
            .filter(|_| is_json)
            .ok_or_else(|| self.expected("a value"))?;
        self.rest = rest;
        Ok(Data::Literal(literal, Cow::Borrowed(word)))
    }
}
