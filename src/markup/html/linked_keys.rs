//! Colours a manifest, and links its keys to their fields.

use std::collections::BTreeMap;

use crdbook_core::diagnostic::Position;
use crdbook_core::model::{FieldPath, Outline, Schema, Step};

use super::escape;
use super::highlight::highlight;

// These noncharacters enclose each key while it is coloured. YAML takes them for letters.
const KEY_START: char = '\u{fdd0}';
const KEY_END: char = '\u{fdd1}';

/// Where a key leads.
pub struct KeyLink {
    pub url: String,
    /// What to show on hover. It may be empty.
    pub hint: String,
}

/// The keys that are links, by their positions in the code.
#[derive(Default)]
pub struct KeyLinks(BTreeMap<Position, LinkedKey>);

struct LinkedKey {
    name: String,
    link: KeyLink,
}

/// Gives the link for a key that sets the field at this path, if it is to have one.
pub type LinkTo<'a> = &'a dyn Fn(&FieldPath) -> Option<KeyLink>;

impl KeyLinks {
    /// Links each key of a manifest that is a field of the schema.
    pub fn add(&mut self, manifest: &Outline, schema: &Schema, link_to: LinkTo<'_>) {
        self.add_below(manifest, &mut Vec::new(), schema, link_to);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add_below(
        &mut self,
        value: &Outline,
        steps: &mut Vec<Step>,
        schema: &Schema,
        link_to: LinkTo<'_>,
    ) {
        // An alias leads to keys that stand above it. They belong to the field where they stand.
        let mut parts = Vec::from_iter(&value.parts);
        parts.sort_by_key(|(_, part)| part.position);

        for (step, part) in parts {
            steps.push(step.clone());
            if let Some(name) = step.key()
                && let Some(link) = schema.path_of_field(steps).and_then(|path| link_to(&path))
            {
                let name = name.to_owned();
                self.0
                    .entry(part.position)
                    .or_insert(LinkedKey { name, link });
            }
            self.add_below(part, steps, schema, link_to);
            steps.pop();
        }
    }
}

pub fn highlight_with_links(code: &str, language: &str, keys: &KeyLinks) -> String {
    if keys.is_empty() || code.contains([KEY_START, KEY_END]) {
        return highlight(code, language).to_string();
    }

    let (marked, links) = mark_keys(code, keys);
    let coloured = highlight(&marked, language);
    let mut pieces = coloured.split(KEY_START);
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for (piece, link) in pieces.zip(links) {
        let (key, after) = piece.split_once(KEY_END).unwrap_or(("", piece));
        html += &link_around(key, link);
        html += after;
    }
    html
}

/// A colour may start or end within the key. Its tag then follows the link, which it must not cross.
fn link_around(key: &str, link: &KeyLink) -> String {
    let mut text = String::new();
    let mut tags = String::new();
    for part in key.split_inclusive('>') {
        let (before_tag, tag) = part.split_at(part.find('<').unwrap_or(part.len()));
        text += before_tag;
        tags += tag;
    }

    let title = match link.hint.as_str() {
        "" => String::new(),
        hint => format!(" title=\"{}\"", escape(hint)),
    };
    format!("<a href=\"{}\"{title}>{text}</a>{tags}", escape(&link.url))
}

/// Encloses each key that is written as it reads, and lists the links of those in their order.
fn mark_keys<'a>(text: &str, keys: &'a KeyLinks) -> (String, Vec<&'a KeyLink>) {
    let mut marked = String::with_capacity(text.len());
    let mut links = Vec::new();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let mut copied_up_to = 0;
        for ((offset, _), column) in line.char_indices().zip(1..) {
            let Some(key) = keys
                .0
                .get(&Position::new(number, column))
                .filter(|_| offset >= copied_up_to)
            else {
                continue;
            };
            let start = offset + usize::from(line[offset..].starts_with(['"', '\'']));
            if line[start..].starts_with(&key.name) {
                marked += &line[copied_up_to..start];
                marked += &format!("{KEY_START}{}{KEY_END}", key.name);
                copied_up_to = start + key.name.len();
                links.push(&key.link);
            }
        }
        marked += &line[copied_up_to..];
    }
    (marked, links)
}
