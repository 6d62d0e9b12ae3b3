//! A parsed document. It borrows from the text and lives only while a definition is read.

use std::borrow::Cow;
use std::rc::Rc;

use serde_json::Value;

use super::scalar::Literal;
use crate::diagnostic::Position;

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
    Duplicate { earlier_line: u32 },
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
    /// Sorted by key, each key once.
    Map(Rc<[Entry<'a>]>),
}

#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub position: Position,
    /// Whether a `<<` brought it here. Overriding such a key is no mistake.
    pub merged: bool,
    pub value: Node<'a>,
}

impl<'a> Data<'a> {
    /// Takes the entries from `start` on. Of equal keys the last wins.
    pub(super) fn map(stack: &mut Vec<Entry<'a>>, start: usize, remarks: &mut Vec<Remark>) -> Self {
        if stack[start..].is_sorted_by(|a, b| a.key < b.key) {
            return Self::Map(stack.drain(start..).collect());
        }
        let mut entries = stack.split_off(start);
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        entries.dedup_by(|later, kept| {
            if later.key != kept.key {
                return false;
            }
            if !later.merged && !kept.merged {
                let kind = RemarkKind::Duplicate {
                    earlier_line: kept.position.line,
                };
                remarks.push(Remark {
                    position: later.position,
                    key: later.key.to_string(),
                    kind,
                });
            }
            std::mem::swap(later, kept);
            true
        });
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

    pub fn as_map(&self) -> Option<&[Entry<'a>]> {
        if let Data::Map(entries) = &self.data {
            Some(entries)
        } else {
            None
        }
    }

    /// A null value counts as no entry, as it does to Kubernetes.
    pub fn entry(&self, key: &str) -> Option<&Entry<'a>> {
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

    /// The items of a `List`, or of a bare list.
    pub fn list_items(&self) -> Option<&[Node<'a>]> {
        let is_list = self
            .text_at(&["kind"])
            .is_some_and(|kind| kind.ends_with("List"));
        self.as_list()
            .or_else(|| self.get("items").filter(|_| is_list)?.as_list())
    }

    /// The objects in a document: itself, or the items of a list.
    pub fn objects(&self) -> Vec<&Node<'a>> {
        match self.list_items() {
            Some(items) => items.iter().flat_map(Node::objects).collect(),
            None => vec![self],
        }
    }

    /// For messages: "a list", "the boolean true".
    pub fn describe(&self) -> String {
        match &self.data {
            Data::Text(text) => format!("the string {:?}", crate::text::shorten(text, 40)),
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
