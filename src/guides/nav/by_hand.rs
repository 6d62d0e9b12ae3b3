//! Arranges guides as `site.nav` says.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths;
use crdbook_project::config::nav::NavEntry;
use crdbook_project::guides::GuideSources;
use crdbook_project::guides::names::rank_as_index;
use foldhash::HashSet;

use super::by_folder;
use super::item::NavItem;
use crate::guides::configured::ConfiguredLinks;
use crate::guides::{Guide, LinkAddress};
use crate::view::urls;

/// This entry stands for all guides that no other entry names.
const THE_REST: &str = "...";

pub struct Arranger<'a, 'l> {
    by_name: BTreeMap<String, &'a Arc<Guide>>,
    /// The keys are the addresses that links to the guides get.
    by_address: BTreeMap<String, &'a Arc<Guide>>,
    sources: &'a GuideSources,
    links: &'a mut ConfiguredLinks<'l>,
    /// The names of the guides that have their entry.
    named: HashSet<String>,
    /// They have positions, but no file yet.
    pub warnings: Vec<Diagnostic>,
}

impl<'a, 'l> Arranger<'a, 'l> {
    pub fn new(
        guides: &'a [Arc<Guide>],
        sources: &'a GuideSources,
        links: &'a mut ConfiguredLinks<'l>,
    ) -> Self {
        Self {
            by_name: guides
                .iter()
                .map(|guide| (guide.name.clone(), guide))
                .collect(),
            by_address: guides.iter().map(|guide| (guide.url(), guide)).collect(),
            sources,
            links,
            named: HashSet::default(),
            warnings: Vec::new(),
        }
    }

    pub fn arrange(&mut self, entries: &[NavEntry]) -> Vec<NavItem> {
        // `...` needs to know the entries after it too.
        self.note_named_guides(entries);
        self.items(entries)
    }

    fn note_named_guides(&mut self, entries: &[NavEntry]) {
        for entry in entries {
            self.note_named_guides(&entry.children);
            let found = entry
                .target
                .as_deref()
                .map(|target| self.item_of_target(target));
            if let Some(Ok(Some(item))) = found {
                self.named.extend(item.names_of_guides());
            }
        }
    }

    fn items(&mut self, entries: &[NavEntry]) -> Vec<NavItem> {
        let mut items = Vec::new();
        for entry in entries {
            if entry.target.as_deref() == Some(THE_REST) {
                items.extend(self.the_rest(entry));
            } else {
                items.extend(self.item(entry));
            }
        }
        items
    }

    fn the_rest(&self, entry: &NavEntry) -> Vec<NavItem> {
        let mut rest = Vec::from_iter(self.by_name.values().copied());
        rest.retain(|guide| guide.is_listed && !self.named.contains(&guide.name));
        let items = by_folder::items("", &rest, self.sources);
        match &entry.title {
            Some(title) if !items.is_empty() => vec![NavItem {
                title: title.clone(),
                children: items,
                ..NavItem::default()
            }],
            _ => items,
        }
    }

    fn item(&mut self, entry: &NavEntry) -> Option<NavItem> {
        let own = entry.target.as_deref().and_then(|target| {
            let found = self.item_of_target(target);
            found.unwrap_or_else(|warning| {
                self.warnings.push(warning.at(entry.position));
                None
            })
        });
        let mut children = self.items(&entry.children);

        let mut item = match own {
            Some(own) => own,
            None if opens_with_index(entry, &children) => children.remove(0),
            None if children.is_empty() => return None,
            None => NavItem::default(),
        };

        item.children.extend(children);
        if let Some(title) = &entry.title {
            item.title.clone_from(title);
        }
        Some(item)
    }

    /// The home page gives no item, since the sidebar starts with it anyway.
    fn item_of_target(&mut self, target: &str) -> Result<Option<NavItem>, Diagnostic> {
        if let Some(folder) = self.item_of_folder(target) {
            return Ok(Some(folder));
        }

        let address = self.links.address(target)?;
        if let LinkAddress::InSite(path) = &address {
            if path == urls::HOME {
                return Ok(None);
            }
            if let Some(guide) = self.by_address.get(path) {
                return Ok(Some(NavItem::of_guide(guide)));
            }
        }
        Ok(Some(NavItem {
            title: target.trim_start_matches("crd:").to_owned(),
            address: Some(address),
            ..NavItem::default()
        }))
    }

    fn item_of_folder(&self, target: &str) -> Option<NavItem> {
        let folder = paths::normalized(target)?;
        let prefix = format!("{folder}/");
        let from_prefix = self.by_name.range(prefix.clone()..);
        let below = from_prefix.take_while(|(name, _)| name.starts_with(&prefix));
        let inside = Vec::from_iter(
            below
                .map(|(_, guide)| *guide)
                .filter(|guide| guide.is_listed),
        );
        if inside.is_empty() {
            return None;
        }

        Some(by_folder::section(&folder, &inside, self.sources).item)
    }
}

/// As in MkDocs, an index that opens a list and has no title of its own is the section's page.
fn opens_with_index(entry: &NavEntry, children: &[NavItem]) -> bool {
    let untitled = entry.children.first().filter(|first| first.title.is_none());
    let named = untitled.and_then(|first| paths::normalized(first.target.as_ref()?));
    let first_guide = children.first().and_then(|first| first.guide.as_ref());
    first_guide.is_some_and(|guide| {
        Some(&guide.name) == named.as_ref() && rank_as_index(&guide.name).is_some()
    })
}
