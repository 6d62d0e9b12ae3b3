//! Writes a maintainer's sample as it was typed, in colour, with each key linked to its field.

use crdbook_core::model::{FieldPath, Sample, Schema};
use crdbook_project::samples;

use crate::markup::html::Html;
use crate::markup::html::linked_keys::{KeyLink, KeyLinks, highlight_with_links};
use crate::view::urls;

/// `shown` is the schema of the page on which the sample stands.
pub fn with_links(sample: &Sample, shown: &Schema) -> Html {
    let mut keys = KeyLinks::default();
    for outline in samples::outlines_in_text(sample) {
        keys.add(&outline, shown, &link_on_this_page);
    }
    Html::trusted(&highlight_with_links(&sample.text, "yaml", &keys))
}

fn link_on_this_page(path: &FieldPath) -> Option<KeyLink> {
    Some(KeyLink {
        url: urls::anchor(path.as_str()),
        hint: String::new(),
    })
}
