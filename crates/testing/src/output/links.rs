//! A check of every link in a built site.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use scraper::{ElementRef, Html};

use super::select;

/// Asserts that each link and image is relative, and leads to a file and an anchor that exist.
///
/// Only a link that a reader clicks may lead to another site.
#[track_caller]
pub fn assert_links_resolve_in(files: &BTreeMap<String, Vec<u8>>) {
    let pages = parse_pages(files);

    for (name, page) in &pages {
        for link in local_links(page) {
            let (relative_path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let without_query = relative_path.split('?').next().unwrap();
            let target = resolve(name, without_query);

            assert!(
                files.contains_key(&target),
                "{name} links to {link}, which is no file"
            );
            if !anchor.is_empty() {
                assert!(
                    has_id(&pages[&target], &decode(anchor)),
                    "{name} links to {link}, which is no anchor"
                );
            }
        }
    }
}

/// Parses every page but `404.html`, which is served at any address and so has absolute links.
fn parse_pages(files: &BTreeMap<String, Vec<u8>>) -> BTreeMap<String, Html> {
    let mut pages = BTreeMap::new();
    for (name, bytes) in files {
        if name.ends_with(".html") && !name.ends_with("404.html") {
            let html = str::from_utf8(bytes).unwrap();
            pages.insert(name.clone(), Html::parse_document(html));
        }
    }
    pages
}

fn local_links(page: &Html) -> Vec<&str> {
    select(page.root_element(), "[href], [src]")
        .into_iter()
        .filter(|element| !is_link_to_another_site(*element))
        .map(address_of)
        .collect()
}

fn is_link_to_another_site(element: ElementRef<'_>) -> bool {
    element.value().name() == "a" && address_of(element).starts_with("https://")
}

fn address_of(element: ElementRef<'_>) -> &str {
    element.attr("href").or(element.attr("src")).unwrap()
}

/// Returns the file that a link leads to: `a/c.html` for `../c.html` on the page `a/b/index.html`.
fn resolve(page: &str, relative_path: &str) -> String {
    if relative_path.is_empty() {
        return page.to_owned();
    }

    let mut parts: Vec<String> = page.split('/').map(str::to_owned).collect();
    parts.pop();
    for part in relative_path.split('/') {
        if part == ".." {
            let folder = parts.pop();
            assert!(
                folder.is_some(),
                "{relative_path} leaves the site from {page}"
            );
        } else {
            parts.push(decode(part));
        }
    }
    parts.join("/")
}

fn has_id(page: &Html, id: &str) -> bool {
    select(page.root_element(), "[id]")
        .iter()
        .any(|element| element.attr("id") == Some(id))
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8().unwrap().into_owned()
}
