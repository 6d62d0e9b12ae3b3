//! Works out the address that another generator gave a page.
//!
//! An address here starts at the site's root, has no slash in front, and is not percent-encoded.

use crdbook_core::markdown::FrontMatter;
use crdbook_core::util::paths::{self, folder_and_file};
use crdbook_project::config::{Config, Generator};
use crdbook_project::guides::names::{rank_as_index, without_extension};
use regex::regex;

use crate::view::urls;

/// How the old site placed its pages.
pub struct OldLayout<'a> {
    generator: Option<Generator>,
    has_file_addresses: bool,
    /// Where it had the folder of the pages. Each is empty, or ends with a slash.
    folders: Vec<String>,
    /// Where it had that folder for the release whose guides these are.
    folders_of_release: Vec<String>,
    /// The path of the new site on its host, which an old address may start with too.
    base_path: &'a str,
}

#[derive(Default)]
pub struct OldPlaces {
    /// These get a redirect. The page's own address comes before its aliases.
    pub addresses: Vec<String>,
    /// For the page of a release, these get the redirects, and the others serve only its links.
    pub in_release: Vec<String>,
    /// A link may call the page so among the pages, whatever the config says of a generator.
    pub names: Vec<String>,
}

impl<'a> OldLayout<'a> {
    pub fn of(config: &'a Config) -> Self {
        let site = &config.site;
        let generator = site.moved_from.generator;
        let mut layout = Self {
            generator,
            has_file_addresses: generator == Some(Generator::Mdbook)
                || site.of_mkdocs.has_file_addresses,
            folders: Vec::new(),
            folders_of_release: Vec::new(),
            base_path: site.base_url.as_deref().map_or("/", urls::base_path),
        };

        layout.folders = layout.all_in_site(&site.moved_from.current_paths());
        layout.folders_of_release = layout.all_in_site(&site.moved_from.paths_of_release);
        layout
    }

    fn all_in_site(&self, paths: &[impl AsRef<str>]) -> Vec<String> {
        let mut folders =
            Vec::from_iter(paths.iter().filter_map(|path| self.in_site(path.as_ref())));
        folders.dedup();
        folders
    }

    /// Reads a path from the host's root. Returns `None` for one that leads above that.
    pub fn in_site(&self, path: &str) -> Option<String> {
        let from_root = format!("/{}/", path.trim_matches('/'));
        let inside =
            paths::normalized(from_root.strip_prefix(self.base_path).unwrap_or(&from_root))?;
        let is_file = inside.ends_with(".html") || inside.ends_with(".htm");
        Some(if is_file { inside } else { as_folder(&inside) })
    }

    pub fn places_of(&self, name: &str, front_matter: &FrontMatter) -> OldPlaces {
        let below = self.below_folder(name, front_matter);
        let in_folders = |below: &str| {
            Vec::from_iter(self.folders.iter().map(|folder| format!("{folder}{below}")))
        };

        let stated = match self.generator {
            Some(Generator::Hugo) => front_matter.value("url"),
            _ => front_matter
                .value("permalink")
                .filter(|_| !self.folders.is_empty()),
        };
        let mut addresses = match stated {
            Some(path) => Vec::from_iter(self.in_site(path)),
            None => in_folders(&below),
        };
        // Scripts that feed a repository's pages to Hugo make an index of a README.
        if self.generator == Some(Generator::Hugo) && rank_as_index(name).is_some() {
            addresses.extend(in_folders(&as_folder(&as_hugo_spells(
                folder_and_file(name).0,
            ))));
        }

        let own = addresses.first().unwrap_or(&below).clone();
        for alias in [
            front_matter.list("aliases"),
            front_matter.list("redirect_from"),
        ]
        .concat()
        {
            let (above, _) = folder_and_file(own.trim_end_matches('/'));
            let start = if alias.starts_with('/') { "" } else { above };
            addresses.extend(self.in_site(&format!("{start}/{alias}")));
        }
        addresses.dedup();

        let names = [
            of_docusaurus(name, front_matter),
            of_hugo(name, front_matter),
        ];
        OldPlaces {
            addresses,
            in_release: self
                .folders_of_release
                .iter()
                .map(|folder| format!("{folder}{below}"))
                .collect(),
            names: names.map(|own| own.trim_end_matches('/').to_owned()).into(),
        }
    }

    /// Lists the addresses of a page that is gone. Without a generator, those are MkDocs'.
    pub fn of_missing_page(&self, name: &str) -> Vec<String> {
        let none = FrontMatter::default();
        if self.folders.is_empty() {
            return vec![self.below_folder(name, &none)];
        }
        self.places_of(name, &none).addresses
    }

    fn below_folder(&self, name: &str, front_matter: &FrontMatter) -> String {
        let (folder, _) = folder_and_file(name);
        match self.generator {
            Some(Generator::Hugo) => of_hugo(name, front_matter),
            Some(Generator::Docusaurus) => of_docusaurus(name, front_matter),
            _ if rank_as_index(name).is_some() => as_folder(folder),
            _ if self.has_file_addresses => format!("{}.html", without_extension(name)),
            _ => as_folder(without_extension(name)),
        }
    }
}

fn of_hugo(name: &str, front_matter: &FrontMatter) -> String {
    let (folder, file) = folder_and_file(name);
    let (above, last) = match without_extension(file) {
        "_index" => return as_folder(&as_hugo_spells(folder)),
        "index" => folder_and_file(folder),
        stem => (folder, stem),
    };
    let last = front_matter.value("slug").unwrap_or(last);
    as_folder(&as_hugo_spells(
        &paths::normalized(&format!("{above}/{last}")).unwrap_or_default(),
    ))
}

fn as_hugo_spells(path: &str) -> String {
    let kept = path.replace(
        |c: char| !c.is_alphanumeric() && !" ./_#+~-@".contains(c),
        "",
    );
    kept.to_lowercase().replace(' ', "-")
}

fn of_docusaurus(name: &str, front_matter: &FrontMatter) -> String {
    let parts = Vec::from_iter(without_extension(name).split('/').map(without_number));
    let path = parts.join("/");
    let (folder, stem) = folder_and_file(&path);
    let is_index =
        rank_as_index(name).is_some() || folder_and_file(folder).1.eq_ignore_ascii_case(stem);

    let address = match front_matter.value("slug") {
        Some(slug) if slug.starts_with('/') => slug.to_owned(),
        Some(slug) => format!("{folder}/{slug}"),
        None if is_index => folder.to_owned(),
        None => format!("{folder}/{}", front_matter.value("id").unwrap_or(stem)),
    };
    as_folder(&paths::normalized(&address).unwrap_or_default())
}

/// The number of `02-install` only sets the order. That of a date or a version is part of the name.
fn without_number(part: &str) -> &str {
    let found = regex!(r"^[0-9]+\s*[-_.]+\s*([^-_.\s].*)$").captures(part);
    let is_date_or_version = regex!(r"^[0-9]+[-_.][0-9]").is_match(part);
    match found.and_then(|found| found.get(1)) {
        Some(rest) if !is_date_or_version => rest.as_str(),
        _ => part,
    }
}

fn as_folder(path: &str) -> String {
    if path.is_empty() {
        String::new()
    } else {
        format!("{path}/")
    }
}

/// Returns what all the ways to write one address have in common.
pub fn key_of(address: &str) -> String {
    let ending_pattern = regex!(r"(?:(?:^|/)_?index)?\.(?:html|mdx?)$");
    ending_pattern
        .replace(address.trim_matches('/'), "")
        .to_lowercase()
}
