//! Measures a definition as Kubernetes does, which is by the JSON that Go writes for it.

use super::descriptions::{Description, visit_descriptions};
use super::layout::schema_entries;
use crate::model::{Size, Version};
use crate::yaml::{Data, MapEntry, Node};

/// Client-side apply keeps a copy of the object in this annotation.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

pub(super) fn measure(definition: &Node<'_>, versions: &[Version]) -> Size {
    let whole = json_size(definition);
    let mut descriptions = 0;
    visit_descriptions(definition, |description, _| {
        descriptions += of_description(description)
    });

    Size {
        applied: annotations_after_apply(definition, whole),
        stored: whole - repeated_schemas(definition, versions),
        descriptions,
    }
}

/// Returns the size of a definition's annotations after a client-side `kubectl apply`.
pub fn applied(definition: &Node<'_>) -> usize {
    annotations_after_apply(definition, json_size(definition))
}

/// Returns how many bytes are saved by removing a description.
pub fn of_description(description: Description<'_>) -> usize {
    let comma = if description.has_siblings {
        ",".len()
    } else {
        0
    };
    entry_size(description.entry) + comma
}

fn annotations_after_apply(definition: &Node<'_>, whole: usize) -> usize {
    let metadata = definition.entries_at(&["metadata"]);
    let Some(annotations) = metadata.iter().find(|entry| entry.key == "annotations") else {
        return last_applied_size(whole + r#""annotations":{},"#.len());
    };

    // The copy leaves out any earlier copy.
    let others: Vec<&MapEntry<'_>> = annotations
        .value
        .entries()
        .iter()
        .filter(|entry| entry.key != LAST_APPLIED)
        .collect();
    let others_as_json = bracketed(others.iter().map(|entry| entry_size(entry)));
    let copy = whole - json_size(&annotations.value) + others_as_json;

    let others_as_text: usize = others
        .iter()
        .map(|entry| entry.key.len() + entry.value.as_str().map_or(0, str::len))
        .sum();
    others_as_text + last_applied_size(copy)
}

fn last_applied_size(copy: usize) -> usize {
    LAST_APPLIED.len() + copy + "\n".len()
}

/// When all versions have the same schema, the server stores only one. This is what that saves.
fn repeated_schemas(definition: &Node<'_>, versions: &[Version]) -> usize {
    if versions
        .windows(2)
        .any(|pair| pair[0].schema != pair[1].schema)
    {
        return 0;
    }
    schema_entries(definition)
        .iter()
        .skip(1)
        .map(|schema| json_size(&schema.value))
        .sum()
}

fn json_size(node: &Node<'_>) -> usize {
    match &node.data {
        Data::Text(text) => string_size(text),
        Data::Literal(literal, _) => literal.to_json().to_string().len(),
        Data::List(items) => bracketed(items.iter().map(json_size)),
        Data::Map(entries) => bracketed(entries.iter().map(entry_size)),
    }
}

fn entry_size(entry: &MapEntry<'_>) -> usize {
    string_size(&entry.key) + ":".len() + json_size(&entry.value)
}

/// Adds up the members of a list or mapping, with their commas and the two brackets.
fn bracketed(members: impl ExactSizeIterator<Item = usize>) -> usize {
    let commas = members.len().saturating_sub(1);
    members.sum::<usize>() + commas + "{}".len()
}

fn string_size(text: &str) -> usize {
    // Summing bytes compiles to vector instructions. In a chunk this short, they cannot overflow.
    const CHUNK_BYTES: usize = 48;

    let mut size = text.len() + "\"\"".len();
    for chunk in text.as_bytes().chunks(CHUNK_BYTES) {
        size += usize::from(chunk.iter().copied().map(bytes_added_by_escape).sum::<u8>());
    }
    if !text.is_ascii() {
        // Go also escapes the line and paragraph separators, which makes six bytes of three.
        size += 3 * text.matches(['\u{2028}', '\u{2029}']).count();
    }
    size
}

/// Go has escapes of two bytes, such as `\n`, and of six, such as `\u003c` for `<`.
///
/// This is written without branches, for speed.
fn bytes_added_by_escape(byte: u8) -> u8 {
    let is_named_control =
        (byte == 0x08) | (byte == b'\t') | (byte == b'\n') | (byte == 0x0c) | (byte == b'\r');
    let is_short = (byte == b'"') | (byte == b'\\') | is_named_control;
    let is_long = (byte == b'<') | (byte == b'>') | (byte == b'&') | ((byte < b' ') & !is_short);
    u8::from(is_short) + 5 * u8::from(is_long)
}
