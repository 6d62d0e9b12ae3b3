//! Finds what the path in a link means: a page, an attachment, or another file of the repository.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_core::util::paths::{self, folder_and_file};
use crdbook_project::config::{Config, Generator};
use crdbook_project::guides::names::{rank_as_index, without_extension};
use crdbook_project::guides::{Reason, Withheld};
use crdbook_project::source::WorkTree;
use foldhash::HashMap;

use super::files::{FilePurpose, PageFile};
use super::moved::rules::Rules;
use super::moved::{OldPlaces, key_of};
use super::names::Names;
use crate::view::urls;

pub struct Targets<'a> {
    pub among_pages: Names<'a>,
    in_repository: Names<'a>,
    /// For Hugo's `ref`, which may leave out the folder.
    by_bare_name: HashMap<String, &'a PageFile<'a>>,
    /// The keys are those of [`key_of`].
    by_old_address: HashMap<String, &'a PageFile<'a>>,
    rules: &'a Rules,
    /// Why readers do not get a file, by its name among the pages.
    withheld: HashMap<String, Reason>,
    pub work_tree: &'a WorkTree,
    pages_folder: Option<&'a Path>,
    /// The path of the site on its host, with a slash at each end.
    base_path: &'a str,
    /// What an address from the host's root may have before the name of a page, such as `docs/`.
    prefixes: Vec<String>,
    is_for_hugo: bool,
    /// Whether the site takes the place of another, so that nothing else lies beside it on its host.
    pub has_moved: bool,
}

pub enum LinkTarget<'a> {
    Home,
    File(&'a PageFile<'a>),
    /// The path from the repository's root of a file or folder that is not among the pages.
    Other(String),
    Withheld(Reason),
    /// A rule of `site.redirects` leads on to this.
    Redirected(&'a str),
}

impl<'a> Targets<'a> {
    pub fn new(
        files: &[&'a PageFile<'a>],
        withheld: &BTreeMap<String, Withheld>,
        rules: &'a Rules,
        config: &'a Config,
        work_tree: &'a WorkTree,
    ) -> Self {
        let mut by_bare_name = HashMap::default();
        for &page in files.iter().filter(|file| !file.is_attachment()) {
            by_bare_name.entry(bare(&page.name)).or_insert(page);
        }

        let mut by_old_address = HashMap::default();
        for &file in files {
            let in_static = matches!(file.purpose, FilePurpose::Static).then_some(&file.name);
            for address in file
                .old_places
                .addresses
                .iter()
                .chain(&file.old_places.in_release)
                .chain(in_static)
            {
                by_old_address.entry(key_of(address)).or_insert(file);
            }
        }

        let base_url = config.site.base_url.as_deref();
        Self {
            among_pages: Names::of(files, PageFile::name_among_pages)
                .with_old_names(files)
                .with_first_pages(files),
            in_repository: Names::of(files, |file| file.in_repository.as_deref()),
            by_bare_name,
            by_old_address,
            rules,
            // A link to an excluded page leads to the repository, like one to any other file.
            withheld: withheld
                .iter()
                .filter(|(_, withheld)| withheld.reason != Reason::Excluded)
                .map(|(name, withheld)| (name.clone(), withheld.reason))
                .collect(),
            work_tree,
            pages_folder: config.site.pages.as_deref(),
            base_path: base_url.map_or("/", urls::base_path),
            prefixes: prefixes(config, work_tree),
            is_for_hugo: config.site.moved_from.generator == Some(Generator::Hugo),
            has_moved: config.site.moved_from.is_stated(),
        }
    }

