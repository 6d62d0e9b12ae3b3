//! The fast path for a short list or mapping on one line, such as `[a, b]` or `{type: string}`.
//!
//! People type these into a file of block style. It takes only single words, and else gives up.

use super::scalar;
use super::tree::{Data, MapEntry, Node, Remark};
use crate::diagnostic::Position;
use crate::util::text::indent_of;

/// A longer line is left to the general parser, which has a limit on the length of a key.
const LONGEST_LINE: usize = 512;

/// A part of the line.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    position: Position,
}

/// `text` starts at `position` with the opening bracket, and reaches to the end of its line.
pub fn collection<'a>(
    text: &'a str,
    position: Position,
    remarks: &mut Vec<Remark>,
) -> Option<Data<'a>> {
    if text.len() > LONGEST_LINE {
        return None;
    }

    let whole = Piece { text, position };
    match text.as_bytes() {
        [b'[', .., b']'] => {
            let items = whole.members().into_iter().map(Piece::as_scalar);
            Some(Data::List(items.collect::<Option<_>>()?))
        }
        [b'{', .., b'}'] => {
            let entries = whole.members().into_iter().map(Piece::as_entry);
            Some(Data::take_map(
                &mut entries.collect::<Option<_>>()?,
                0,
                remarks,
            ))
        }
        _ => None,
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b'/')
}

impl<'a> Piece<'a> {
    /// Lists what stands between its brackets and commas.
    fn members(self) -> Vec<Self> {
        let inside = &self.text[1..self.text.len() - 1];
        if inside.is_empty() {
            return Vec::new();
        }

        let mut members = Vec::new();
        let mut offset = 1;
        for member in inside.split(',') {
            members.push(self.trimmed_part(offset, member));
            offset += member.len() + ",".len();
        }
        members
    }

    fn as_entry(self) -> Option<MapEntry<'a>> {
        let (key, value) = self.text.split_once(": ")?;
        // A key such as `on` is no string, and the general parser has a remark for it.
        if !is_word(key) || scalar::resolve(key).is_some() {
            return None;
        }
        Some(MapEntry {
            key: key.into(),
            position: self.position,
            merged: false,
            value: self
                .trimmed_part(key.len() + ": ".len(), value)
                .as_scalar()?,
        })
    }

    fn as_scalar(self) -> Option<Node<'a>> {
        is_word(self.text).then(|| Node {
            position: self.position,
            data: Data::of_plain(self.text.into()),
        })
    }

    /// `part` stands at `offset` in its text.
    fn trimmed_part(self, offset: usize, part: &'a str) -> Self {
        let mut position = self.position;
        position.column += (offset + indent_of(part)) as u32;
        Self {
            text: part.trim_matches(' '),
            position,
        }
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && text.bytes().all(is_word_byte)
}
