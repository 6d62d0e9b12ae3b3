//! Writes a maintainer's sample as it was typed, in colour, with each key linked to its field.

use std::collections::BTreeMap;

use super::escape;
use crate::diagnostic::Position;
use crate::load::samples::parsable_text;
use crate::model::{Sample, Schema, Step};
use crate::render::highlight::highlight;
use crate::render::values::Html;
use crate::view::urls;
use crate::yaml::{self, Data, Node};

// These noncharacters enclose each key while it is coloured. YAML takes them for letters.
const KEY_START: char = '\u{fdd0}';
const KEY_END: char = '\u{fdd1}';

/// A key of the sample that is a field of the page.
struct FieldKey {
    name: String,
    anchor: String,
}

/// The keys, by their line and column.
type FieldKeys = BTreeMap<(usize, usize), FieldKey>;

/// `shown` is the schema of the page on which the sample stands.
pub fn with_links(sample: &Sample, shown: &Schema) -> Html {
    if sample.text.contains([KEY_START, KEY_END]) {
        return Html::trusted(&highlight(&sample.text, "yaml"));
    }

    let mut keys = FieldKeys::new();
    for document in yaml::readable_documents(&parsable_text(sample)) {
        collect_keys(&document.root, shown, &mut Vec::new(), &mut keys);
    }
    let (marked, anchors) = mark_keys(&sample.text, &keys);

    let coloured = highlight(&marked, "yaml");
    let mut pieces = coloured.split(KEY_START);
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for (piece, anchor) in pieces.zip(anchors) {
        let (key, after) = piece.split_once(KEY_END).unwrap_or(("", piece));
        html += &link_around(key, anchor);
        html += after;
    }
    Html::trusted(&html)
}

/// A colour may start or end within the key. Its tag then follows the link, which it must not cross.
fn link_around(key: &str, anchor: &str) -> String {
    let mut text = String::new();
    let mut tags = String::new();
    for part in key.split_inclusive('>') {
        let (before_tag, tag) = part.split_at(part.find('<').unwrap_or(part.len()));
        text += before_tag;
        tags += tag;
    }
    format!("<a href=\"#{}\">{text}</a>{tags}", escape(anchor))
}

fn collect_keys(node: &Node<'_>, shown: &Schema, steps: &mut Vec<Step>, keys: &mut FieldKeys) {
    match &node.data {
        Data::List(items) => {
            for (index, item) in items.iter().enumerate() {
                steps.push(Step::Index(index));
                collect_keys(item, shown, steps, keys);
                steps.pop();
            }
        }
        Data::Map(entries) => {
            for entry in entries.iter() {
                steps.push(Step::Key(entry.key.to_string()));
                if shown.field_at_steps(steps).is_some() {
                    // An alias leads to keys that an earlier field has claimed.
                    keys.entry(place(entry.position)).or_insert(FieldKey {
                        name: entry.key.to_string(),
                        anchor: urls::encode(shown.path_of(steps).as_str()).into_owned(),
                    });
                }
                collect_keys(&entry.value, shown, steps, keys);
                steps.pop();
            }
        }
        Data::Text(_) | Data::Literal(..) => {}
    }
}

fn place(position: Position) -> (usize, usize) {
    (position.line as usize, position.column as usize)
}

/// Encloses each key that is written as it reads, and lists the anchors of those in their order.
fn mark_keys<'a>(text: &str, keys: &'a FieldKeys) -> (String, Vec<&'a str>) {
    let mut marked = String::with_capacity(text.len());
    let mut anchors = Vec::new();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let mut copied_up_to = 0;
        for ((offset, _), column) in line.char_indices().zip(1..) {
            let Some(key) = keys
                .get(&(number, column))
                .filter(|_| offset >= copied_up_to)
            else {
                continue;
            };
            let start = offset + usize::from(line[offset..].starts_with(['"', '\'']));
            if line[start..].starts_with(&key.name) {
                marked += &line[copied_up_to..start];
                marked += &format!("{KEY_START}{}{KEY_END}", key.name);
                copied_up_to = start + key.name.len();
                anchors.push(key.anchor.as_str());
            }
        }
        marked += &line[copied_up_to..];
    }
    (marked, anchors)
}
