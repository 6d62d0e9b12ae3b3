//! Finds a title for what states none.

use crdbook_core::util::paths::folder_and_file;
use crdbook_core::util::text::{capitalized, single_spaced};
use regex::regex;

use super::names::{rank_as_index, without_extension};

/// Names a page after its file or, if it is a README or an index, after its folder.
pub fn of_file(name: &str) -> String {
    let (folder, file) = folder_and_file(name);
    if rank_as_index(name).is_some() && !folder.is_empty() {
        of_folder(folder)
    } else {
        as_words(without_extension(file))
    }
}

pub fn of_folder(name: &str) -> String {
    let (_, last) = folder_and_file(name);
    as_words(last)
}

/// Makes "Getting started" of `01-getting-started`. The number is there only to set the order.
fn as_words(name: &str) -> String {
    let number_pattern = regex!(r"^\d{1,3}[-_. ]+(\pL)");

    let words = single_spaced(&number_pattern.replace(name, "$1").replace(['-', '_'], " "));
    if words.is_empty() {
        return name.to_owned();
    }
    capitalized(&words)
}
