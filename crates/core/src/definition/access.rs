//! Typed access to the keys of a definition, with errors that name the key and its place.

use crate::diagnostic::{Diagnostic, Position};
use crate::model::Expected;
use crate::util::text::shorten;
use crate::yaml::{Data, MapEntry, Node};

/// Kubernetes allows no longer name.
const LONGEST_NAME: usize = 253;

pub type Read<T> = Result<T, Diagnostic>;

pub fn wrong_type(key: &str, node: &Node<'_>, expected: Expected) -> Diagnostic {
    let error = wrong_value(key, node, expected.in_words());
    let better_hint = match (&node.data, expected) {
        (Data::Literal(_, written), Expected::Text) => format!("quote it: \"{written}\""),
        (Data::Text(_), Expected::Number | Expected::Count | Expected::Flag) => {
            "write it without quotes".to_owned()
        }
        _ => return error,
    };
    Diagnostic {
        hints: vec![better_hint],
        ..error
    }
}

/// `expected` completes the words "must be".
pub fn wrong_value(key: &str, node: &Node<'_>, expected: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "`{key}` must be {expected}, not {}",
        node.describe()
    ))
    .at(node.position)
    .hint("Kubernetes refuses this too; check the value and its indentation")
}

pub fn as_text<'n>(key: &str, node: &'n Node<'_>) -> Read<&'n str> {
    node.as_str()
        .ok_or_else(|| wrong_type(key, node, Expected::Text))
}

pub fn as_list<'n, 'a>(key: &str, node: &'n Node<'a>) -> Read<&'n [Node<'a>]> {
    node.as_list()
        .ok_or_else(|| wrong_type(key, node, Expected::List))
}

pub fn as_map<'n, 'a>(key: &str, node: &'n Node<'a>) -> Read<&'n [MapEntry<'a>]> {
    node.as_map()
        .ok_or_else(|| wrong_type(key, node, Expected::Mapping))
}

pub fn text(parent: &Node<'_>, key: &str) -> Read<Option<String>> {
    match parent.get(key) {
        Some(node) => Ok(Some(as_text(key, node)?.to_owned())),
        None => Ok(None),
    }
}

/// `parent_name` is what an error calls the parent, such as `spec.names`.
pub fn required_text(parent: &Node<'_>, key: &str, parent_name: &str) -> Read<String> {
    as_map(parent_name, parent)?;
    text(parent, key)?.ok_or_else(|| {
        Diagnostic::error(format!("`{parent_name}` has no `{key}`"))
            .at(parent.position)
            .hint("add it, or check its indentation")
    })
}

pub fn flag(parent: &Node<'_>, key: &str) -> Read<Option<bool>> {
    let Some(node) = parent.get(key) else {
        return Ok(None);
    };
    node.as_bool()
        .map(Some)
        .ok_or_else(|| wrong_type(key, node, Expected::Flag))
}

/// A list that is absent counts as empty.
pub fn list<'n, 'a>(parent: &'n Node<'a>, key: &str) -> Read<&'n [Node<'a>]> {
    parent.get(key).map_or(Ok(&[]), |node| as_list(key, node))
}

pub fn texts(parent: &Node<'_>, key: &str) -> Read<Vec<String>> {
    list(parent, key)?
        .iter()
        .map(|node| as_text(key, node).map(str::to_owned))
        .collect()
}

/// Reads a name that becomes part of a file name or a URL.
pub fn path_safe_name(parent: &Node<'_>, key: &str, parent_name: &str) -> Read<String> {
    let name = required_text(parent, key, parent_name)?;
    check_path_safe(
        &name,
        &format!("{parent_name}.{key}"),
        position_of(parent, key),
    )?;
    Ok(name)
}

/// `subject` is what an error calls the name.
pub fn check_path_safe(name: &str, subject: &str, position: Position) -> Read<()> {
    if is_path_safe(name) {
        return Ok(());
    }

    let message = format!("{:?} is not a valid `{subject}`", shorten(name, 80));
    Err(Diagnostic::error(message).at(position).hint(
        "it names a folder of the output, so use only letters and digits, \
         with `-` or `.` between them",
    ))
}

fn is_path_safe(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.ends_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

/// Returns the position of a key's value, or of the parent if the key is absent.
pub fn position_of(parent: &Node<'_>, key: &str) -> Position {
    parent.get(key).unwrap_or(parent).position
}
