//! The key `projects`: which keys stand where, and what a project takes from the top level.

use std::collections::BTreeSet;
use std::fmt;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml::{MapEntry, Node};
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};

use super::{Config, IfDown};

/// The root of a site has these folders of its own.
const RESERVED_NAMES: [&str; 6] = ["assets", "contents", "guides", "media", "schemas", "search"];
/// The files of that root have these endings.
const RESERVED_ENDINGS: [&str; 3] = [".html", ".txt", ".xml"];

/// These keys say what one project is made of.
const ONLY_IN_A_PROJECT: [&str; 20] = [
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
    "releases.tags",
    "releases.repository",
    "releases.url",
    "releases.names",
    "releases.folders",
    "releases.named",
    "releases.paths",
    "lint.ignore",
];

/// These keys are about the whole site, or a whole run.
const ONLY_AT_THE_TOP: [&str; 10] = [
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
    let has_releases =
        releases.folders.is_some() || releases.url.is_some() || !releases.named.is_empty();
    if project.sources.is_empty() && !has_releases {
        let error = Diagnostic::error(format!("the project {} names no CRDs", entry.key));
        return Err(error
            .at(entry.position)
            .hint("give it `sources`, or `releases` with `folders`, `url` or `named`"));
    }
    Ok(())
}

/// Gives a project the settings of the top level that it does not state itself.
pub fn inherit(project: &mut Config, written: &Node<'_>, top: &Config) {
    let own = Stated(written);
    own.or(
        "excludeFiles",
        &mut project.exclude_files,
        &top.exclude_files,
    );
    own.or("helm", &mut project.helm, &top.helm);
    own.or("kustomize", &mut project.kustomize, &top.kustomize);
    own.or("kubernetes", &mut project.kubernetes, &top.kubernetes);
    own.or("fieldOrder", &mut project.field_order, &top.field_order);
    own.or("links", &mut project.links, &top.links);
    own.or("lint", &mut project.lint, &top.lint);

    let (releases, of_top) = (&mut project.releases, &top.releases);
    own.or("releases.keep", &mut releases.keep, &of_top.keep);
    own.or(
        "releases.prereleases",
        &mut releases.prereleases,
        &of_top.prereleases,
    );

    let (site, of_top) = (&mut project.site, &top.site);
    own.or("site.repository", &mut site.repository, &of_top.repository);
    own.or("site.branch", &mut site.branch, &of_top.branch);
    own.or(
        "site.alsoPublish",
        &mut site.also_publish,
        &of_top.also_publish,
    );
    own.or("site.deadLinks", &mut site.dead_links, &of_top.dead_links);
    own.or("site.params", &mut site.params, &of_top.params);
    own.or("site.coverage", &mut site.coverage, &of_top.coverage);
    site.take_look_of(of_top);

    let (markdown, of_top) = (&mut project.markdown, &top.markdown);
    own.or("markdown.layout", &mut markdown.layout, &of_top.layout);
    own.or("markdown.anchors", &mut markdown.anchors, &of_top.anchors);
    own.or("markdown.split", &mut markdown.split, &of_top.split);
    own.or("markdown.index", &mut markdown.index, &of_top.index);
    own.or("markdown.flavor", &mut markdown.flavor, &of_top.flavor);
    own.or(
        "markdown.kubernetesTypes",
        &mut markdown.kubernetes_types,
        &of_top.kubernetes_types,
    );
    own.or(
        "markdown.frontMatter",
        &mut markdown.front_matter,
        &of_top.front_matter,
    );

    project.validate = top.validate.clone();
    // One host that is down must not keep the other projects from being published.
    project.if_down = IfDown::UseCache;
}

/// The settings that a project states.
struct Stated<'n, 't>(&'n Node<'t>);

impl Stated<'_, '_> {
    fn or<T: Clone>(&self, key: &str, own: &mut T, of_top: &T) {
        if entry_at(self.0, key).is_none() {
            own.clone_from(of_top);
        }
    }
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
fn entry_at<'n, 't>(written: &'n Node<'t>, key: &str) -> Option<&'n MapEntry<'t>> {
    let names = Vec::from_iter(key.split('.'));
    let (last, sections) = names.split_last()?;
    let mut entries = written.entries_at(sections).iter();
    entries.find(|entry| entry.key == *last)
}
