//! Tells which pages are drafts, and what else goes with them.

use std::collections::BTreeSet;
use std::path::Path;

use crdbook_core::markdown::FrontMatter;
use rayon::prelude::*;
use regex::regex;

use super::list::PageFiles;
use crate::source::{folder, read_text};

/// Jekyll keeps its drafts in a folder of this name.
const FOLDER_OF_DRAFTS: &str = "_drafts";

pub fn is_draft(file: &Path) -> bool {
    front_matter_of(file).is_some_and(|front_matter| front_matter.is_draft())
}

/// Returns the names of the drafts, and of the files that belong to them.
pub fn among(files: &PageFiles) -> BTreeSet<String> {
    let drafts = files.par_iter().flat_map_iter(|(name, file)| {
        let front_matter = front_matter_of(file).unwrap_or_default();
        let is_in_drafts = name.split('/').any(|folder| folder == FOLDER_OF_DRAFTS);

        let mut names = Vec::new();
        if front_matter.is_draft() || is_in_drafts {
            names.push(name);
        }
        names.extend(going_with(name, &front_matter, files));
        names
    });
    drafts.cloned().collect()
}

/// Hugo keeps the images of `a/index.md` beside it, and a section can pass its settings down.
fn going_with<'a>(name: &str, front_matter: &FrontMatter, files: &'a PageFiles) -> Vec<&'a String> {
    let passes_it_down = front_matter.makes_drafts_below();
    let Some((folder, "index.md" | "_index.md")) = name.rsplit_once('/') else {
        return Vec::new();
    };
    if !passes_it_down && !front_matter.is_draft() {
        return Vec::new();
    }

    let prefix = format!("{folder}/");
    let from_prefix = files.range(prefix.clone()..).map(|(name, _)| name);
    let inside = Vec::from_iter(from_prefix.take_while(|name| name.starts_with(&prefix)));
    let pages = inside
        .iter()
        .filter(|name| folder::is_markdown(Path::new(name)));
    if passes_it_down || pages.count() == 1 {
        inside
    } else {
        Vec::new()
    }
}

/// Returns `None` where there is no word of a draft, which spares most pages the parsing.
fn front_matter_of(file: &Path) -> Option<FrontMatter> {
    let may_have_one = folder::is_markdown(file)
        || ["html", "adoc"]
            .iter()
            .any(|known| file.extension().is_some_and(|own| own == *known));
    if !may_have_one {
        return None;
    }

    let text = read_text(file).ok()?;
    let opens_with_one = text.trim_start().starts_with(['-', '+', '{', '<']);
    let has_word = regex!("(?i-u)draft|published|headless|render").is_match(&text);
    if !opens_with_one || !has_word {
        return None;
    }
    Some(FrontMatter::despite_faults(&text))
}
