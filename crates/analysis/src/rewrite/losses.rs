//! Compares an old bundle with the one that is to replace it, apart from their descriptions.

use std::collections::BTreeSet;

use crdbook_core::definition::is_definition;
use crdbook_core::yaml::{self, Document, Node};

/// Whether the old text has only definitions, and the new one has each of their versions.
pub fn is_redundant(old: &str, new: &str) -> bool {
    let (Some(old), Some(new)) = (documents_of(old), documents_of(new)) else {
        return false;
    };

    objects_in(&old).all(|old| {
        let name = old.text_at(&["metadata", "name"]);
        let mut namesakes =
            objects_in(&new).filter(|new| new.text_at(&["metadata", "name"]) == name);
        is_definition(old) && namesakes.any(|new| has_all_versions(new, old))
    })
}

/// Returns `None` if any part of the text is not YAML.
fn documents_of(text: &str) -> Option<Vec<Document<'_>>> {
    let mut documents = Vec::new();
    for chunk in yaml::split(text) {
        documents.extend(chunk.parse().ok()?);
    }
    Some(documents)
}

fn objects_in<'a>(documents: &'a [Document<'a>]) -> impl Iterator<Item = &'a Node<'a>> {
    documents
        .iter()
        .flat_map(|document| document.root.objects())
}

fn has_all_versions(new: &Node<'_>, old: &Node<'_>) -> bool {
    version_names(old).is_subset(&version_names(new))
}

fn version_names<'a>(definition: &'a Node<'a>) -> BTreeSet<&'a str> {
    let versions = definition.items_at(&["spec", "versions"]).iter();
    versions
        .filter_map(|version| version.text_at(&["name"]))
        .collect()
}
