//! Links the keys of the manifests in a code block to their fields.

use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, FieldPath, Kind, Sample, Schema, Version};
use crdbook_project::samples;

use crate::markup::html::linked_keys::{KeyLink, KeyLinks};
use crate::view::fields::Node;
use crate::view::{page, urls};

#[derive(Default)]
pub struct Manifests<'c> {
    pub keys: KeyLinks,
    /// The kinds that they are of.
    pub kinds: Vec<&'c Kind>,
}

/// `info` is what follows the opening fence, and `root` is the way from the page to the site's root.
pub fn in_code_block<'c>(
    code: &str,
    info: &str,
    catalog: &'c Catalog,
    root: &str,
) -> Manifests<'c> {
    let mut manifests = Manifests::default();
    if !code.contains("kind") {
        return manifests;
    }

    for sample in samples::in_code_block(code, info) {
        let Some((kind, version)) = subject_of(&sample, catalog) else {
            continue;
        };
        // The kind's page has the standard fields too.
        let shown = Node::root(kind, version).schema;
        let link_to = |path: &FieldPath| link_to_field(kind, version, &shown, path, root);
        manifests.keys.add(&sample.outline, &shown, &link_to);
        manifests.kinds.push(kind);
    }
    manifests
}

/// An excerpt may leave out its `apiVersion`.
fn subject_of<'c>(sample: &Sample, catalog: &'c Catalog) -> Option<(&'c Kind, &'c Version)> {
    if !sample.version.is_empty() {
        let kind = catalog.get(sample.kind_key())?;
        return Some((kind, kind.version(&sample.version)?));
    }

    let kinds = catalog.kinds().iter();
    match Vec::from_iter(kinds.filter(|kind| kind.name == sample.kind))[..] {
        [only] => Some((only, only.default_version())),
        _ => None,
    }
}

fn link_to_field(
    kind: &Kind,
    version: &Version,
    shown: &Schema,
    path: &FieldPath,
    root: &str,
) -> Option<KeyLink> {
    let (path_on_page, hint) = match path.as_str() {
        "kind" => ("", page::summary(version)),
        "apiVersion" => return None,
        other => (
            other,
            prose::summary(shown.field_at(&path.names())?.own_words()),
        ),
    };
    Some(KeyLink {
        url: root.to_owned() + &urls::field(kind, version, path_on_page),
        hint,
    })
}
