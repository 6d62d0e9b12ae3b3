//! Reads pages and references back, whether the binary wrote them or a unit test rendered them.

mod entries;
mod links;
mod page;

use regex::Regex;

pub use entries::Entries;
pub use links::assert_links_resolve_in;
pub use page::{Page, select, text_of, texts_at};

/// Returns the first group of each match.
pub fn captures(pattern: &str, text: &str) -> Vec<String> {
    let regex = Regex::new(pattern).unwrap();
    regex
        .captures_iter(text)
        .map(|found| found[1].to_owned())
        .collect()
}
