//! The variable `sidebar`. However large the catalog is, it keeps a page small.

use std::sync::Arc;

use crdbook_core::model::{Catalog, Group, Kind, Version};
use serde::Serialize;

use super::window;
use crate::site::role::Member;
use crate::view::urls;

/// With more kinds than this, the sidebar shows only the reader's group.
const MOST_KINDS_IN_FULL: usize = 80;
/// Of that group, it shows this many kinds around the reader's.
const MOST_NEIGHBOURS: usize = 40;

/// What the page that the reader is on is about.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    /// The home page or a guide.
    Guide,
    General,
    Group(&'a str),
    Version(&'a Kind, &'a Version),
    /// A named type, with the group that uses it first.
    Type(&'a str),
}

#[derive(Serialize)]
pub struct Sidebar<'a> {
    groups: Vec<SidebarGroup<'a>>,
    /// Whether every group is there with all its kinds.
    is_complete: bool,
    /// Only the pages of a hub have these, and only while they are few.
    projects: Vec<SidebarProject<'a>>,
}

#[derive(Serialize)]
struct SidebarProject<'a> {
    title: &'a str,
    url: String,
}

#[derive(Serialize)]
struct SidebarGroup<'a> {
    name: &'a str,
    url: String,
    current: bool,
    kinds: Vec<SidebarKind<'a>>,
    /// How many kinds of the group are left out.
    more: usize,
}

#[derive(Serialize)]
struct SidebarKind<'a> {
    name: &'a str,
    url: String,
    current: bool,
    only_in: Vec<String>,
}

impl<'a> Topic<'a> {
    pub fn group(self) -> Option<&'a str> {
        match self {
            Self::Guide | Self::General => None,
            Self::Group(name) | Self::Type(name) => Some(name),
            Self::Version(kind, _) => Some(&kind.group),
        }
    }

    pub fn kind(self) -> Option<&'a Kind> {
        match self {
            Self::Version(kind, _) => Some(kind),
            Self::Guide | Self::General | Self::Group(_) | Self::Type(_) => None,
        }
    }

    fn is_about(self, kind: &Kind) -> bool {
        self.kind().is_some_and(|own| own.key() == kind.key())
    }
}

impl<'a> Sidebar<'a> {
    pub fn new(catalog: &'a Catalog, members: &'a [Member], topic: Topic<'_>) -> Self {
        let is_complete = catalog.kinds().len() <= MOST_KINDS_IN_FULL;
        let groups = if is_complete {
            catalog
                .groups()
                .map(|group| sidebar_group(group, group.kinds, topic))
                .collect()
        } else if let Some(group) = topic.group().and_then(|name| catalog.group(name)) {
            vec![sidebar_group(group, neighbours(group, topic), topic)]
        } else {
            // This list grows with the catalog, but only a few pages are about no group.
            catalog
                .groups()
                .map(|group| sidebar_group(group, &[], topic))
                .collect()
        };
        Self {
            groups,
            is_complete,
            projects: projects(members),
        }
    }
}

fn projects(members: &[Member]) -> Vec<SidebarProject<'_>> {
    if members.len() > MOST_KINDS_IN_FULL {
        return Vec::new();
    }
    let all = members.iter().map(|member| SidebarProject {
        title: &member.title,
        url: member.url(urls::HOME),
    });
    all.collect()
}

/// Picks the kinds around the reader's, or the first ones on a page that is about no kind.
fn neighbours<'a>(group: Group<'a>, topic: Topic<'_>) -> &'a [Arc<Kind>] {
    let middle = group
        .kinds
        .iter()
        .position(|kind| topic.is_about(kind))
        .unwrap_or(0);
    window::around(group.kinds, middle, MOST_NEIGHBOURS)
}

fn sidebar_group<'a>(
    group: Group<'a>,
    shown: &'a [Arc<Kind>],
    topic: Topic<'_>,
) -> SidebarGroup<'a> {
    let kinds = shown.iter().map(|kind| SidebarKind {
        name: &kind.name,
        url: urls::default_page(kind),
        current: topic.is_about(kind),
        only_in: kind.only_in(),
    });
    SidebarGroup {
        name: group.name,
        url: urls::group(group.name),
        current: matches!(topic, Topic::Group(name) if name == group.name),
        kinds: kinds.collect(),
        more: group.kinds.len() - shown.len(),
    }
}
