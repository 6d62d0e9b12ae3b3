//! Arranges guides as their folders do.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdbook_core::util::paths::folder_and_file;
use crdbook_project::guides::names::{rank_as_index, without_extension};
use crdbook_project::guides::{GuideSources, titles};
use regex::{Captures, regex};

use super::item::NavItem;
use crate::guides::Guide;

/// An item, with what decides its place among those of its folder.
pub struct Sortable {
    order: Option<f64>,
    name: String,
    pub item: NavItem,
}

/// Lists what a folder holds. `prefix` is its name with a slash, or empty for the top.
pub fn items(prefix: &str, guides: &[&Arc<Guide>], sources: &GuideSources) -> Vec<NavItem> {
    let mut sortable = Vec::new();
    let mut folders: BTreeMap<&str, Vec<&Arc<Guide>>> = BTreeMap::new();
    for guide in guides {
        let below = &guide.name[prefix.len()..];
        match below.split_once('/') {
            Some((folder, _)) => folders.entry(folder).or_default().push(guide),
            None => sortable.push(Sortable {
                order: guide.order,
                name: with_numbers_in_order(without_extension(below)),
                item: NavItem::of_guide(guide),
            }),
        }
    }

    for (name, inside) in folders {
        sortable.push(section(&format!("{prefix}{name}"), &inside, sources));
    }

    let rank = |entry: &Sortable| entry.order.unwrap_or(f64::INFINITY);
    sortable.sort_by(|a, b| {
        rank(a)
            .total_cmp(&rank(b))
            .then_with(|| a.name.cmp(&b.name))
    });
    sortable.into_iter().map(|entry| entry.item).collect()
}

/// Returns the item of a folder, with the place that the folder asks for.
pub fn section(folder: &str, inside: &[&Arc<Guide>], sources: &GuideSources) -> Sortable {
    let prefix = format!("{folder}/");
    let own_files = inside
        .iter()
        .filter(|guide| !guide.name[prefix.len()..].contains('/'));
    let indexes = own_files.filter(|guide| rank_as_index(&guide.name).is_some());
    let index = indexes.min_by_key(|guide| rank_as_index(&guide.name));

    let mut others = inside.to_vec();
    others.retain(|guide| index.is_none_or(|index| index.name != guide.name));

    let category = sources.categories.get(folder);
    let label = category.and_then(|category| category.label.clone());
    let position = category.and_then(|category| category.position);
    let title = label.or(index.map(|index| index.label.clone()));
    let item = NavItem {
        title: title.unwrap_or_else(|| titles::of_folder(folder)),
        children: items(&prefix, &others, sources),
        ..index.map_or_else(NavItem::default, |index| NavItem::of_guide(index))
    };

    let (_, name) = folder_and_file(folder);
    Sortable {
        order: position.or(index.and_then(|index| index.order)),
        name: with_numbers_in_order(name),
        item,
    }
}

/// Pads the numbers in a name, so that `step-2` sorts before `step-10`.
fn with_numbers_in_order(name: &str) -> String {
    let number_pattern = regex!("[0-9]+");

    let padded =
        number_pattern.replace_all(name, |number: &Captures<'_>| format!("{:0>20}", &number[0]));
    padded.to_lowercase()
}
