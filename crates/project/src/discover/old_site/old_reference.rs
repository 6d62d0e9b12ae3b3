//! Finds the pages of the old site that were its API reference.

use std::collections::BTreeSet;

use crdbook_core::model::Catalog;
use crdbook_core::util::paths::folder_and_file;
use regex::regex;

use super::site::{OldSite, RepositoryFiles};

/// Returns their names among the pages. `references` are paths from the root.
pub fn names(
    site: &OldSite,
    references: &[String],
    catalog: &Catalog,
    repository: &RepositoryFiles<'_>,
) -> BTreeSet<String> {
    let prefix = format!("{}/", site.pages);
    let is_left_out = |name: &&str| {
        site.excluded
            .iter()
            .any(|folder| format!("/{name}").starts_with(&format!("{folder}/")))
    };
    let among_pages = references
        .iter()
        .filter_map(|path| path.strip_prefix(&prefix));
    let mut names = BTreeSet::from_iter(
        among_pages
            .filter(|name| !is_left_out(name))
            .map(str::to_owned),
    );

    if names.is_empty() {
        names.extend(made_with_the_site(site, catalog, repository));
    }
    names
}

/// Such a page is not in the repository. But links lead into it, with the name of a kind as their anchor.
fn made_with_the_site(
    site: &OldSite,
    catalog: &Catalog,
    repository: &RepositoryFiles<'_>,
) -> BTreeSet<String> {
    let link_pattern =
        regex!(r"(?m)\](?:\(|: *)/([\w./-]+?)(?:\.md|/)?#(?:[^)\s]*\.)?(\w+)(?:\)|\s*$)");
    let folder = site
        .paths
        .first()
        .map_or("", |path| path.trim_start_matches('/'));
    let redirects = site
        .redirects
        .as_ref()
        .map(|file| repository.text_of(file))
        .unwrap_or_default();

    let mut missing = BTreeSet::new();
    let mut folders = BTreeSet::new();
    for page in repository.pages_in(&site.pages) {
        for found in link_pattern.captures_iter(&repository.text_of(page)) {
            let (_, [path, anchor]) = found.extract();
            let Some(name) = path.strip_prefix(folder).filter(|name| {
                !has_page(site, name, repository) && !has_rule_for(path, &redirects)
            }) else {
                continue;
            };
            missing.insert(format!("{name}.md"));
            if catalog
                .kinds()
                .iter()
                .any(|kind| kind.name.eq_ignore_ascii_case(anchor))
            {
                folders.insert(folder_and_file(name).0.to_owned());
            }
        }
    }

    // One beside it is for other kinds, such as those of a channel.
    missing.retain(|name| folders.contains(folder_and_file(name).0));
    missing
}

fn has_page(site: &OldSite, name: &str, repository: &RepositoryFiles<'_>) -> bool {
    ["", ".md", ".mdx"].iter().any(|ending| {
        let file = format!("{name}{ending}");
        repository.find(&site.pages, &file).is_some()
    })
}

/// `redirects` is the text of a `_redirects` file.
fn has_rule_for(path: &str, redirects: &str) -> bool {
    redirects
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .any(|from| from.trim_matches('/') == path)
}
