//! Finds the project's guides, and what the generator of its site knows about them.

mod docusaurus;
mod hugo;
mod markdown_only;
mod mdbook;
mod mkdocs;
mod old_reference;
mod site;

use std::cmp::Reverse;
use std::path::Path;

use crdbook_core::model::Catalog;

use super::old_tool::is_projects_own;
use crate::source::folder;

pub use site::OldSite;

use site::RepositoryFiles;

/// `references` are the paths of the files that hold an API reference, or will.
pub fn find(root: &Path, catalog: &Catalog, references: &[String]) -> Option<OldSite> {
    let files = folder::list(root).files;
    let mut names = Vec::from_iter(files.iter().map(|file| folder::display_below(root, file)));
    names.retain(|name| is_projects_own(name));
    names.sort_by_key(|name| name.matches('/').count());
    let repository = RepositoryFiles { root, names };

    // Of several sites, the largest is the manual.
    let readers = [mkdocs::read, hugo::read, docusaurus::read, mdbook::read];
    let configured = repository
        .names
        .iter()
        .flat_map(|name| readers.iter().filter_map(|read| read(name, &repository)));
    let largest = configured.min_by_key(|site| Reverse(repository.pages_in(&site.pages).count()));
    let largest = largest.filter(|site| repository.pages_in(&site.pages).next().is_some());
    let mut site = largest.or_else(|| markdown_only::read(&repository, references))?;

    site.review_files(&repository);
    site.leave_out_copies_of_releases(&repository);
    site.reference = old_reference::names(&site, references, catalog, &repository);
    Some(site)
}

/// Returns a sentence for a site of Antora, of which no page can be moved.
pub fn note_on_asciidoc(root: &Path) -> Option<String> {
    let files = folder::list(root).files;
    let config = files.iter().find(|file| file.ends_with("antora.yml"))?;
    let name = folder::display_below(root, config);
    Some(format!(
        "The site of {name} stays as it is, since crdbook makes no pages of AsciiDoc. `crdbook validate` checks its manifests."
    ))
}
