//! Lists the further paths of the site, each of which only leads on to a page.

use std::collections::{BTreeMap, BTreeSet};

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::model::Catalog;
use crdbook_core::util::paths::folder_and_file;
use crdbook_project::config::Config;
use crdbook_project::guides::names::{USUAL_HOMES, rank_as_index};
use crdbook_project::source::folder;

use super::configured::ConfiguredLinks;
use super::files::{FilePurpose, PageFile};
use super::moved::rules::{self, Rules};
use super::resolution::Redirect;
use crate::view::urls;

/// The paths that files of the site have, in lower case, as some file systems take them.
#[derive(Default)]
pub struct TakenPaths(BTreeSet<String>);

/// A guide, or an old reference.
pub struct TitledPage<'a> {
    pub page: &'a PageFile<'a>,
    pub title: &'a str,
}

pub struct Redirects {
    taken: TakenPaths,
    pub by_path: BTreeMap<String, Redirect>,
    pub warnings: Vec<Diagnostic>,
}

impl TakenPaths {
    /// Starts with the paths that crdbook's own pages have, or have as soon as they are needed.
    pub fn by_reference(catalog: &Catalog, config: &Config) -> Self {
        let mut taken = Self::default();
        for path in [
            urls::HOME,
            urls::NOT_FOUND,
            urls::LLMS_TEXT,
            urls::SITEMAP,
            urls::CHANGES,
            urls::CONTENTS,
            urls::SCHEMAS_PAGE,
        ] {
            taken.claim(path);
        }
        if config.site.coverage {
            taken.claim(urls::COVERAGE);
        }
        for group in catalog.groups() {
            taken.claim(&urls::group(group.name));
            taken.claim(&format!("{}{}", urls::SCHEMAS, group.name));
        }
        // No other file can then lie in these folders.
        for kind in catalog.kinds() {
            taken.claim(urls::kind_folder(kind).trim_end_matches('/'));
        }
        for project in config.project_names() {
            taken.claim(project);
        }
        taken
    }

    /// Returns `false` if a file has the path, lies below it, or has that of one of its folders.
    pub fn claim(&mut self, path: &str) -> bool {
        let path = path.to_lowercase();
        let as_folder = format!("{path}/");
        let first_below = self.0.range(as_folder.clone()..).next();
        let mut folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);

        let is_in_the_way = first_below.is_some_and(|own| own.starts_with(&as_folder))
            || folders.any(|folder| self.0.contains(folder));
        !is_in_the_way && self.0.insert(path)
    }
}

impl Redirects {
    pub fn of_site(
        pages: &[TitledPage<'_>],
        taken: TakenPaths,
        rules: &Rules,
        links: &mut ConfiguredLinks<'_>,
        config: &Config,
    ) -> Self {
        let mut redirects = Self::beside(taken);
        redirects.add_old_addresses(pages);
        redirects.add_rules(rules, links, config);
        redirects.add_likely_addresses(pages);
        redirects
    }

    /// A release has no addresses but those that name it.
    pub fn of_release(pages: &[TitledPage<'_>], taken: TakenPaths) -> Self {
        let mut redirects = Self::beside(taken);
        for TitledPage { page, title } in pages {
            for address in &page.old_places.in_release {
                redirects.add(&file_for(address), &Redirect::to(page, title));
            }
        }
        redirects
    }

    fn beside(taken: TakenPaths) -> Self {
        Self {
            taken,
            by_path: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    fn add_old_addresses(&mut self, pages: &[TitledPage<'_>]) {
        let mut lost = Vec::new();
        for TitledPage { page, title } in pages {
            for alias in &page.old_places.unusable {
                let warning =
                    Diagnostic::warning(format!("no page can stand at its alias `{alias}`"));
                lost.push(warning.in_file(folder::display(&page.on_disk)));
            }

            for address in &page.old_places.addresses {
                let path = file_for(address);
                let redirect = Redirect::to(page, title);
                let is_fine =
                    self.add(&path, &redirect) || path == urls::HOME || path == page.path_in_site();
                if !is_fine
                    && self
                        .by_path
                        .get(&path)
                        .is_none_or(|own| own.to != redirect.to)
                {
                    let warning = Diagnostic::warning(format!(
                        "its old address /{address} now belongs to another page"
                    ));
                    lost.push(warning.in_file(folder::display(&page.on_disk)));
                }
            }
        }
        self.warnings.extend(fold(lost, "other address"));
    }

    /// As on a host, a rule does not count where there is a page.
    fn add_rules(&mut self, rules: &Rules, links: &mut ConfiguredLinks<'_>, config: &Config) {
        self.warnings.extend_from_slice(&rules.warnings);

        let mut dead = Vec::new();
        for rule in &rules.all {
            let resolution = links.follow(&rule.to);
            if let Some(redirect) = Redirect::of(&resolution, &rule.to) {
                self.add(&file_for(&rule.from), &redirect);
            }
            if let Some(fault) = resolution.fault {
                dead.push(rules::place(
                    fault.into_diagnostic().into_warning(),
                    rule,
                    config,
                ));
            }
        }
        dead.dedup_by(|a, b| (&a.file, a.position) == (&b.file, b.position));
        self.warnings.extend(fold(dead, "other rule"));
    }

    /// Adds the addresses that a reader may guess, or that an earlier build had.
    fn add_likely_addresses(&mut self, pages: &[TitledPage<'_>]) {
        for TitledPage { page, title } in pages {
            let own = urls::guide(&page.name);
            let path = match page.purpose {
                FilePurpose::Home if !USUAL_HOMES.contains(&page.name.as_str()) => own,
                // A reader who shortens an address to its folder gets the page of that section.
                FilePurpose::Page if rank_as_index(&page.name).is_some() => {
                    format!("{}/{}", folder_and_file(&own).0, urls::HOME)
                }
                _ => continue,
            };
            self.add(&path, &Redirect::to(page, title));
        }
    }

    fn add(&mut self, path: &str, redirect: &Redirect) -> bool {
        let is_free = self.taken.claim(path);
        if is_free {
            self.by_path.insert(path.to_owned(), redirect.clone());
        }
        is_free
    }
}

fn file_for(address: &str) -> String {
    if address.is_empty() || address.ends_with('/') {
        format!("{address}{}", urls::HOME)
    } else {
        address.to_owned()
    }
}
