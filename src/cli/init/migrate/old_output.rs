//! Finds the reference that another tool wrote, by the marks of its templates.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use crdbook_core::model::{Catalog, KindKey};
use crdbook_project::config::{Flavor, OldTool};
use crdbook_project::source::{folder, read_text};
use rayon::prelude::*;
use regex::{Regex, regex};

use super::is_projects_own;
use crate::output::guard::tool_that_wrote;

/// Matches the first two rows of a kind's table in any tool, and captures its group and name.
static KIND_ROWS: LazyLock<Regex> = LazyLock::new(|| {
    let api_version = r"apiVersion(?s:.){1,80}?([a-z0-9][a-z0-9.-]*)/v[0-9][a-z0-9]*";
    let kind = r"(?s:.){1,120}?kind(?s:.){1,80}?[>`]\s*([A-Z][A-Za-z0-9]*)\s*[<`]";
    Regex::new(&[api_version, kind].concat()).expect("a valid pattern")
});

/// Further down, such a line may be a comment in some code.
const TITLE_LINES: usize = 12;

pub struct OldOutput {
    /// Its path from the root of the repository.
    pub name: String,
    pub tool: OldTool,
    pub flavor: Flavor,
    pub title: Option<String>,
    pub front_matter: Result<FrontMatter, Diagnostic>,
    /// The group and the name of each kind that it documents.
    kinds: BTreeSet<(String, String)>,
}

/// Lists those that document some of the catalog. The one that documents the most comes first.
pub fn find(files: &[PathBuf], root: &Path, catalog: &Catalog) -> Vec<OldOutput> {
    let mut outputs: Vec<OldOutput> = files
        .par_iter()
        .filter_map(|file| OldOutput::read(file, root))
        .collect();
    outputs.retain(|output| !output.kinds_in(catalog).is_empty());

    // Copies for old releases lie deeper than the current one.
    outputs.sort_by_cached_key(|output| {
        (
            Reverse(output.kinds_in(catalog).len()),
            output.name.matches('/').count(),
            output.name.clone(),
        )
    });
    outputs
}

impl OldOutput {
    fn read(file: &Path, root: &Path) -> Option<Self> {
        let is_html = file.extension()? == "html";
        let flavor = Flavor::of_file(file).or(is_html.then_some(Flavor::Github))?;
        let name = folder::display_below(root, file);
        if !is_projects_own(&name) {
            return None;
        }

        let text = read_text(file).ok()?;
        let tool = tool_that_wrote(&text)?;
        let front_matter = FrontMatter::of(&text);
        let settings = front_matter.as_ref().ok();

        let stated_title = settings.and_then(FrontMatter::title);
        let is_for_docusaurus =
            settings.is_some_and(|read| read.value("sidebar_position").is_some());
        let kinds = KIND_ROWS.captures_iter(&text).map(|rows| {
            let (_, [group, name]) = rows.extract();
            (group.to_owned(), name.to_owned())
        });

        Some(Self {
            name,
            tool,
            flavor: match flavor {
                Flavor::Github if is_for_docusaurus => Flavor::Portable,
                other => other,
            },
            title: stated_title.or(opening_title(&text)).map(str::to_owned),
            kinds: kinds.collect(),
            front_matter,
        })
    }

    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or(".", |(folder, _)| folder)
    }

    /// Whether both are files of one run that wrote a file for each group.
    pub fn is_split_with(&self, other: &Self) -> bool {
        self.folder() == other.folder()
            && self.is_named_after_group()
            && other.is_named_after_group()
    }

    fn is_named_after_group(&self) -> bool {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default();
        self.kinds.iter().all(|(group, _)| stem == group.as_str())
    }

    /// Lists kinds as `GROUP/Kind`. The type for a list of objects is no kind of its own.
    pub fn kinds_not_in(&self, catalog: &Catalog) -> Vec<String> {
        self.keys()
            .filter(|key| catalog.get(*key).is_none() && !key.name.ends_with("List"))
            .map(|key| format!("{}/{}", key.group, key.name))
            .collect()
    }

    /// Lists kinds as `GROUP/Kind`.
    pub fn kinds_in(&self, catalog: &Catalog) -> Vec<String> {
        self.keys()
            .filter(|key| catalog.get(*key).is_some())
            .map(|key| format!("{}/{}", key.group, key.name))
            .collect()
    }

    pub fn shares_kinds_with(&self, other: &Self) -> bool {
        !self.kinds.is_disjoint(&other.kinds)
    }

    fn keys(&self) -> impl Iterator<Item = KindKey<'_>> {
        self.kinds
            .iter()
            .map(|(group, name)| KindKey { group, name })
    }
}

/// crdoc heads each API version at the top level too, and that is no title.
fn opening_title(text: &str) -> Option<&str> {
    // A title may be in Markdown, in AsciiDoc or in HTML.
    let title_pattern = regex!(r"^(?:# |==? |<h1>)([^<]+)");

    let body = text.lines().skip(FrontMatter::length_in(text));
    let mut first_lines = body.take(TITLE_LINES);
    let captures = first_lines.find_map(|line| title_pattern.captures(line))?;
    let (_, [title]) = captures.extract();
    (!title.contains('/')).then_some(title.trim())
}
