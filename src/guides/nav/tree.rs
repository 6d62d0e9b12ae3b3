//! The finished navigation, in which each entry knows its parent and its neighbours.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::item::NavItem;
use crate::guides::{Guide, LinkAddress};

/// Entries are named by their places in `entries`, which are in the order of reading.
#[derive(Default, Hash)]
pub struct Navigation {
    pub entries: Vec<NavigationNode>,
    pub top: Vec<usize>,
    /// The first entry of each guide, by the guide's path.
    by_path: BTreeMap<String, usize>,
}

#[derive(Hash)]
pub struct NavigationNode {
    pub title: String,
    pub guide: Option<Arc<Guide>>,
    pub address: Option<LinkAddress>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Navigation {
    pub fn new(items: Vec<NavItem>) -> Self {
        let mut navigation = Self::default();
        navigation.top = navigation.add(items, None);
        navigation
    }

    pub fn place_of(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// Lists the sections around an entry from the top down, and then the entry itself.
    pub fn trail_to(&self, place: usize) -> Vec<usize> {
        let upwards = std::iter::successors(Some(place), |below| self.entries[*below].parent);
        let mut trail = Vec::from_iter(upwards);
        trail.reverse();
        trail
    }

    /// Returns where an entry leads. A section without a page leads to the first one in it.
    pub fn first_address(&self, place: usize) -> Option<&LinkAddress> {
        let mut from_here = self.entries[place..].iter();
        from_here.find_map(|entry| entry.address.as_ref())
    }

    pub fn guide_before(&self, place: usize) -> Option<usize> {
        (0..place).rfind(|other| self.is_first_of_its_guide(*other))
    }

    pub fn first_guide_from(&self, place: usize) -> Option<usize> {
        (place..self.entries.len()).find(|other| self.is_first_of_its_guide(*other))
    }

    /// "Next" would go round in a circle if it led to a guide's second entry.
    fn is_first_of_its_guide(&self, place: usize) -> bool {
        let guide = self.entries[place].guide.as_ref();
        guide.is_some_and(|guide| self.place_of(&guide.path) == Some(place))
    }

    fn add(&mut self, items: Vec<NavItem>, parent: Option<usize>) -> Vec<usize> {
        let mut places = Vec::new();
        for item in items {
            let place = self.entries.len();
            if let Some(guide) = &item.guide {
                self.by_path.entry(guide.path.clone()).or_insert(place);
            }

            self.entries.push(NavigationNode {
                title: item.title,
                guide: item.guide,
                address: item.address,
                parent,
                children: Vec::new(),
            });
            self.entries[place].children = self.add(item.children, Some(place));
            places.push(place);
        }
        places
    }
}
