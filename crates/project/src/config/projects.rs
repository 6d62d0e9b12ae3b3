//! The key `projects`: which keys stand where, and what a project may be called.

use std::collections::BTreeSet;
use std::fmt;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml::{MapEntry, Node};
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};

use super::Config;

/// The root of a site has these folders of its own.
const RESERVED_NAMES: [&str; 6] = ["assets", "contents", "guides", "media", "schemas", "search"];
/// The files of that root have these endings.
const RESERVED_ENDINGS: [&str; 3] = [".html", ".txt", ".xml"];

/// These keys say what one project is made of.
const ONLY_IN_A_PROJECT: [&str; 23] = [
    "sources",
    "channels",
    "cluster",
    "go",
    "openFields",
    "kinds",
    "excludeKinds",
    "hide",
    "examples",
    "diff",
    "pinned",
    "site.usage",
    "markdown.title",
    "markdown.files",
    "releases.tags",
    "releases.repository",
    "releases.url",
    "releases.names",
    "releases.folders",
    "releases.named",
    "releases.paths",
    "releases.guides",
    "lint.ignore",
];

/// These keys are about the whole site, or a whole run.
const ONLY_AT_THE_TOP: [&str; 11] = [
    "projects",
    "validate",
    "site.output",
    "site.baseUrl",
    "site.theme",
    "site.logo",
    "site.logoDark",
    "site.favicon",
    "site.accent",
    "site.css",
    "site.mermaid",
];

/// Reads the mapping as a list, since the order of the projects counts.
pub fn in_order<'de, D: Deserializer<'de>>(mapping: D) -> Result<Vec<Config>, D::Error> {
    mapping.deserialize_map(ProjectsVisitor)
}

struct ProjectsVisitor;

impl<'de> Visitor<'de> for ProjectsVisitor {
    type Value = Vec<Config>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping from the name of each project to its settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut projects = Vec::new();
        while let Some((name, config)) = entries.next_entry::<String, Config>()? {
            projects.push(Config {
                name: Some(name),
                ..config
            });
        }
        Ok(projects)
    }
}

/// Checks the top level of a config that has the key `projects`.
pub fn check_top(top: &Config, written: &Node<'_>) -> Result<(), Diagnostic> {
    let Some(key) = entry_at(written, "projects") else {
        return Ok(());
    };
    if top.projects.is_empty() {
        return Err(Diagnostic::error("`projects` names no project").at(key.position));
    }
    refuse_keys(
        written,
        &ONLY_IN_A_PROJECT,
        "belongs in one of the `projects`",
    )?;

    // Some file systems ignore case, so names must differ in more than that.
    let mut seen = BTreeSet::new();
    for name in top
        .projects
        .iter()
        .filter_map(|project| project.name.as_deref())
    {
        let position = entry_of(name, written).map_or(key.position, |own| own.position);
        check_name(name).map_err(|error| error.at(position))?;
        if !seen.insert(name.to_lowercase()) {
            return Err(Diagnostic::error(format!("two projects are named {name}")).at(position));
        }
    }
    Ok(())
}

/// Finds a project in the tree of the whole config.
pub fn entry_of<'n, 't>(name: &str, written: &'n Node<'t>) -> Option<&'n MapEntry<'t>> {
    let mut entries = written.entries_at(&["projects"]).iter();
    entries.find(|entry| entry.key == name)
}

pub fn check_project(project: &Config, entry: &MapEntry<'_>) -> Result<(), Diagnostic> {
    refuse_keys(
        &entry.value,
        &ONLY_AT_THE_TOP,
        "belongs at the top level, since it holds for all projects",
    )?;

    let releases = &project.releases;
    let has_releases = releases.has_own_files() || !releases.named.is_empty();
    if project.sources.is_empty() && !has_releases {
        let error = Diagnostic::error(format!("the project {} names no CRDs", entry.key));
        return Err(error
            .at(entry.position)
            .hint("give it `sources`, or `releases` with `folders`, `url` or `named`"));
    }
    Ok(())
}

/// Makes a valid name of a project from any text, such as a label.
pub fn project_name_from(text: &str) -> String {
    let replaced = text.to_lowercase().replace(|c| !is_letter_of_name(c), "-");
    let name = replaced.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    match check_name(name) {
        Ok(()) => name.to_owned(),
        Err(_) => format!("{name}-apis").trim_start_matches('-').to_owned(),
    }
}

fn check_name(name: &str) -> Result<(), Diagnostic> {
    let is_alphanumeric = |c: char| c.is_ascii_alphanumeric();
    let has_plain_ends = name.starts_with(is_alphanumeric) && name.ends_with(is_alphanumeric);
    if !has_plain_ends || !name.chars().all(is_letter_of_name) {
        let error = Diagnostic::error(format!("{name:?} is not a valid name for a project"));
        return Err(error
            .hint("it names a folder, so use only letters and digits, with `.`, `-` or `_` between them")
            .hint("`title` says what the pages call the project"));
    }

    let lower = name.to_lowercase();
    if RESERVED_NAMES.contains(&&*lower) || RESERVED_ENDINGS.iter().any(|end| lower.ends_with(end))
    {
        let error = Diagnostic::error(format!(
            "a project cannot be named {name}, since the site needs that name itself"
        ));
        return Err(error.hint("choose another; `title` says what the pages call the project"));
    }
    Ok(())
}

fn is_letter_of_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || ".-_".contains(letter)
}

fn refuse_keys(written: &Node<'_>, keys: &[&str], demand: &str) -> Result<(), Diagnostic> {
    for key in keys {
        if let Some(entry) = entry_at(written, key) {
            return Err(Diagnostic::error(format!("`{key}` {demand}")).at(entry.position));
        }
    }
    Ok(())
}

/// `key` is written as in the manual, such as `site.logo`.
pub fn entry_at<'n, 't>(written: &'n Node<'t>, key: &str) -> Option<&'n MapEntry<'t>> {
    let names = Vec::from_iter(key.split('.'));
    let (last, sections) = names.split_last()?;
    let mut entries = written.entries_at(sections).iter();
    entries.find(|entry| entry.key == *last)
}
