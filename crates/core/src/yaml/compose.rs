//! Makes a tree of parts from a file and of plain values, which stand at a position that is given.

use std::borrow::Cow;

use serde_json::Value;

use super::scalar::Literal;
use super::tree::{Data, MapEntry, Node};
use crate::diagnostic::Position;

impl<'a> Node<'a> {
    pub fn from_json(value: &Value, position: Position) -> Self {
        let literal = |literal| Data::Literal(literal, Cow::Owned(value.to_string()));
        let data = match value {
            Value::Null => literal(Literal::Null),
            Value::Bool(flag) => literal(Literal::Bool(*flag)),
            Value::Number(number) => literal(Literal::Number(number.clone())),
            Value::String(text) => Data::Text(Cow::Owned(text.clone())),
            Value::Array(items) => Data::List(
                items
                    .iter()
                    .map(|item| Self::from_json(item, position))
                    .collect(),
            ),
            Value::Object(fields) => {
                let entries = fields.iter().map(|(key, field)| {
                    MapEntry::new(key.clone(), Self::from_json(field, position))
                });
                return Self::of_entries(entries.collect(), position);
            }
        };
        Self { position, data }
    }

    /// Of two entries with one key, the later counts.
    pub fn of_entries(mut entries: Vec<MapEntry<'a>>, position: Position) -> Self {
        let data = Data::take_map(&mut entries, 0, &mut Vec::new());
        Self { position, data }
    }

    pub fn of_items(items: Vec<Self>, position: Position) -> Self {
        let data = Data::List(items.into());
        Self { position, data }
    }

    /// Returns the same tree with each of its positions changed, for a text inside another.
    pub fn moved(&self, place: &dyn Fn(Position) -> Position) -> Self {
        let data = match &self.data {
            Data::List(items) => Data::List(items.iter().map(|item| item.moved(place)).collect()),
            Data::Map(entries) => {
                let moved = entries.iter().map(|entry| MapEntry {
                    position: place(entry.position),
                    value: entry.value.moved(place),
                    ..entry.clone()
                });
                Data::Map(moved.collect())
            }
            scalar => scalar.clone(),
        };
        Self {
            position: place(self.position),
            data,
        }
    }

    /// Returns this mapping with one more entry, in the mapping to which the keys lead.
    pub fn with_entry(&self, keys: &[&'static str], entry: MapEntry<'a>) -> Self {
        let own = match keys.split_first() {
            None => entry,
            Some((first, rest)) => {
                let empty = Self::of_entries(Vec::new(), self.position);
                MapEntry::new(
                    *first,
                    self.get(first).unwrap_or(&empty).with_entry(rest, entry),
                )
            }
        };
        Self::of_entries([self.entries(), &[own]].concat(), self.position)
    }

    /// Returns this mapping with a key set to a plain value.
    pub fn with_value(&self, key: &'static str, value: impl Into<Value>) -> Self {
        let node = Self::from_json(&value.into(), self.position);
        self.with_entry(&[], MapEntry::new(key, node))
    }
}
