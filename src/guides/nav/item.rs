//! An entry of the navigation with all below it, as the folders or the config give it.

use std::sync::Arc;

use crate::guides::{Guide, LinkAddress};

pub struct NavItem {
    pub title: String,
    /// A section need not lead anywhere itself.
    pub destination: Option<NavTarget>,
    pub children: Vec<NavItem>,
}

pub enum NavTarget {
    Guide(Arc<Guide>),
    Other(LinkAddress),
}

impl NavItem {
    pub fn of_guide(guide: &Arc<Guide>) -> Self {
        Self {
            title: guide.label.clone(),
            destination: Some(NavTarget::Guide(Arc::clone(guide))),
            children: Vec::new(),
        }
    }

    /// Lists its own guide, and all that are below it.
    pub fn names_of_guides(&self) -> Vec<String> {
        let own = self.guide().map(|guide| guide.name.clone());
        let below = self.children.iter().flat_map(Self::names_of_guides);
        own.into_iter().chain(below).collect()
    }

    pub fn guide(&self) -> Option<&Arc<Guide>> {
        match &self.destination {
            Some(NavTarget::Guide(guide)) => Some(guide),
            _ => None,
        }
    }
}