    /// HTML may also be written for the built site, where the home page stands above `guides/`.
    pub fn in_built_site(&self, path: &str, from: &PageFile<'_>) -> Option<LinkTarget<'a>> {
        let in_site = paths::beside(&from.path_in_site(), path)?;
        match in_site.strip_prefix(urls::GUIDES) {
            Some(name) => self.page(name),
            None => ["", urls::HOME]
                .contains(&in_site.as_str())
                .then_some(LinkTarget::Home),
        }
    }

    pub fn relative(&self, path: &str, from: &PageFile<'_>) -> Option<LinkTarget<'a>> {
        let beside_name = || self.page(&paths::beside(&from.name, path)?);
        let beside_file =
            || self.in_repository(&paths::beside(from.in_repository.as_ref()?, path)?);
        // MkDocs and Hugo serve `a.md` as the folder `a/`, and some links start from there.
        let below_name = || {
            let folder = without_extension(&from.name);
            self.page(&paths::normalized(&format!("{folder}/{path}"))?)
        };
        // Hugo's hook for links also looks from the top of the pages.
        let from_the_top = || self.page(&paths::normalized(path).filter(|_| self.is_for_hugo)?);
        let by_rule = || self.redirected(&paths::beside(&from.name, path)?);
        beside_name()
            .or_else(beside_file)
            .or_else(below_name)
            .or_else(|| self.beside_old_places(path, from))
            .or_else(by_rule)
            .or_else(from_the_top)
    }

    /// Follows a link that was written for the address that its page had.
    fn beside_old_places(&self, path: &str, from: &PageFile<'_>) -> Option<LinkTarget<'a>> {
        let OldPlaces {
            addresses, names, ..
        } = &from.old_places;
        let by_address = |address: &String| {
            let target = paths::beside(address, path)?;
            self.at_old_address(&target)
                .or_else(|| self.redirected(&target))
        };
        let by_name = |name: &String| self.page(&paths::beside(name, path)?);
        addresses
            .first()
            .and_then(by_address)
            .or_else(|| names.iter().find_map(by_name))
    }

    fn at_old_address(&self, address: &str) -> Option<LinkTarget<'a>> {
        self.by_old_address
            .get(&key_of(address))
            .copied()
            .map(LinkTarget::File)
    }

    fn redirected(&self, address: &str) -> Option<LinkTarget<'a>> {
        self.rules.target_of(address).map(LinkTarget::Redirected)
    }

    /// Follows Docusaurus's `@site/PATH`, which starts at some folder above the page.
    pub fn above(&self, path: &str, from: &PageFile<'_>) -> Option<LinkTarget<'a>> {
        let file = self.work_tree.find(path, &from.on_disk)?;
        self.in_repository(&self.work_tree.path_of(&file)?)
    }

    /// Follows a path that starts with a slash: from the pages, the repository or a `static/` folder.
    pub fn absolute(&self, path: &str, from: &PageFile<'_>) -> Option<LinkTarget<'a>> {
        let inside = paths::normalized(path.strip_prefix(self.base_path).unwrap_or(path))?;
        if inside.is_empty() {
            // Where the site has a folder of its host, `/` is someone else's page.
            return path.starts_with(self.base_path).then_some(LinkTarget::Home);
        }

        let as_folder = format!("{inside}/");
        let mut names = self
            .prefixes
            .iter()
            .filter_map(|prefix| as_folder.strip_prefix(prefix));
        let after_prefix = || names.find_map(|name| self.page(name.trim_end_matches('/')));
        let in_static = || {
            let file = self
                .work_tree
                .find(&format!("static/{inside}"), &self.start_of_static(from))?;
            self.in_repository(&self.work_tree.path_of(&file)?)
        };

        // Without an extension, `/blog/` or `/api` is more likely the host's than a folder of ours.
        let names_a_file = Path::new(&inside).extension().is_some();
        let is_in_site = path.starts_with(self.base_path);
        let among_pages = self.page(&inside).filter(|_| is_in_site || names_a_file);
        self.at_old_address(&inside)
            .or(among_pages)
            .or_else(|| self.redirected(&inside))
            .or_else(after_prefix)
            .or_else(in_static)
            .or_else(|| {
                self.in_repository(&inside)
                    .filter(|_| names_a_file || self.has_moved)
            })
    }

    /// Lists where a file would have to be for the path to lead to it, apart from the pages' folder.
    pub fn places_on_disk(&self, path: &str, from: &PageFile<'_>) -> Vec<PathBuf> {
        let root = self.work_tree.root();
        if !path.starts_with('/') {
            let beside = from
                .in_repository
                .as_ref()
                .and_then(|own| paths::beside(own, path));
            return Vec::from_iter(beside.map(|inside| root.join(inside)));
        }
        let Some(inside) = paths::normalized(path.strip_prefix(self.base_path).unwrap_or(path))
        else {
            return Vec::new();
        };

        let mut places = self
            .work_tree
            .places_for(&format!("static/{inside}"), &self.start_of_static(from));
        places.push(root.join(inside));
        places
    }

    /// A `static/` folder is looked for from beside this file upwards.
    fn start_of_static(&self, from: &PageFile<'_>) -> PathBuf {
        self.pages_folder
            .map_or(from.on_disk.clone(), |pages| pages.join(urls::HOME))
    }

    /// Whether a path from the host's root can only have been meant for a page.
    pub fn is_meant_for_a_page(&self, path: &str) -> bool {
        let inside = path.strip_prefix(self.base_path).unwrap_or(&path[1..]);
        let has_prefix = self
            .prefixes
            .iter()
            .any(|prefix| inside.starts_with(prefix));
        let first_folder = inside.split_once('/').map(|(folder, _)| folder);
        let is_in_a_section = path.starts_with(self.base_path)
            && first_folder.is_some_and(|folder| self.among_pages.get(folder).is_some());
        // The site has a Markdown twin of each kind's page.
        has_prefix || is_in_a_section || (inside.ends_with(".md") && !inside.ends_with("/index.md"))
    }

    /// Finds the page for a dead link that only starts in the wrong folder.
    pub fn likely_meant(&self, path: &str) -> Option<&'a PageFile<'a>> {
        let from_the_top = self.among_pages.get(path.trim_end_matches('/'));
        let has_own_name = rank_as_index(path).is_none();
        from_the_top.or(self
            .by_bare_name
            .get(&bare(path))
            .copied()
            .filter(|_| has_own_name))
    }

    /// Finds a page as Hugo's `ref` does.
    pub fn by_reference(&self, path: &str, from: &PageFile<'_>) -> Option<LinkTarget<'a>> {
        let from_root = format!("/{}", path.trim_start_matches('/'));
        let anywhere = || Some(LinkTarget::File(*self.by_bare_name.get(&bare(path))?));
        let found = if path.starts_with('/') {
            None
        } else {
            self.relative(path, from)
        };
        found
            .or_else(|| self.page(path.trim_matches('/')))
            .or_else(|| self.absolute(&from_root, from))
            .or_else(anywhere)
    }

    fn page(&self, name: &str) -> Option<LinkTarget<'a>> {
        match self.among_pages.get(name) {
            Some(file) => Some(LinkTarget::File(file)),
            None if name.is_empty() => Some(LinkTarget::Home),
            None => self.withheld.get(name).copied().map(LinkTarget::Withheld),
        }
    }

    fn in_repository(&self, path: &str) -> Option<LinkTarget<'a>> {
        if let Some(file) = self.in_repository.get(path) {
            return Some(LinkTarget::File(file));
        }
        let real_path = self.work_tree.path_of(&self.work_tree.root().join(path))?;
        Some(LinkTarget::Other(real_path))
    }
}

fn bare(name: &str) -> String {
    let (_, file) = folder_and_file(name.trim_end_matches('/'));
    without_extension(file).to_lowercase()
}

/// Hugo and Docusaurus serve the pages under `docs/`, or under the name of their folder.
fn prefixes(config: &Config, work_tree: &WorkTree) -> Vec<String> {
    let pages = config.site.pages.as_ref();
    let pages = pages
        .and_then(|pages| work_tree.path_of(pages))
        .unwrap_or_default();
    let (_, last_folder) = folder_and_file(&pages);
    vec![
        "docs/".to_owned(),
        urls::GUIDES.to_owned(),
        format!("{last_folder}/"),
    ]
}
