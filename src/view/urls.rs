//! Says where everything is in the site.
//!
//! Paths start at the site's root. They name their file, so that `file://` works too.

use std::borrow::Cow;

use crdbook_core::model::{Kind, Release, Version};
use crdbook_core::util::text::has_byte;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub const HOME: &str = "index.html";
/// The list of kinds, below whatever else the home page has.
pub const KINDS: &str = "index.html#.kinds";
pub const NOT_FOUND: &str = "404.html";
pub const CHANGES: &str = "changes/index.html";
/// This page compares the pinned release with the newest.
pub const UPGRADE: &str = "changes/upgrade/index.html";
pub const GUIDES: &str = "guides/";
pub const CONTENTS: &str = "contents/index.html";
pub const COVERAGE: &str = "coverage/index.html";
pub const BADGE: &str = "coverage/badge.svg";
pub const SEARCH: &str = "search/";
/// Only the root of a site of many projects has this script, which lists them.
pub const PROJECT_LIST: &str = "assets/project-list.js";
/// The way from the root of a project to that of its site.
pub const HUB: &str = "../";
pub const SCHEMAS: &str = "schemas/";
/// This page says how to use them. It is not among them, where programs expect only JSON.
pub const SCHEMAS_PAGE: &str = "use-these-schemas.html";
pub const LLMS_TEXT: &str = "llms.txt";
pub const SITEMAP: &str = "sitemap.xml";
/// This empty file keeps GitHub Pages from running Jekyll on the site.
pub const NO_JEKYLL: &str = ".nojekyll";

const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'/');

pub fn encode(path: &str) -> Cow<'_, str> {
    // Each field's path passes here, and this is the quicker way to learn that it can stay.
    if !has_byte(path, |byte| !byte.is_ascii_alphanumeric() & (byte != b'.')) {
        return path.into();
    }
    utf8_percent_encode(path, UNSAFE).into()
}

/// Returns the way to an id on the same page, such as `#spec.size`.
pub fn anchor(id: &str) -> String {
    format!("#{}", encode(id))
}

pub fn group(name: &str) -> String {
    format!("{name}/index.html")
}

pub fn kind(kind: &Kind) -> String {
    kind_folder(kind) + HOME
}

/// Returns the way from a kind's own address to the page of its default version.
pub fn default_version_from_kind(kind: &Kind) -> String {
    format!("{}/{HOME}", kind.default_version().name)
}

/// Returns what the paths of all pages of a kind start with.
pub fn kind_folder(kind: &Kind) -> String {
    format!("{}/{}/", kind.group, kind.name)
}

pub fn page(kind: &Kind, version: &Version) -> String {
    beside_page(kind, version, "index.html")
}

pub fn default_page(kind: &Kind) -> String {
    page(kind, kind.default_version())
}

/// Returns the way from the page of any version to the default page of a kind.
pub fn default_page_from_page(kind: &Kind) -> String {
    format!("../../../{}", default_page(kind))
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

/// Returns the way from the page of any kind to the file at `path`.
pub fn from_page(path: &str) -> String {
    format!("../../../{}", encode(path))
}

pub fn schema(kind: &Kind, version: &Version) -> String {
    format!(
        "{SCHEMAS}{}/{}_{}.json",
        kind.group, kind.name, version.name
    )
    .to_lowercase()
}

pub fn channel_changes(channel: &str) -> String {
    format!("channels/{channel}/{CHANGES}")
}

pub fn channel_schema(channel: &str, kind: &Kind, version: &Version) -> String {
    format!("channels/{channel}/{}", schema(kind, version))
}

/// Returns what goes before the paths of a release's pages.
pub fn release(release: &Release) -> String {
    format!("releases/{}/", release.folder)
}

pub fn release_changes(release: &Release) -> String {
    format!("{CHANGES}#{}", encode(&release.folder))
}

/// Leads to the changes after one release, up to another.
pub fn changes_between(from: &str, to: &str) -> String {
    format!("{CHANGES}?from={}&to={}", encode(from), encode(to))
}

/// Returns what goes before the paths of a project's pages.
pub fn project(name: &str) -> String {
    format!("{name}/")
}

/// Whether a hub needs the kinds of every project to make the file at `path`.
pub fn is_made_of_all_projects(path: &str) -> bool {
    path == LLMS_TEXT || path.starts_with(SEARCH) || path.starts_with(SCHEMAS)
}

/// Places the page of a Markdown file, given its path in the maintainer's pages folder.
pub fn guide(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    format!("{GUIDES}{stem}.html")
}

/// Places the copy of a file of that folder.
pub fn attachment(file: &str) -> String {
    format!("{GUIDES}{file}")
}

/// Places the copy of an image from elsewhere, given its path in the repository.
pub fn media(file: &str) -> String {
    // Hosts and upload actions leave out folders such as `.github`.
    format!("media/{file}").replace("/.", "/_.")
}

/// Returns the way from the file at `path` up to the root.
pub fn root_from(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// Returns the path part of a base URL, with a slash at each end.
pub fn base_path(base_url: &str) -> &str {
    let address = base_url
        .split_once("://")
        .map_or(base_url, |(_, address)| address);
    address.find('/').map_or("/", |at| &address[at..])
}

/// Returns a page's path as a web server offers it, without `index.html`.
pub fn canonical(path: &str) -> &str {
    path.strip_suffix(HOME)
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .unwrap_or(path)
}
