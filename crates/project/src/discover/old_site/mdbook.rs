//! Reads the setup of mdBook.

use crdbook_core::util::paths::folder_and_file;

use super::site::{OldSite, RepositoryFiles};
use crate::config::Generator;
use crate::source::values::value_in;

pub fn read(name: &str, repository: &RepositoryFiles<'_>) -> Option<OldSite> {
    let (home, "book.toml") = folder_and_file(name) else {
        return None;
    };
    let config = value_in(&repository.root.join(name)).ok()?;
    let pages = repository.find(home, config["book"]["src"].as_str().unwrap_or("src"))?;

    let mut site = OldSite {
        generator: Some(Generator::Mdbook),
        config: Some(name.to_owned()),
        title: config["book"]["title"].as_str().map(str::to_owned),
        nav: repository.find(&pages, "SUMMARY.md"),
        paths: vec!["/".to_owned()],
        pages,
        ..OldSite::default()
    };
    // mdBook builds only what its summary lists.
    if let Some(summary) = site
        .nav
        .as_ref()
        .map(|name| repository.text_of(name).replace("%20", " "))
    {
        site.leave_out(repository, |name| !summary.contains(name));
    }
    if config["output"]["html"]["redirect"].is_object() {
        site.to_do
            .push(format!("Copy the redirects of {name} to `site.redirects`."));
    }
    Some(site)
}
