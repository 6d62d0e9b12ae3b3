//! Parser events into a tree: scalars, merges, duplicates, and the budget for aliases.

use std::borrow::Cow;

use foldhash::HashMap;
use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};

use super::scalar::{self, Literal};
use super::{Chunk, Data, Document, Entry, Node, Remark, RemarkKind};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;

pub fn documents<'a>(chunk: &Chunk<'a>) -> Result<Vec<Document<'a>>, Diagnostic> {
    let options = granit_parser::options! { block_scalar_indent_at_least_one: true };
    let mut reader = Reader {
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

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    chunk: Chunk<'a>,
    anchors: HashMap<usize, (Node<'a>, Weight)>,
    /// The entries of all open mappings.
    entries: Vec<Entry<'a>>,
    remarks: Vec<Remark>,
    total: Weight,
    aliased: Weight,
}

impl<'a> Reader<'a> {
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
        let line = self
            .chunk
            .text
            .lines()
            .nth(error.marker().line().saturating_sub(1))
            .unwrap_or_default();
        let hint = if line.trim_start_matches(' ').starts_with(['\t', '\u{a0}'])
            || error.info().contains("tab")
        {
            "indent with plain spaces: YAML takes neither tabs nor no-break spaces"
        } else if self.chunk.text.contains(":\u{a0}") {
            "a no-break space follows a key's colon, as in text from a web page; use a plain space"
        } else if self.chunk.text.lines().any(|line| line.starts_with("```")) {
            "remove the ``` lines of the Markdown fence around it"
        } else if self
            .chunk
            .text
            .lines()
            .any(|line| line.starts_with("<<<<<<< "))
        {
            "the file holds an unresolved merge conflict"
        } else {
            "check the indentation here and just above, and quote text that holds `: ` or starts with a symbol"
        };
        Diagnostic::error(format!("invalid YAML: {}", error.info()))
            .at(position)
            .hint(hint)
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
        let node = Node { position, data };
        if let Some(id) = anchor {
            let Weight {
                nodes,
                bytes,
                depth: deepest,
            } = self.total;
            let weight = Weight {
                nodes: nodes - before.nodes,
                bytes: bytes - before.bytes,
                depth: deepest - depth,
            };
            self.anchors.insert(id, (node.clone(), weight));
        }
        self.total.depth = self.total.depth.max(before.depth);
        Ok(node)
    }

    fn alias(&mut self, id: usize, depth: usize) -> Result<Data<'a>, Diagnostic> {
        let (node, weight) = self
            .anchors
            .get(&id)
            .ok_or_else(|| Diagnostic::error("an alias stands inside its own anchor"))?;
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
            Ok(node.data.clone())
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
        let start = self.entries.len();
        loop {
            let (event, position) = self.next()?;
            let is_merge = match &event {
                Event::MappingEnd { .. } => {
                    return Ok(Data::map(&mut self.entries, start, &mut self.remarks));
                }
                Event::Scalar {
                    value, style, tag, ..
                } if value == "<<" => tag
                    .as_ref()
                    .map_or(matches!(style, ScalarStyle::Plain { .. }), |tag| {
                        tag.suffix() == "merge"
                    }),
                _ => false,
            };
            let key = self.node(event, position, depth)?;
            let key = self.key(key)?;
            let (event, value_position) = self.next()?;
            let value = self.node(event, value_position, depth)?;
            if is_merge {
                self.merge(&value)?;
            } else {
                self.entries.push(Entry {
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

    /// Later entries win, so a merge overrides the keys above it, and the first of a list goes in last.
    fn merge(&mut self, value: &Node<'a>) -> Result<(), Diagnostic> {
        for source in value
            .as_list()
            .unwrap_or(std::slice::from_ref(value))
            .iter()
            .rev()
        {
            let not_a_map = || {
                Diagnostic::error("`<<` takes a mapping or a list of mappings").at(value.position)
            };
            let entries = source.as_map().ok_or_else(not_a_map)?;
            self.entries.extend(entries.iter().map(|entry| Entry {
                merged: true,
                ..entry.clone()
            }));
        }
        Ok(())
    }
}

fn scalar_data<'a>(value: Cow<'a, str>, style: ScalarStyle, tag: Option<&Tag>) -> Data<'a> {
    let resolves = match tag {
        Some(tag) => matches!(tag.core_suffix(), Some("int" | "float" | "bool" | "null")),
        None => matches!(style, ScalarStyle::Plain { .. }),
    };
    match resolves.then(|| scalar::resolve(&value)).flatten() {
        Some(literal) => Data::Literal(literal, value),
        None => Data::Text(value),
    }
}
