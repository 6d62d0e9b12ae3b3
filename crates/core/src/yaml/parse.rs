//! Builds a tree from the general parser's events. It resolves scalars, merges and aliases.

use std::borrow::Cow;

use foldhash::HashMap;
use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};

use super::open_quote;
use super::scalar::Literal;
use super::split::Chunk;
use super::tree::{Data, Document, MapEntry, Node, Remark, RemarkKind};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;

pub fn documents<'a>(chunk: &Chunk<'a>) -> Result<Vec<Document<'a>>, Diagnostic> {
    let options = granit_parser::options! { block_scalar_indent_at_least_one: true };
    let mut reader = TreeBuilder {
        parser: Parser::new_from_str_with_options(chunk.text, options),
        chunk: *chunk,
        anchors: HashMap::default(),
        entries: Vec::new(),
        remarks: Vec::new(),
        total: Weight::default(),
        aliased: Weight::default(),
    };

    let mut documents = Vec::new();
    loop {
        match reader.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(documents),
            (event, position) if event.is_node() => {
                reader.aliased = Weight::default();
                let root = reader.node(event, position, 0)?;
                documents.push(Document {
                    root,
                    remarks: std::mem::take(&mut reader.remarks),
                });
            }
            _ => {}
        }
    }
}

/// The size of a tree with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

/// A node that aliases can refer to.
struct Anchored<'a> {
    data: Data<'a>,
    weight: Weight,
}

struct TreeBuilder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    chunk: Chunk<'a>,
    anchors: HashMap<usize, Anchored<'a>>,
    /// The entries of all mappings that are still open, the innermost last.
    entries: Vec<MapEntry<'a>>,
    remarks: Vec<Remark>,
    /// All that has been read. Its depth is the greatest within the current node.
    total: Weight,
    /// What aliases have added to the current document.
    aliased: Weight,
}

