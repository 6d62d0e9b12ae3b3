//! Where everything is in the site. Paths start at the site's root and name their file, so `file://` works.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::{Kind, Release, Version};

pub const HOME: &str = "index.html";
pub const NOT_FOUND: &str = "404.html";
pub const CHANGES: &str = "changes/index.html";
pub const COVERAGE: &str = "coverage/index.html";
pub const BADGE: &str = "coverage/badge.svg";
pub const SEARCH: &str = "search/";

const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'/');

pub fn encode(path: &str) -> Cow<'_, str> {
    utf8_percent_encode(path, UNSAFE).into()
}

pub fn group(name: &str) -> String {
    format!("{name}/index.html")
}

pub fn kind(kind: &Kind) -> String {
    kind_folder(kind) + HOME
}

/// What the paths of all pages of a kind start with.
pub fn kind_folder(kind: &Kind) -> String {
    format!("{}/{}/", kind.group, kind.name)
}

pub fn page(kind: &Kind, version: &Version) -> String {
    beside_page(kind, version, "index.html")
}

pub fn markdown(kind: &Kind, version: &Version) -> String {
    beside_page(kind, version, "index.md")
}

pub fn example(kind: &Kind, version: &Version) -> String {
    beside_page(kind, version, "example.yaml")
}

fn beside_page(kind: &Kind, version: &Version, file: &str) -> String {
    [&kind.group, &kind.name, &version.name, file].join("/")
}

pub fn field(kind: &Kind, version: &Version, path: &str) -> String {
    if path.is_empty() {
        page(kind, version)
    } else {
        format!("{}#{}", page(kind, version), encode(path))
    }
}

pub fn schema(kind: &Kind, version: &Version) -> String {
    format!("schemas/{}/{}_{}.json", kind.group, kind.name, version.name).to_lowercase()
}

/// What goes before the paths of a release's pages.
pub fn release(release: &Release) -> String {
    format!("releases/{}/", release.folder)
}

pub fn release_changes(release: &Release) -> String {
    format!("{CHANGES}#{}", encode(&release.folder))
}

/// For a file of the maintainer's pages folder, given its path there.
pub fn guide(file: &str) -> String {
    match file.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("md") => {
            format!("guides/{stem}.html")
        }
        _ => format!("guides/{file}"),
    }
}

/// The file of a kind under `markdown --split`.
pub fn split_file(kind: &Kind) -> String {
    format!("{}/{}.md", kind.group, kind.name)
}

/// The way from the file at `path` up to the root.
pub fn root_from(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// The path part of a base URL, with a slash at each end.
pub fn base_path(base_url: &str) -> &str {
    let address = base_url
        .split_once("://")
        .map_or(base_url, |(_, address)| address);
    address.find('/').map_or("/", |at| &address[at..])
}

/// A page's path as a web server offers it, without `index.html`.
pub fn canonical(path: &str) -> &str {
    path.strip_suffix(HOME)
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .unwrap_or(path)
}
