//! Typed access to the keys of a definition, with errors that name the key and its place.

use crate::diagnostic::Diagnostic;
use crate::yaml::{Data, Entry, Node};

pub type Read<T> = Result<T, Diagnostic>;

pub fn wrong_type(key: &str, node: &Node<'_>, expected: &str) -> Diagnostic {
    let error = Diagnostic::error(format!(
        "`{key}` must be {expected}, not {}",
        node.describe()
    ))
    .at(node.position);
    match (&node.data, expected) {
        (Data::Literal(_, written), "a string") => error.hint(format!("quote it: \"{written}\"")),
        (Data::Text(_), "a number" | "a whole number, zero or more" | "true or false") => {
            error.hint("write it without quotes")
        }
        _ => error.hint("Kubernetes refuses this too; check the value and its indentation"),
    }
}

pub fn as_text<'n>(key: &str, node: &'n Node<'_>) -> Read<&'n str> {
    node.as_str()
        .ok_or_else(|| wrong_type(key, node, "a string"))
}

pub fn as_list<'n, 'a>(key: &str, node: &'n Node<'a>) -> Read<&'n [Node<'a>]> {
    node.as_list()
        .ok_or_else(|| wrong_type(key, node, "a list"))
}

pub fn as_map<'n, 'a>(key: &str, node: &'n Node<'a>) -> Read<&'n [Entry<'a>]> {
    node.as_map()
        .ok_or_else(|| wrong_type(key, node, "a mapping"))
}

pub fn text(parent: &Node<'_>, key: &str) -> Read<Option<String>> {
    parent
        .get(key)
        .map(|node| as_text(key, node).map(str::to_owned))
        .transpose()
}

pub fn required_text(parent: &Node<'_>, key: &str, owner: &str) -> Read<String> {
    as_map(owner, parent)?;
    let missing = || {
        Diagnostic::error(format!("`{owner}` has no `{key}`"))
            .at(parent.position)
            .hint("add it, or check its indentation")
    };
    text(parent, key)?.ok_or_else(missing)
}

pub fn flag(parent: &Node<'_>, key: &str) -> Read<Option<bool>> {
    parent
        .get(key)
        .map(|node| {
            node.as_bool()
                .ok_or_else(|| wrong_type(key, node, "true or false"))
        })
        .transpose()
}

pub fn list<'n, 'a>(parent: &'n Node<'a>, key: &str) -> Read<&'n [Node<'a>]> {
    parent.get(key).map_or(Ok(&[]), |node| as_list(key, node))
}

pub fn texts(parent: &Node<'_>, key: &str) -> Read<Vec<String>> {
    list(parent, key)?
        .iter()
        .map(|node| as_text(key, node).map(str::to_owned))
        .collect()
}

/// A name that becomes part of a file name or a URL.
pub fn path_safe_name(parent: &Node<'_>, key: &str, owner: &str) -> Read<String> {
    let name = required_text(parent, key, owner)?;
    let is_safe = name.len() <= 253
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.ends_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    if is_safe {
        return Ok(name);
    }
    Err(Diagnostic::error(format!("{:?} is not a valid `{owner}.{key}`", crate::text::shorten(&name, 80)))
        .at(parent.get(key).map_or(parent.position, |node| node.position))
        .hint("it names a folder of the output, so use only letters and digits, with `-` or `.` between them"))
}
