//! Renders `index.md`: the front matter, the title, and the table of kinds.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::visible_line;
use crdbook_core::yaml;
use crdbook_project::config::Flavor;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Reference;
use super::plan::KindVersion;
use crate::markup::{Markup, TextPosition};
use crate::view::page;

#[derive(Clone, Copy)]
pub enum Opening<'a> {
    /// The only file, or the index of a split reference.
    Main { title: &'a str },
    /// Any other file of a split reference. A title in the config's front matter is not for it.
    Secondary { title: &'a str },
    /// A part of a document that has its own title and front matter.
    Untitled,
}

/// The address of a version, from the file that has the index.
pub struct IndexLink<'a> {
    pub subject: KindVersion<'a>,
    pub url: String,
}

/// The variables of `index.md`. All text in them is markup already.
#[derive(Serialize)]
struct OpeningVariables {
    /// The title is empty for a part of another document.
    title: String,
    is_part: bool,
    /// The front matter as YAML, without the lines of dashes around it.
    front_matter: Option<String>,
    front_matter_in_comment: bool,
    /// The list is empty for a file that has no index.
    kinds: Vec<IndexedKind>,
    github: bool,
}

#[derive(Serialize)]
struct IndexedKind {
    name: String,
    group: String,
    url: String,
    summary: String,
    versions: Vec<IndexedVersion>,
}

#[derive(Serialize)]
struct IndexedVersion {
    name: String,
    url: String,
    served: bool,
    deprecated: bool,
    only_in: Vec<String>,
}

impl Reference<'_> {
    /// `index` has the versions of each kind next to each other, with the highest first.
    pub(super) fn opening(
        self,
        opening: Opening<'_>,
        index: &[IndexLink<'_>],
    ) -> Result<String, Diagnostic> {
        let mut front_matter = self.settings.front_matter.clone();
        let title = match opening {
            Opening::Main { title } => title,
            Opening::Secondary { title } => {
                if let Some(values) = &mut front_matter {
                    values.remove("title");
                }
                title
            }
            Opening::Untitled => {
                front_matter = None;
                ""
            }
        };

        let markup = self.markup();
        let kinds = index.chunk_by(|a, b| a.subject.kind.key() == b.subject.kind.key());
        let variables = OpeningVariables {
            title: markup.words(&visible_line(title), TextPosition::InLine),
            is_part: matches!(opening, Opening::Untitled),
            front_matter: front_matter.map(|values| front_matter_as_yaml(values, title)),
            front_matter_in_comment: self.settings.front_matter_in_comment,
            kinds: kinds.map(|links| indexed_kind(links, markup)).collect(),
            github: self.settings.flavor == Flavor::Github,
        };

        self.render("index", &variables)
    }
}

/// `links` lead to the versions of one kind.
fn indexed_kind(links: &[IndexLink<'_>], markup: &dyn Markup) -> IndexedKind {
    let usual = &links[0].subject.kind.default_version().name;
    let default = links
        .iter()
        .find(|link| link.subject.version.name == *usual);
    let default = default.unwrap_or(&links[0]);
    let KindVersion { kind, version } = default.subject;

    let versions = links
        .iter()
        .map(|IndexLink { subject, url }| IndexedVersion {
            name: markup.words(&subject.version.name, TextPosition::InLink),
            url: url.clone(),
            served: subject.version.served,
            deprecated: subject.version.deprecated,
            only_in: subject.version.only_in.clone(),
        });
    IndexedKind {
        name: markup.words(&kind.name, TextPosition::InLink),
        group: markup.words(&kind.group, TextPosition::InCell),
        url: default.url.clone(),
        summary: markup.words(&page::summary(version), TextPosition::InCell),
        versions: versions.collect(),
    }
}

/// `title` counts only if the front matter states none.
pub fn front_matter_as_yaml(mut front_matter: Map<String, Value>, title: &str) -> String {
    front_matter.entry("title").or_insert(title.into());
    yaml::write::to_string(&front_matter.into())
}
