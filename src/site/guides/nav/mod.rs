//! Arranges the guides in sections: by their folders, or as the config says.

mod by_folder;
mod by_hand;
mod item;
mod of_other_tools;
mod tree;

use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::Config;
use crdbook_project::config::nav::Nav;
use crdbook_project::guides::PageFiles;
use crdbook_project::source::folder;

use super::Guide;
use super::configured::ConfiguredLinks;

pub use tree::Navigation;

pub fn arrange(
    guides: &[Arc<Guide>],
    files: &PageFiles,
    config: &Config,
    links: &mut ConfiguredLinks<'_>,
) -> Result<Navigation, Diagnostic> {
    let (entries, written_in) = match &config.site.nav {
        Some(Nav::Entries(entries)) => (Some(entries.clone()), config.file.as_ref()),
        Some(Nav::File(file)) => (of_other_tools::read(file)?, Some(file)),
        None => (None, None),
    };
    let Some(entries) = entries else {
        let listed = Vec::from_iter(guides.iter().filter(|guide| guide.is_listed));
        return Ok(Navigation::new(by_folder::items("", &listed, files)));
    };

    let mut arranger = by_hand::Arranger::new(guides, files, links);
    let items = arranger.arrange(&entries);
    let file_name = written_in
        .map(|file| folder::display(file))
        .unwrap_or_default();
    for warning in arranger.warnings {
        links.warnings.push(warning.in_file(&*file_name));
    }
    Ok(Navigation::new(items))
}
