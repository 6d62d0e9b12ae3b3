//! Whether a site stands alone, is one project of many, or is their common root: the hub.
//!
//! The hub draws on every project. A project knows nothing of the others, so it can be built alone.

use std::sync::Arc;

use crdbook_project::config::Config;

use super::parts::{PageSizes, Parts};
use super::variables::SiteVariables;
use crate::guides::{Footer, HeaderLink};
use crate::theme::Theme;
use crate::view::urls;

pub enum Role {
    Alone,
    Member(Arc<HubFrame>),
    Hub(Vec<Member>),
}

/// All that the pages of a project show of their hub.
#[derive(Hash)]
pub struct HubFrame {
    pub variables: SiteVariables,
    pub header_links: Vec<HeaderLink>,
    pub footer: Option<Footer>,
}

/// One project, as the hub sees it.
#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub title: String,
    pub description: Option<String>,
    pub pinned: Option<String>,
    /// A preview has these only once someone has asked for the project.
    pub parts: Option<Arc<Parts>>,
    /// A build knows these from rendering the project. Without them, the hub measures its pages.
    pub page_sizes: Option<PageSizes>,
}

impl Role {
    pub fn hub_frame(&self) -> Option<&HubFrame> {
        match self {
            Self::Member(frame) => Some(frame),
            Self::Alone | Self::Hub(_) => None,
        }
    }

    pub fn members(&self) -> &[Member] {
        match self {
            Self::Hub(members) => members,
            Self::Alone | Self::Member(_) => &[],
        }
    }

    pub fn is_hub(&self) -> bool {
        matches!(self, Self::Hub(_))
    }
}

impl HubFrame {
    pub fn of(hub: &Parts, theme: &Theme) -> Arc<Self> {
        Arc::new(Self {
            variables: SiteVariables::of_hub(hub, theme),
            header_links: hub.guides.header_links.clone(),
            footer: hub.guides.footer.clone(),
        })
    }
}

impl Member {
    pub fn new(config: &Config, parts: Option<Arc<Parts>>) -> Self {
        Self {
            name: config
                .name
                .clone()
                .expect("each project of many has a name"),
            title: config.title().to_owned(),
            description: config.description.clone(),
            pinned: config.pinned.clone(),
            parts,
            page_sizes: None,
        }
    }

    /// Turns a path that starts at the project's root into one that starts at the hub's.
    pub fn url(&self, inside: &str) -> String {
        urls::project(&self.name) + inside
    }

    /// Names the release that its root pages show.
    pub fn release(&self) -> Option<&str> {
        let of_parts = self.parts.as_ref().and_then(|parts| parts.shown_release());
        of_parts.or(self.pinned.as_deref())
    }
}
