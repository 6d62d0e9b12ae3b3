//! A parsed document. It borrows from the text and lives only while a definition is read.

use std::borrow::Cow;
use std::rc::Rc;

use serde_json::Value;

use super::scalar::{self, Literal};
use crate::diagnostic::Position;
use crate::model::Step;
use crate::util::text::shorten;

#[derive(Debug)]
pub struct Document<'a> {
    pub root: Node<'a>,
    pub remarks: Vec<Remark>,
}

/// A key that was read in a way that its author may not expect.
#[derive(Debug)]
pub struct Remark {
    pub position: Position,
    pub key: String,
    pub kind: RemarkKind,
}

#[derive(Debug)]
pub enum RemarkKind {
    /// The key was there already, and the earlier value is lost.
    Duplicate { earlier_line: u32 },
    /// The key was read as another word, as an unquoted `y` is read as `true`.
    Respelled { written: String },
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub position: Position,
    pub data: Data<'a>,
}

#[derive(Clone, Debug)]
pub enum Data<'a> {
    Text(Cow<'a, str>),
    /// A scalar that is no string, and how it was spelled.
    Literal(Literal, Cow<'a, str>),
    List(Rc<[Node<'a>]>),
    /// The entries are sorted by key, and no key is there twice.
    Map(Rc<[MapEntry<'a>]>),
}

#[derive(Clone, Debug)]
pub struct MapEntry<'a> {
    pub key: Cow<'a, str>,
    pub position: Position,
    /// Whether a `<<` brought it here. Overriding such a key is no mistake.
    pub merged: bool,
    pub value: Node<'a>,
}

impl<'a> MapEntry<'a> {
    /// Makes an entry that stands where its value does.
    pub fn new(key: impl Into<Cow<'a, str>>, value: Node<'a>) -> Self {
        Self {
            key: key.into(),
            position: value.position,
            merged: false,
            value,
        }
    }
}

impl<'a> Data<'a> {
    /// Makes what a scalar without quotes means.
    pub(super) fn of_plain(text: Cow<'a, str>) -> Self {
        match scalar::resolve(&text) {
            Some(literal) => Self::Literal(literal, text),
            None => Self::Text(text),
        }
    }

    /// Makes a mapping of the entries from `first` on, and takes them off the stack.
    pub(super) fn take_map(
        stack: &mut Vec<MapEntry<'a>>,
        first: usize,
        remarks: &mut Vec<Remark>,
    ) -> Self {
        // Generators write their keys in order, which leaves nothing to do.
        if stack[first..].is_sorted_by(|a, b| a.key < b.key) {
            return Self::Map(stack.drain(first..).collect());
        }

        stack[first..].sort_by(|a, b| a.key.cmp(&b.key));
        let mut entries: Vec<MapEntry<'a>> = Vec::with_capacity(stack.len() - first);
        for entry in stack.drain(first..) {
            // Of equal keys, the last one wins.
            if let Some(earlier) = entries.pop_if(|earlier| earlier.key == entry.key)
                && !earlier.merged
                && !entry.merged
            {
                remarks.push(Remark {
                    position: entry.position,
                    key: entry.key.to_string(),
                    kind: RemarkKind::Duplicate {
                        earlier_line: earlier.position.line,
                    },
                });
            }
            entries.push(entry);
        }
        Self::Map(entries.into())
    }
}

impl<'a> Node<'a> {
    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Literal(Literal::Null, _))
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data {
            Some(text)
        } else {
            None
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Literal(Literal::Bool(flag), _) = self.data {
            Some(flag)
        } else {
            None
        }
    }

    pub fn as_list(&self) -> Option<&[Node<'a>]> {
        if let Data::List(items) = &self.data {
            Some(items)
        } else {
            None
        }
    }

    pub fn as_map(&self) -> Option<&[MapEntry<'a>]> {
        if let Data::Map(entries) = &self.data {
            Some(entries)
        } else {
            None
        }
    }

    /// Returns the entries of a mapping, and none for any other node.
    pub fn entries(&self) -> &[MapEntry<'a>] {
        self.as_map().unwrap_or_default()
    }

    /// Returns the items of a list, and any other node as the only item.
    pub fn as_list_or_self(&self) -> &[Node<'a>] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// Finds the entry with this key. A null value counts as no entry, as it does to Kubernetes.
    pub fn entry(&self, key: &str) -> Option<&MapEntry<'a>> {
        self.as_map()?
            .iter()
            .find(|entry| entry.key == key)
            .filter(|entry| !entry.value.is_null())
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn at(&self, keys: &[&str]) -> Option<&Node<'a>> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    pub fn text_at(&self, keys: &[&str]) -> Option<&str> {
        self.at(keys)?.as_str()
    }

    /// Returns the items of the list to which the keys lead, and none if they lead to no list.
    pub fn items_at(&self, keys: &[&str]) -> &[Node<'a>] {
        self.at(keys).and_then(Node::as_list).unwrap_or_default()
    }

    /// Returns the entries of the mapping to which the keys lead, and none if they lead to no mapping.
    pub fn entries_at(&self, keys: &[&str]) -> &[MapEntry<'a>] {
        self.at(keys).map_or(&[], Node::entries)
    }

    /// Returns the position of the last key or item on the way that exists.
    pub fn locate(&self, steps: &[Step]) -> Position {
        let mut node = self;
        let mut position = self.position;
        for step in steps {
            let next = match step {
                Step::Key(key) => {
                    let entry = node.entries().iter().find(|entry| entry.key == *key);
                    entry.map(|entry| (&entry.value, entry.position))
                }
                Step::Index(index) => {
                    let item = node.as_list().and_then(|items| items.get(*index));
                    item.map(|item| (item, item.position))
                }
            };
            let Some(next) = next else { break };
            (node, position) = next;
        }
        position
    }

    /// Returns the items of a Kubernetes `List`, or of a bare list.
    pub fn list_items(&self) -> Option<&[Node<'a>]> {
        match self.text_at(&["kind"]) {
            Some(kind) if kind.ends_with("List") => self.get("items")?.as_list(),
            _ => self.as_list(),
        }
    }

    /// Lists the objects in a document: the root itself, or the items of a list.
    pub fn objects(&self) -> Vec<&Node<'a>> {
        match self.list_items() {
            Some(items) => items.iter().flat_map(Node::objects).collect(),
            None => vec![self],
        }
    }

    /// Names the node for a message, as in "a list" or "the boolean true".
    pub fn describe(&self) -> String {
        match &self.data {
            Data::Text(text) => format!("the string {:?}", shorten(text, 40)),
            Data::Literal(Literal::Null, _) => "null".into(),
            Data::Literal(Literal::Bool(flag), _) => format!("the boolean {flag}"),
            Data::Literal(Literal::Number(number), _) => format!("the number {number}"),
            Data::List(_) => "a list".into(),
            Data::Map(_) => "a mapping".into(),
        }
    }

    pub fn to_json(&self) -> Value {
        match &self.data {
            Data::Text(text) => Value::String(text.to_string()),
            Data::Literal(literal, _) => literal.to_json(),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Map(entries) => entries
                .iter()
                .map(|entry| (entry.key.to_string(), entry.value.to_json()))
                .collect(),
        }
    }
}
