//! An entry of the navigation with all below it, as the folders or the config give it.

use std::sync::Arc;

use crate::guides::{Guide, LinkAddress};

#[derive(Default)]
pub struct NavItem {
    pub title: String,
    pub guide: Option<Arc<Guide>>,
    /// A section need not lead anywhere itself.
    pub address: Option<LinkAddress>,
    pub children: Vec<NavItem>,
}

impl NavItem {
    pub fn of_guide(guide: &Arc<Guide>) -> Self {
        Self {
            title: guide.label.clone(),
            guide: Some(Arc::clone(guide)),
            address: Some(LinkAddress::InSite(guide.url())),
            children: Vec::new(),
        }
    }

    /// Lists its own guide, and all that are below it.
    pub fn names_of_guides(&self) -> Vec<String> {
        let own = self.guide.as_ref().map(|guide| guide.name.clone());
        let below = self.children.iter().flat_map(Self::names_of_guides);
        own.into_iter().chain(below).collect()
    }
}
