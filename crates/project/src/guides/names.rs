//! What the name of a file among the pages says: whether it is a page, an index or the home page.

use std::path::Path;

use crdbook_core::util::paths::folder_and_file;

use super::list::PageFiles;
use crate::source::folder;

/// A file of one of these names stands for its folder. Of several, the earliest does.
const INDEX_NAMES: [&str; 5] = [
    "index.md",
    "readme.md",
    "_index.md",
    "index.mdx",
    "readme.mdx",
];

/// These are the home page and nothing else. Any other home page keeps its address as a guide too.
pub const USUAL_HOMES: [&str; 2] = ["index.md", "README.md"];

/// Returns the rank of a file among those that can stand for its folder. The lowest one does.
pub fn rank_as_index(name: &str) -> Option<usize> {
    let (_, file) = folder_and_file(name);
    INDEX_NAMES
        .iter()
        .position(|index| index.eq_ignore_ascii_case(file))
}

pub fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub(crate) fn home_among(all: &PageFiles) -> Option<&String> {
    let usual = USUAL_HOMES.iter().find_map(|name| all.get_key_value(*name));
    let at_the_top = all.keys().filter(|name| !name.contains('/'));
    let ranked = at_the_top.filter_map(|name| Some((rank_as_index(name)?, name)));
    let other = ranked.min().map(|(_, name)| name);
    usual.map(|(name, _)| name).or(other)
}

pub fn is_plain_markdown(name: &str) -> bool {
    let extension = Path::new(name).extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

/// Of the files that would have one address in the site, only that of the first extension is a page.
pub(crate) fn is_page(name: &str, all: &PageFiles) -> bool {
    let stem = without_extension(name);
    let mut rivals = ["md", "html", "mdx", "markdown"]
        .map(|extension| format!("{stem}.{extension}"))
        .into_iter();
    let first = rivals.find(|rival| all.contains_key(rival));
    is_plain_markdown(name)
        || (folder::is_markdown(Path::new(name)) && first.as_deref() == Some(name))
}
