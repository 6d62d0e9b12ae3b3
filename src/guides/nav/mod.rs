//! Arranges the guides in sections: by their folders, or as the config says.

mod by_folder;
mod by_hand;
mod item;
mod tree;

use std::sync::Arc;

use crdbook_project::guides::GuideSources;
use crdbook_project::source::folder;

use super::Guide;
use super::configured::ConfiguredLinks;

pub use tree::Navigation;

pub fn arrange(
    guides: &[Arc<Guide>],
    sources: &GuideSources,
    links: &mut ConfiguredLinks<'_>,
) -> Navigation {
    let Some(written) = &sources.nav else {
        let listed = Vec::from_iter(guides.iter().filter(|guide| guide.is_listed));
        return Navigation::new(by_folder::items("", &listed, sources));
    };

    let mut arranger = by_hand::Arranger::new(guides, sources, links);
    let items = arranger.arrange(&written.entries);
    for warning in arranger.warnings {
        links
            .warnings
            .push(warning.in_file(folder::display(&written.file)));
    }
    Navigation::new(items)
}
