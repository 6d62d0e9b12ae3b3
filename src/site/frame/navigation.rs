//! The variable `navigation`: the guides in the sidebar. However many there are, it stays short.

use std::borrow::Cow;

use serde::Serialize;

use super::sidebar::Topic;
use super::window;
use crate::guides::Navigation;
use crate::view::urls;

/// With more entries than this, a page lists only the sections that it is in.
const MOST_ENTRIES_IN_FULL: usize = 120;
/// Of each of those sections, it lists this many entries around its own.
const MOST_NEIGHBOURS: usize = 30;
/// On the pages of the reference, more entries than this would push the kinds off the screen.
const MOST_ENTRIES_ABOVE_KINDS: usize = 4;

/// One line of the navigation. The list is flat, so that a template needs no recursion.
#[derive(Default, Serialize)]
pub struct NavigationLine<'a> {
    title: Cow<'a, str>,
    href: Option<String>,
    current: bool,
    /// It is 0 at the top.
    depth: usize,
    is_section: bool,
    /// Whether the lines that follow are inside it.
    has_children: bool,
    /// Whether the page is this section's own, or is inside it.
    is_open: bool,
    /// How many sections end after it.
    closes: usize,
    /// Whether it stands for entries that are left out.
    is_more: bool,
}

struct Lister<'a, 'r> {
    navigation: &'a Navigation,
    root: &'r str,
    trail: Vec<usize>,
    is_complete: bool,
    lines: Vec<NavigationLine<'a>>,
}

/// Whether the site needs a page that lists all guides, since the sidebar does not.
pub fn needs_contents_page(navigation: &Navigation) -> bool {
    navigation.entries.len() > MOST_ENTRIES_IN_FULL
}

/// Lists what the sidebar of the page at `path` shows.
pub fn for_sidebar<'a>(
    navigation: &'a Navigation,
    path: &str,
    topic: Topic<'_>,
) -> Vec<NavigationLine<'a>> {
    let place = navigation.place_of(path);
    let mut lister = Lister {
        navigation,
        root: &urls::root_from(path),
        trail: place
            .map(|place| navigation.trail_to(place))
            .unwrap_or_default(),
        is_complete: !needs_contents_page(navigation),
        lines: Vec::new(),
    };

    let is_reference = !matches!(topic, Topic::Guide);
    if is_reference && navigation.top.len() > MOST_ENTRIES_ABOVE_KINDS {
        let all_guides = NavigationLine {
            title: "Guides".into(),
            is_section: true,
            has_children: true,
            ..NavigationLine::default()
        };
        lister.lines.push(all_guides);
        lister.add_section(&navigation.top, 1);
    } else {
        lister.add_level(&navigation.top, 0);
    }
    lister.lines
}

/// Lists every entry, for the page at `path`.
pub fn in_full<'a>(navigation: &'a Navigation, path: &str) -> Vec<NavigationLine<'a>> {
    let mut lister = Lister {
        navigation,
        root: &urls::root_from(path),
        trail: Vec::new(),
        is_complete: true,
        lines: Vec::new(),
    };
    lister.add_level(&navigation.top, 0);
    lister.lines
}

impl Lister<'_, '_> {
    fn add_section(&mut self, places: &[usize], depth: usize) {
        self.add_level(places, depth);
        if let Some(last) = self.lines.last_mut() {
            last.closes += 1;
        }
    }

    fn add_level(&mut self, places: &[usize], depth: usize) {
        let shown = if self.is_complete {
            places
        } else {
            let own = self
                .trail
                .get(depth)
                .and_then(|own| places.binary_search(own).ok());
            window::around(places, own.unwrap_or(0), MOST_NEIGHBOURS)
        };
        for place in shown {
            self.add_entry(*place, depth);
        }

        if shown.len() < places.len() {
            self.lines.push(NavigationLine {
                title: format!("{} more", places.len() - shown.len()).into(),
                href: Some(format!("{}{}", self.root, urls::CONTENTS)),
                depth,
                is_more: true,
                ..NavigationLine::default()
            });
        }
    }

    fn add_entry(&mut self, place: usize, depth: usize) {
        let navigation = self.navigation;
        let entry = &navigation.entries[place];
        let is_open = self.trail.get(depth) == Some(&place);
        let has_children = !entry.children.is_empty() && (self.is_complete || is_open);
        let address = if has_children {
            entry.address.as_ref()
        } else {
            navigation.first_address(place)
        };

        self.lines.push(NavigationLine {
            title: entry.title.as_str().into(),
            href: address.map(|address| address.href(self.root)),
            current: self.trail.last() == Some(&place),
            depth,
            is_section: !entry.children.is_empty(),
            has_children,
            is_open,
            ..NavigationLine::default()
        });
        if has_children {
            self.add_section(&entry.children, depth + 1);
        }
    }
}
