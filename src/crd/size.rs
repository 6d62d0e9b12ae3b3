//! How large a definition is to Kubernetes, which measures it as Go writes JSON.

use super::schema_entries;
use crate::model::{Size, Version};
use crate::yaml::{Data, Entry, Node};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

pub(super) fn measure(object: &Node<'_>, versions: &[Version]) -> Size {
    let (schemas, applied) = (schema_entries(object), applied(object));
    // The server stores a schema once when all versions have the same one.
    let is_hoisted = versions
        .windows(2)
        .all(|pair| pair[0].schema == pair[1].schema);
    let repeats: usize = schemas
        .iter()
        .skip(1)
        .filter(|_| is_hoisted)
        .map(|schema| json_size(&schema.value))
        .sum();
    let mut descriptions = 0;
    for schema in schemas {
        each_description(&schema.value, 0, &mut |found| descriptions += found.bytes);
    }
    Size {
        applied: applied.total,
        stored: applied.object - repeats,
        descriptions,
    }
}

pub struct Applied {
    /// The object alone, as JSON.
    pub object: usize,
    /// Its annotations, once `kubectl apply` has added a copy of the object to them.
    pub total: usize,
}

pub fn applied(object: &Node<'_>) -> Applied {
    let size = json_size(object);
    let metadata = object
        .get("metadata")
        .and_then(Node::as_map)
        .unwrap_or_default();
    let (copy, others) = match metadata.iter().find(|entry| entry.key == "annotations") {
        None => (size + r#""annotations":{},"#.len(), 0),
        Some(entry) => {
            let kept = || {
                entry
                    .value
                    .as_map()
                    .unwrap_or_default()
                    .iter()
                    .filter(|entry| entry.key != LAST_APPLIED)
            };
            let others = kept()
                .map(|entry| entry.key.len() + entry.value.as_str().map_or(0, str::len))
                .sum();
            (
                size - json_size(&entry.value) + enclosed(kept().map(entry_size)),
                others,
            )
        }
    };
    Applied {
        object: size,
        total: others + LAST_APPLIED.len() + copy + "\n".len(),
    }
}

/// A `description` keyword of a schema.
pub struct Description<'n, 'a> {
    pub entry: &'n Entry<'a>,
    /// 0 for the kind, 1 for `spec`, 2 for its fields.
    pub depth: usize,
    /// What removing it saves.
    pub bytes: usize,
}

/// The keywords whose value is a mapping from names to schemas.
pub const NAMED_SCHEMAS: [&str; 3] = ["properties", "patternProperties", "definitions"];
/// The keywords whose value is a schema or a list of schemas.
pub const INNER_SCHEMAS: [&str; 6] = [
    "items",
    "additionalProperties",
    "not",
    "allOf",
    "anyOf",
    "oneOf",
];

pub fn each_description<'n, 'a>(
    schema: &'n Node<'a>,
    depth: usize,
    visit: &mut impl FnMut(Description<'n, 'a>),
) {
    let entries = schema.as_map().unwrap_or_default();
    for entry in entries {
        if entry.key == "description" {
            visit(Description {
                entry,
                depth,
                bytes: entry_size(entry) + usize::from(entries.len() > 1),
            });
        } else if NAMED_SCHEMAS.contains(&&*entry.key) {
            entry
                .value
                .as_map()
                .unwrap_or_default()
                .iter()
                .for_each(|field| each_description(&field.value, depth + 1, visit));
        } else if INNER_SCHEMAS.contains(&&*entry.key) {
            let inner = entry
                .value
                .as_list()
                .unwrap_or(std::slice::from_ref(&entry.value));
            inner
                .iter()
                .for_each(|schema| each_description(schema, depth, visit));
        }
    }
}

fn json_size(node: &Node<'_>) -> usize {
    match &node.data {
        Data::Text(text) => string_size(text),
        Data::Literal(literal, _) => literal.to_json().to_string().len(),
        Data::List(items) => enclosed(items.iter().map(json_size)),
        Data::Map(entries) => enclosed(entries.iter().map(entry_size)),
    }
}

fn entry_size(entry: &Entry<'_>) -> usize {
    string_size(&entry.key) + ":".len() + json_size(&entry.value)
}

/// With brackets around the members and commas between them.
fn enclosed(members: impl Iterator<Item = usize>) -> usize {
    members.map(|size| size + 1).sum::<usize>().max(1) + 1
}

/// Go writes `<`, `>`, `&`, the line separators and most control characters as `\uXXXX`.
fn string_size(text: &str) -> usize {
    // Without a table or a branch, this compiles to vector instructions.
    let extra = |&byte: &u8| {
        let is_short = (byte == b'"') | (byte == b'\\') | (8..=13).contains(&byte) & (byte != 11);
        let is_long = (byte == b'<') | (byte == b'>') | (byte == b'&') | (byte < 0x20);
        u8::from(is_short) + 5 * u8::from(is_long & !is_short)
    };
    let escapes: usize = text
        .as_bytes()
        .chunks(48)
        .map(|chunk| usize::from(chunk.iter().map(extra).sum::<u8>()))
        .sum();
    let separators = if text.is_ascii() {
        0
    } else {
        text.matches(['\u{2028}', '\u{2029}']).count()
    };
    text.len() + 2 + escapes + 3 * separators
}
