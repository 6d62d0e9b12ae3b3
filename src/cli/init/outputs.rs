//! Chooses where the site and the reference go, so that neither is in the way of anything.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::{self, Config, Flavor};
use crdbook_project::discover::old_tool::Move;

use crate::cli::console::Console;
use crate::output::guard;
use crate::output::part::Marking;

const DEFAULT_REFERENCE: &str = "api";

/// Many repositories keep their own website in `site`, and MkDocs empties it on every build.
pub fn site_folder(here: &Path, console: &Console) -> String {
    let is_free = |name: &str| {
        let path = here.join(name);
        path.symlink_metadata().is_err() || (path.is_dir() && !guard::holds_other_files(&path))
    };
    let uses_mkdocs = ["mkdocs.yml", "mkdocs.yaml"]
        .iter()
        .any(|name| here.join(name).exists());
    if !uses_mkdocs && is_free(config::DEFAULT_SITE) {
        return config::DEFAULT_SITE.to_owned();
    }

    let name = first_free("api-site", "", is_free);
    console.say(&format!(
        "The site goes to {name}/, because {}/ is taken",
        config::DEFAULT_SITE
    ));
    name
}

/// The old tool's files keep their paths, since the links to them are to work on.
pub fn warn_of_own_words(here: &Path, moved: &Move, console: &Console) {
    for file in &moved.files {
        if let Err(refusal) = check_is_replaceable(&file.output, here) {
            console.report(refusal.into_warning());
        }
    }
}

pub fn new_reference(here: &Path, flavor: Flavor, console: &Console) -> String {
    let extension = format!(".{}", flavor.extension());
    let is_free = |name: &str| check_is_replaceable(name, here).is_ok();
    let usual = format!("{DEFAULT_REFERENCE}{extension}");
    if is_free(&usual) {
        return usual;
    }

    let name = first_free("api-reference", &extension, is_free);
    console.say(&format!(
        "The reference goes to {name}, because {usual} holds someone's own words"
    ));
    name
}

fn check_is_replaceable(name: &str, here: &Path) -> Result<(), Diagnostic> {
    let path = here.join(name);
    match Marking::of(&path)? {
        Marking::Part(_) => Ok(()),
        _ => guard::check_no_words_are_lost(&path, "", &Config::in_folder(here)),
    }
}

/// Tries `STEM`, `STEM-2` and so on, each with the ending.
fn first_free(stem: &str, ending: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut name = format!("{stem}{ending}");
    let mut number = 1;
    while !is_free(&name) {
        number += 1;
        name = format!("{stem}-{number}{ending}");
    }
    name
}
