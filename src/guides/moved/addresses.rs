//! Works out the address that another generator gave a page.
//!
//! An address here starts at the site's root, has no slash in front, and is not percent-encoded.

use crdbook_core::markdown::FrontMatter;
use crdbook_core::util::paths::{self, folder_and_file};
use crdbook_project::config::{Config, Generator};
use crdbook_project::guides::names::{rank_as_index, without_extension};
use regex::regex;

/// How the old site placed its pages.
pub struct OldLayout {
    generator: Option<Generator>,
    has_file_addresses: bool,
    /// Where it had the folder of the pages. Each is empty, or ends with a slash.
    folders: Vec<String>,
    /// Where it had that folder for the release whose guides these are.
    folders_of_release: Vec<String>,
}

#[derive(Default)]
pub struct OldPlaces {
    /// These get a redirect. The page's own address comes before its aliases.
    pub addresses: Vec<String>,
    /// The aliases at which no page can stand.
    pub unusable: Vec<String>,
    /// For the page of a release, these get the redirects, and the others serve only its links.
    pub in_release: Vec<String>,
    /// A link may call the page so among the pages, whatever the config says of a generator.
    pub names: Vec<String>,
}

impl OldLayout {
    pub fn of(config: &Config) -> Self {
        let site = &config.site;
        let moved_from = &site.moved_from;
        let generator = moved_from.generator.or(site.generator_of_nav());
        let is_implied = generator.is_some() && moved_from.path.is_empty();
        let paths = if is_implied {
            vec!["/"]
        } else {
            moved_from.current_paths()
        };
        Self {
            generator,
            has_file_addresses: generator == Some(Generator::Mdbook)
                || site.of_mkdocs.has_file_addresses,
            folders: all_in_site(&paths),
            folders_of_release: all_in_site(&moved_from.paths_of_release),
        }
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
            Some(path) => Vec::from_iter(in_site(path)),
            None => in_folders(&below),
        };
        // Scripts that feed a repository's pages to Hugo make an index of a README.
        if self.generator == Some(Generator::Hugo) && rank_as_index(name).is_some() {
            addresses.extend(in_folders(&as_folder(&as_hugo_spells(
                folder_and_file(name).0,
            ))));
        }

        let own = addresses.first().unwrap_or(&below).clone();
        let mut unusable = Vec::new();
        for alias in [
            front_matter.list("aliases"),
            front_matter.list("redirect_from"),
        ]
        .concat()
        {
            let (above, _) = folder_and_file(own.trim_end_matches('/'));
            let start = if alias.starts_with('/') { "" } else { above };
            match in_site(&format!("{start}/{alias}")) {
                Some(address) => addresses.push(address),
                None => unusable.push(alias.to_owned()),
            }
        }
        addresses.dedup();

        let names = [
            of_docusaurus(name, front_matter),
            of_hugo(name, front_matter),
        ];
        OldPlaces {
            addresses,
            unusable,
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

/// Reads a path from the site's root. Returns `None` if no page can stand there.
pub fn in_site(path: &str) -> Option<String> {
    let inside = paths::normalized(path)?;
    let is_page = inside.ends_with(".html") || inside.ends_with(".htm");
    // Whoever asks for a script or a chart's index has no use for a page that leads on.
    let is_other_file =
        !is_page && !path.ends_with('/') && mime_guess::from_path(&inside).first().is_some();
    let is_hidden = inside.split('/').any(|part| part.starts_with('.'));
    if is_other_file || is_hidden || inside.contains(['*', ':', '?', '#', '\\']) {
        return None;
    }
    Some(if is_page { inside } else { as_folder(&inside) })
}

fn all_in_site(folders: &[impl AsRef<str>]) -> Vec<String> {
    let mut all = Vec::from_iter(
        folders
            .iter()
            .filter_map(|path| in_site(&format!("{}/", path.as_ref()))),
    );
    all.dedup();
    all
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
