//! Reads the parts of a CRD that a tool gives every kind.

use crate::diagnostic::Position;
use crate::yaml::{self, MapEntry, Node};

/// `text` is a file beside this one. All of it counts as standing at `position`.
pub fn read(text: &str, position: Position) -> Node<'static> {
    let documents = yaml::readable_documents(text);
    Node::from_json(&documents[0].root.to_json(), position)
}

/// Returns a mapping with those of the keys copied in that `source` has.
pub fn with_copies<'a>(target: &Node<'a>, source: &Node<'a>, keys: &[&str]) -> Node<'a> {
    let copies = keys.iter().filter_map(|key| source.entry(key));
    let entries = target.entries().iter().chain(copies).cloned();
    Node::of_entries(entries.collect(), target.position)
}

/// Puts a CRD together. `spec` lacks the names and the versions, and each version its schema.
pub fn crd<'a>(
    spec: &Node<'a>,
    names: Node<'a>,
    versions: &[Node<'a>],
    root: &Node<'a>,
) -> Node<'a> {
    let schema = MapEntry::new("openAPIV3Schema", root.clone());
    let versions = versions
        .iter()
        .map(|version| version.with_entry(&["schema"], schema.clone()));
    let versions = Node::of_items(versions.collect(), spec.position);

    let spec = spec
        .with_entry(&[], MapEntry::new("names", names))
        .with_entry(&[], MapEntry::new("versions", versions));
    let position = spec.position;
    Node::of_entries(vec![MapEntry::new("spec", spec)], position)
}

/// Returns one of the parts of a skeleton.
pub fn part<'n>(skeleton: &'n Node<'static>, key: &str) -> &'n Node<'static> {
    skeleton.get(key).expect("the skeleton has this part")
}
