//! Writes a maintainer's sample as it was typed, in colour, with each key linked to its field.

use crdbook_core::model::{Sample, Schema, Step};
use crdbook_core::yaml::{self, Data, Node};
use crdbook_project::samples::parsable_text;

use crate::markup::html::Html;
use crate::markup::html::linked_keys::{KeyLink, KeyLinks, highlight_with_links};
use crate::view::urls;

/// `shown` is the schema of the page on which the sample stands.
pub fn with_links(sample: &Sample, shown: &Schema) -> Html {
    let mut keys = KeyLinks::new();
    for document in yaml::readable_documents(&parsable_text(sample)) {
        collect_keys(&document.root, shown, &mut Vec::new(), &mut keys);
    }
    Html::trusted(&highlight_with_links(&sample.text, "yaml", &keys))
}

fn collect_keys(node: &Node<'_>, shown: &Schema, steps: &mut Vec<Step>, keys: &mut KeyLinks) {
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
                    keys.entry(entry.position).or_insert(KeyLink {
                        name: entry.key.to_string(),
                        url: format!("#{}", urls::encode(shown.path_of(steps).as_str())),
                        hint: String::new(),
                    });
                }
                collect_keys(&entry.value, shown, steps, keys);
                steps.pop();
            }
        }
        Data::Text(_) | Data::Literal(..) => {}
    }
}
