//! Links the keys of the manifests in a code block to their fields.

use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, Kind, Outline, Sample, Schema, Step, Version};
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

struct Linker<'a> {
    kind: &'a Kind,
    version: &'a Version,
    /// The schema as the kind's page shows it, with the standard fields.
    shown: &'a Schema,
    root: &'a str,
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
        let linker = Linker {
            kind,
            version,
            shown: &Node::root(kind, version).schema,
            root,
        };
        linker.add_keys(&sample.outline, &mut Vec::new(), &mut manifests.keys);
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

impl Linker<'_> {
    fn add_keys(&self, outline: &Outline, steps: &mut Vec<Step>, keys: &mut KeyLinks) {
        for (step, part) in &outline.parts {
            steps.push(step.clone());
            if let Some(link) = self.link_to(steps) {
                keys.entry(part.position).or_insert(link);
            }
            self.add_keys(part, steps, keys);
            steps.pop();
        }
    }

    fn link_to(&self, steps: &[Step]) -> Option<KeyLink> {
        let field = self.shown.field_at_steps(steps)?;
        let path = self.shown.path_of(steps);
        let (path_on_page, hint) = match path.as_str() {
            "kind" => ("", page::summary(self.version)),
            "apiVersion" => return None,
            path => (path, prose::summary(field.own_words())),
        };
        Some(KeyLink {
            name: steps.last()?.key()?.to_owned(),
            url: self.root.to_owned() + &urls::field(self.kind, self.version, path_on_page),
            hint,
        })
    }
}