impl<'a> TreeBuilder<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Position), Diagnostic> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, self.position(&span.start))),
            Some(Err(error)) => Err(self.syntax_error(&error)),
            None => Err(Diagnostic::error("the YAML ends too early")),
        }
    }

    fn position(&self, marker: &Marker) -> Position {
        Position::new(self.chunk.lines_before + marker.line(), marker.col() + 1)
    }

    fn syntax_error(&self, error: &ScanError) -> Diagnostic {
        let position = self.position(error.marker());
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return limits::nested_too_deeply().at(position);
        }

        let cause = match open_quote::before(self.chunk.text, error.marker().line()) {
            Some(Position { line, column }) => {
                let line = self.chunk.lines_before + line as usize;
                format!("the quote at line {line}, column {column} seems never to be closed")
            }
            None => likely_cause(error, self.chunk.text).to_owned(),
        };
        Diagnostic::error(format!("invalid YAML: {}", error.info()))
            .at(position)
            .hint(cause)
    }

    fn node(
        &mut self,
        event: Event<'a>,
        position: Position,
        depth: usize,
    ) -> Result<Node<'a>, Diagnostic> {
        let anchor = event.anchor_id().filter(|id| *id != 0);
        let before = self.total;
        self.total.nodes += 1;
        self.total.depth = depth;

        let data = match event {
            Event::Scalar {
                value, style, tag, ..
            } => {
                self.total.bytes += value.len();
                scalar_data(value, style, tag.as_deref())
            }
            Event::Alias { anchor_id, .. } => self
                .alias(anchor_id, depth)
                .map_err(|error| error.at(position))?,
            _ if depth >= limits::NESTING => return Err(limits::nested_too_deeply().at(position)),
            Event::SequenceStart { .. } => self.list(depth + 1)?,
            Event::MappingStart { .. } => self.map(depth + 1)?,
            _ => return Err(Diagnostic::error("invalid YAML: expected a value").at(position)),
        };

        if let Some(id) = anchor {
            let weight = Weight {
                nodes: self.total.nodes - before.nodes,
                bytes: self.total.bytes - before.bytes,
                depth: self.total.depth - depth,
            };
            self.anchors.insert(
                id,
                Anchored {
                    data: data.clone(),
                    weight,
                },
            );
        }
        self.total.depth = self.total.depth.max(before.depth);
        Ok(Node { position, data })
    }

    /// An alias shares its anchor's nodes, but counts in full, because later steps expand it.
    fn alias(&mut self, id: usize, depth: usize) -> Result<Data<'a>, Diagnostic> {
        let Some(Anchored { data, weight }) = self.anchors.get(&id) else {
            return Err(Diagnostic::error("an alias stands inside its own anchor"));
        };

        for sum in [&mut self.total, &mut self.aliased] {
            sum.nodes += weight.nodes;
            sum.bytes += weight.bytes;
        }
        self.total.depth = depth + weight.depth;

        if self.aliased.nodes > limits::ALIAS_NODES {
            Err(limits::too_many_alias_nodes())
        } else if self.aliased.bytes > limits::INPUT_BYTES {
            Err(limits::too_much_alias_text())
        } else if self.total.depth > limits::NESTING {
            Err(limits::nested_too_deeply())
        } else {
            Ok(data.clone())
        }
    }

    fn list(&mut self, depth: usize) -> Result<Data<'a>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Ok(Data::List(items.into())),
                (event, position) => items.push(self.node(event, position, depth)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Result<Data<'a>, Diagnostic> {
        let first_entry = self.entries.len();
        loop {
            let (event, position) = self.next()?;
            if matches!(event, Event::MappingEnd { .. }) {
                return Ok(Data::take_map(
                    &mut self.entries,
                    first_entry,
                    &mut self.remarks,
                ));
            }

            let is_merge = is_merge_key(&event);
            let key = self.node(event, position, depth)?;
            let key = self.key(key)?;
            let (event, value_position) = self.next()?;
            let value = self.node(event, value_position, depth)?;

            if is_merge {
                self.merge(&value)?;
            } else {
                self.entries.push(MapEntry {
                    key,
                    position,
                    merged: false,
                    value,
                });
            }
        }
    }

    fn key(&mut self, node: Node<'a>) -> Result<Cow<'a, str>, Diagnostic> {
        match node.data {
            Data::Text(text) => Ok(text),
            Data::Literal(literal, written) if literal != Literal::Null => {
                let key = literal.to_json().to_string();
                if key != written {
                    let kind = RemarkKind::Respelled {
                        written: written.into_owned(),
                    };
                    self.remarks.push(Remark {
                        position: node.position,
                        key: key.clone(),
                        kind,
                    });
                }
                Ok(Cow::Owned(key))
            }
            _ => Err(
                Diagnostic::error(format!("a key must be a string, not {}", node.describe()))
                    .at(node.position)
                    .hint("quote it"),
            ),
        }
    }

    /// Adds the entries of the mappings under a `<<`.
    ///
    /// Later entries win. So a merge overrides the keys above it, and the first mapping of a list
    /// has to go in last.
    fn merge(&mut self, value: &Node<'a>) -> Result<(), Diagnostic> {
        for source in value.as_list_or_self().iter().rev() {
            let Some(entries) = source.as_map() else {
                let error = Diagnostic::error("`<<` takes a mapping or a list of mappings");
                return Err(error.at(value.position));
            };
            for entry in entries {
                self.entries.push(MapEntry {
                    merged: true,
                    ..entry.clone()
                });
            }
        }
        Ok(())
    }
}

/// Guesses how a syntax error came about, and says what to do.
fn likely_cause(error: &ScanError, text: &str) -> &'static str {
    let line = text
        .lines()
        .nth(error.marker().line().saturating_sub(1))
        .unwrap_or_default();
    let has_odd_indent = line.trim_start_matches(' ').starts_with(['\t', '\u{a0}']);

    if has_odd_indent || error.info().contains("tab") {
        "indent with plain spaces: YAML takes neither tabs nor no-break spaces"
    } else if text.contains(":\u{a0}") {
        "a no-break space follows a key's colon, as in text from a web page; use a plain space"
    } else if text.lines().any(|line| line.starts_with("```")) {
        "remove the ``` lines of the Markdown fence around it"
    } else if text.lines().any(|line| line.starts_with("<<<<<<< ")) {
        "the file holds an unresolved merge conflict"
    } else {
        "check the indentation here and just above, \
         and quote text that holds `: ` or starts with a symbol"
    }
}

/// A quoted `"<<"` is an ordinary key.
fn is_merge_key(event: &Event<'_>) -> bool {
    match event {
        Event::Scalar {
            value, style, tag, ..
        } if value == "<<" => match tag {
            Some(tag) => tag.suffix() == "merge",
            None => matches!(style, ScalarStyle::Plain { .. }),
        },
        _ => false,
    }
}

fn scalar_data<'a>(value: Cow<'a, str>, style: ScalarStyle, tag: Option<&Tag>) -> Data<'a> {
    let may_be_literal = match tag {
        Some(tag) => matches!(tag.core_suffix(), Some("int" | "float" | "bool" | "null")),
        None => matches!(style, ScalarStyle::Plain { .. }),
    };

    if may_be_literal {
        Data::of_plain(value)
    } else {
        Data::Text(value)
    }
}
