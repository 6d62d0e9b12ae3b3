//! Reads lists of links as MkDocs writes its `nav`: `site.nav` and `site.links`.

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml::{Data, MapEntry, Node};

#[derive(Clone, Debug)]
pub enum Nav {
    Entries(Vec<NavEntry>),
    /// A `mkdocs.yml`, or the `SUMMARY.md` of an mdBook.
    File(PathBuf),
}

#[derive(Clone, Debug, Default)]
pub struct NavEntry {
    pub title: Option<String>,
    /// A page, a folder or an address, as it was written.
    pub target: Option<String>,
    pub children: Vec<NavEntry>,
    pub position: Position,
}

impl Nav {
    pub fn of(node: &Node<'_>) -> Result<Self, Diagnostic> {
        match node.as_str() {
            Some(file) => Ok(Self::File(file.into())),
            None => entries(node).map(Self::Entries),
        }
    }
}

/// Takes a list, or a mapping from titles to targets.
pub fn entries(node: &Node<'_>) -> Result<Vec<NavEntry>, Diagnostic> {
    let mut found = Vec::new();
    for item in node.as_list_or_self() {
        if let Some(target) = item.as_str() {
            found.push(NavEntry {
                target: Some(target.to_owned()),
                position: item.position,
                ..NavEntry::default()
            });
            continue;
        }

        let mut titled = Vec::from_iter(item.as_map().ok_or_else(|| no_entry(item))?);
        titled.sort_by_key(|entry| entry.position);
        for entry in titled {
            found.push(titled_entry(entry)?);
        }
    }
    Ok(found)
}

/// Reads `site.links`, where each entry is a title and an address.
pub fn links(node: &Node<'_>) -> Result<Vec<NavEntry>, Diagnostic> {
    let links = entries(node)?;
    let is_incomplete = |link: &&NavEntry| link.title.is_none() || link.target.is_none();
    if let Some(link) = links.iter().find(is_incomplete) {
        let error = Diagnostic::error("an entry of `site.links` needs a title and one address");
        return Err(error
            .at(link.position)
            .hint("write `Blog: https://example.com/blog`"));
    }
    Ok(links)
}

fn titled_entry(entry: &MapEntry<'_>) -> Result<NavEntry, Diagnostic> {
    let (target, children) = match &entry.value.data {
        Data::Text(target) => (Some(target.to_string()), Vec::new()),
        Data::Literal(..) => return Err(no_entry(&entry.value).at(entry.position)),
        Data::List(_) | Data::Map(_) => (None, entries(&entry.value)?),
    };
    Ok(NavEntry {
        title: Some(entry.key.to_string()),
        target,
        children,
        position: entry.position,
    })
}

fn no_entry(node: &Node<'_>) -> Diagnostic {
    let message = format!(
        "expected a page or an address, but found {}",
        node.describe()
    );
    Diagnostic::error(message)
        .at(node.position)
        .hint("write `- install.md`, `- Title: install.md`, or `- Title:` above a list")
}
