//! Finds the reference that another tool wrote, by the marks of its templates.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use crdbook_core::model::{Catalog, KindKey};
use rayon::prelude::*;
use regex::{Captures, Regex, regex};

use super::is_projects_own;
use crate::config::{Flavor, OldTool};
use crate::source::{folder, read_text};

/// Matches the first two rows of a kind's table in any tool, and captures its group, version and name.
static KIND_ROWS: LazyLock<Regex> = LazyLock::new(|| {
    let api_version = r"apiVersion(?s:.){1,80}?([a-z0-9][a-z0-9.-]*)/(v[0-9][a-z0-9]*)";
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
    pub kinds: BTreeSet<DocumentedKind>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentedKind {
    pub group: String,
    pub name: String,
    pub version: String,
}

#[derive(Default)]
pub struct OldOutputs {
    /// These share the kinds out among them. The one that documents the most comes first.
    pub current: Vec<OldOutput>,
    /// These document the same kinds again, for an old release or in another language.
    pub copies: Vec<OldOutput>,
}

pub fn find(files: &[PathBuf], root: &Path, catalog: &Catalog) -> OldOutputs {
    let mut all: Vec<OldOutput> = files
        .par_iter()
        .filter_map(|file| OldOutput::read(file, root, catalog))
        .collect();
    all.sort_by_cached_key(|output| {
        (
            is_of_a_release(&output.name),
            Reverse(output.count_kinds_in(catalog)),
            output.name.matches('/').count(),
            output.name.clone(),
        )
    });

    let mut found = OldOutputs::default();
    for output in all {
        let earlier = &found.current;
        let is_copy = earlier.iter().any(|other| {
            !other.kinds.is_disjoint(&output.kinds)
                || (is_of_a_release(&output.name) && !is_of_a_release(&other.name))
        });
        // A file for a kind without a CRD, such as a config, lies beside the others.
        let is_beside = earlier
            .iter()
            .any(|other| other.folder() == output.folder());
        if is_copy {
            found.copies.push(output);
        } else if output.count_kinds_in(catalog) > 0 || (is_beside && !output.kinds.is_empty()) {
            found.current.push(output);
        }
    }
    found
}

/// Whether a path has a folder such as `v0.18`, `1.4.2` or `version-0.9`.
pub fn is_of_a_release(path: &str) -> bool {
    regex!(r"(?:^|/)(?:v|version-|release-)?[0-9]+\.[0-9]+[^/]*/").is_match(path)
}

impl OldOutput {
    fn read(file: &Path, root: &Path, catalog: &Catalog) -> Option<Self> {
        let is_html = file.extension()? == "html";
        let flavor = Flavor::of_file(file).or(is_html.then_some(Flavor::Github))?;
        let name = folder::display_below(root, file);
        if !is_projects_own(&name) {
            return None;
        }

        let text = read_text(file).ok()?;
        let tool = OldTool::that_wrote(&text)?;
        let front_matter = FrontMatter::of(&text);
        let settings = front_matter.as_ref().ok();

        let stated_title = settings.and_then(FrontMatter::title);
        let is_for_docusaurus =
            settings.is_some_and(|read| read.value("sidebar_position").is_some());

        Some(Self {
            name,
            tool,
            flavor: match flavor {
                Flavor::Github if is_for_docusaurus => Flavor::Portable,
                other => other,
            },
            title: stated_title.or(opening_title(&text)).map(str::to_owned),
            kinds: kinds_in(&text, catalog),
            front_matter,
        })
    }

    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or(".", |(folder, _)| folder)
    }

    /// Lists kinds as `GROUP/Kind`.
    pub fn kinds_not_in(&self, catalog: &Catalog) -> Vec<String> {
        let missing = self
            .kinds
            .iter()
            .filter(|kind| catalog.get(kind.key()).is_none());
        missing.map(DocumentedKind::full_name).collect()
    }

    fn count_kinds_in(&self, catalog: &Catalog) -> usize {
        self.kinds
            .iter()
            .filter(|kind| catalog.get(kind.key()).is_some())
            .count()
    }

    /// Lists the broadest patterns that name its kinds and none of the others' files.
    ///
    /// A broad pattern lets a new kind find its file.
    pub fn patterns_among(&self, all: &[Self]) -> BTreeSet<String> {
        let others = all.iter().filter(|other| other.name != self.name);
        let elsewhere = Vec::from_iter(others.flat_map(|other| &other.kinds));
        self.kinds
            .iter()
            .map(|kind| kind.pattern_apart_from(&elsewhere))
            .collect()
    }
}

impl DocumentedKind {
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.group, self.name)
    }
    fn key(&self) -> KindKey<'_> {
        KindKey {
            group: &self.group,
            name: &self.name,
        }
    }

    fn pattern_apart_from(&self, others: &[&Self]) -> String {
        let Self {
            group,
            name,
            version,
        } = self;
        let of_group = Vec::from_iter(others.iter().filter(|other| other.group == *group));
        if of_group.is_empty() {
            format!("{group}/*")
        } else if of_group.iter().all(|other| other.version != *version) {
            format!("{group}/{version}")
        } else if of_group.iter().all(|other| other.name != *name) {
            format!("{group}/{name}")
        } else {
            format!("{group}/{name}/{version}")
        }
    }
}

fn kinds_in(text: &str, catalog: &Catalog) -> BTreeSet<DocumentedKind> {
    let heading_pattern = regex!(r#"<h3 id="([^"/]+)/([a-z0-9]+)\.(\w+)">"#);
    let named_in = |found: Captures<'_>| {
        let (_, [group, version, name]) = found.extract();
        DocumentedKind {
            group: group.to_owned(),
            name: name.to_owned(),
            version: version.to_owned(),
        }
    };

    // The type for a list of objects is no kind of its own.
    let mut kinds = BTreeSet::from_iter(KIND_ROWS.captures_iter(text).map(named_in));
    kinds.retain(|kind| !kind.name.ends_with("List"));

    // gen-crd-api-reference-docs writes those rows only for a type with a marker.
    let types = heading_pattern.captures_iter(text).map(named_in);
    kinds.extend(types.filter(|kind| catalog.get(kind.key()).is_some()));
    kinds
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
