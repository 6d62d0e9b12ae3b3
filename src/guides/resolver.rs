//! Resolves the links and the manifests of one text, and keeps what it learns on the way.

use std::collections::BTreeSet;

use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, FieldPath, Kind, Sample, Schema, Version};
use crdbook_project::samples;

use super::files::PageFile;
use super::links::LinkResolver;
use super::resolution::{Link, LinkFault};
use crate::markup::html::linked_keys::{KeyLink, KeyLinks};
use crate::view::fields::Node;
use crate::view::{page, urls};

pub struct PageResolver<'a> {
    links: &'a LinkResolver<'a>,
    from: &'a PageFile<'a>,
    /// The way from the page up to the site's root.
    root: String,
    /// Each comes with its offset in the text.
    pub faults: Vec<(LinkFault<'a>, usize)>,
    /// The paths in the repository of the images that it shows from outside the pages.
    pub media: BTreeSet<String>,
    /// The folders of the kinds that it has a manifest of, or a link to.
    pub kinds: BTreeSet<String>,
}

impl<'a> PageResolver<'a> {
    pub fn new(links: &'a LinkResolver<'a>, from: &'a PageFile<'a>, root: String) -> Self {
        Self {
            links,
            from,
            root,
            faults: Vec::new(),
            media: BTreeSet::new(),
            kinds: BTreeSet::new(),
        }
    }

    /// Returns the target that works in the site, or `None` to leave the link as it is.
    ///
    /// `offset` is where the link starts in the text.
    pub fn resolve(&mut self, link: Link<'_>, offset: usize) -> Option<String> {
        let resolution = self.links.follow(link, self.from);
        self.faults
            .extend(resolution.fault.map(|fault| (fault, offset)));
        self.media.extend(resolution.media);
        self.kinds.extend(resolution.kind.map(urls::kind_folder));
        resolution.address.map(|address| address.href(&self.root))
    }

    /// Links the keys of the manifests in a code block. `info` is what follows the opening fence.
    pub fn keys_in(&mut self, code: &str, info: &str) -> KeyLinks {
        let mut keys = KeyLinks::default();
        if !code.contains("kind") {
            return keys;
        }

        for sample in samples::in_code_block(code, info) {
            let Some((kind, version)) = subject_of(&sample, self.links.catalog) else {
                continue;
            };
            // The kind's page has the standard fields too.
            let shown = Node::root(kind, version).schema;
            let link_to = |path: &FieldPath| link_to_field(kind, version, &shown, path, &self.root);
            keys.add(&sample.outline, &shown, &link_to);
            self.kinds.insert(urls::kind_folder(kind));
        }
        keys
    }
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
