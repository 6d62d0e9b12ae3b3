//! Finds the place in a document to which a `$ref` leads.

use percent_encoding::percent_decode_str;

use crate::definition::access::{self, Read};
use crate::diagnostic::Diagnostic;
use crate::util::text::shorten;
use crate::yaml::{MapEntry, Node};

/// `reference` is the value of a `$ref`.
pub fn follow<'n, 'a>(reference: &Node<'_>, root: &'n MapEntry<'a>) -> Read<&'n MapEntry<'a>> {
    let text = access::as_text("$ref", reference)?;
    let Some(pointer) = text.strip_prefix('#') else {
        let error = Diagnostic::error("this `$ref` leads to another file or to an address");
        let hint = "crdbook follows only references that start with `#`; bundle the files into one";
        return Err(error.at(reference.position).hint(hint));
    };

    find(pointer, root).map_err(|error| error.at(reference.position))
}

/// `pointer` is a JSON pointer, such as `/definitions/Widget`.
pub fn find<'n, 'a>(pointer: &str, root: &'n MapEntry<'a>) -> Read<&'n MapEntry<'a>> {
    let nowhere = || {
        let shown = shorten(pointer, 200);
        Diagnostic::error(format!("the reference `#{shown}` leads nowhere"))
    };
    if !pointer.is_empty() && !pointer.starts_with('/') {
        return Err(nowhere().hint("write it as a path, such as `#/definitions/NAME`"));
    }

    let mut found = root;
    for step in percent_decode_str(pointer)
        .decode_utf8_lossy()
        .split('/')
        .skip(1)
    {
        let key = step.replace("~1", "/").replace("~0", "~");
        let entries = found.value.entries();
        // A document has thousands of definitions, and its entries are sorted.
        let Ok(place) = entries.binary_search_by(|entry| (*entry.key).cmp(&key)) else {
            return Err(nowhere().suggest(&key, entries.iter().map(|entry| &*entry.key)));
        };
        found = &entries[place];
    }
    Ok(found)
}
