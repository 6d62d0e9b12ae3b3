//! Finds the place in a document to which a `$ref` leads.

use percent_encoding::percent_decode_str;

use crate::definition::access::{self, Read};
use crate::diagnostic::{Diagnostic, Position};
use crate::util::text::shorten;
use crate::yaml::{MapEntry, Node};

/// A schema that a reference can lead to.
#[derive(Clone, Copy)]
pub struct Definition<'n, 'a> {
    /// The last key on the way to it.
    pub name: &'n str,
    pub position: Position,
    pub node: &'n Node<'a>,
}

impl<'n, 'a> Definition<'n, 'a> {
    pub fn under(entry: &'n MapEntry<'a>) -> Self {
        Self {
            name: &entry.key,
            position: entry.position,
            node: &entry.value,
        }
    }

    fn child(self, key: &str) -> Option<Self> {
        if let Some(items) = self.node.as_list() {
            let node = items.get(key.parse::<usize>().ok()?)?;
            let position = node.position;
            return Some(Self {
                position,
                node,
                ..self
            });
        }

        // A document has thousands of definitions, and its entries are sorted.
        let entries = self.node.entries();
        let place = entries
            .binary_search_by(|entry| (*entry.key).cmp(key))
            .ok()?;
        Some(Self::under(&entries[place]))
    }
}

/// `reference` is the value of a `$ref`.
pub fn follow<'n, 'a>(reference: &Node<'_>, root: &'n Node<'a>) -> Read<Definition<'n, 'a>> {
    let text = access::as_text("$ref", reference)?;
    let Some(pointer) = text.strip_prefix('#') else {
        let error = Diagnostic::error("this `$ref` leads to another file or to an address");
        let hint = "crdbook follows only references that start with `#`; bundle the files into one";
        return Err(error.at(reference.position).hint(hint));
    };

    find(pointer, root).map_err(|error| error.at(reference.position))
}

/// `pointer` is a JSON pointer, such as `/definitions/Widget`.
pub fn find<'n, 'a>(pointer: &str, root: &'n Node<'a>) -> Read<Definition<'n, 'a>> {
    let nowhere = || {
        let shown = shorten(pointer, 200);
        Diagnostic::error(format!("the reference `#{shown}` leads nowhere"))
    };
    if !pointer.is_empty() && !pointer.starts_with('/') {
        return Err(nowhere().hint("write it as a path, such as `#/definitions/NAME`"));
    }

    let mut found = Definition {
        name: "schema",
        position: root.position,
        node: root,
    };
    for step in percent_decode_str(pointer)
        .decode_utf8_lossy()
        .split('/')
        .skip(1)
    {
        let key = step.replace("~1", "/").replace("~0", "~");
        let keys = found.node.entries().iter().map(|entry| &*entry.key);
        found = found
            .child(&key)
            .ok_or_else(|| nowhere().suggest(&key, keys))?;
    }
    Ok(found)
}
