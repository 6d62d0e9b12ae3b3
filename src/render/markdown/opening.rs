//! Renders `index.md`: the front matter, the title, and the table of kinds.

use serde::Serialize;
use serde_json::{Map, Value};

use super::writer::Writer;
use crate::config::{self, Flavor};
use crate::diagnostic::Diagnostic;
use crate::model::{Catalog, Kind, Version};
use crate::render::theme::Theme;
use crate::text::visible_line;
use crate::view::page;
use crate::yaml;

/// Gives the address of a version, from the file that has the index.
type UrlOf<'a, 'k> = &'a dyn Fn(&'k Kind, &'k Version) -> String;

/// The variables of `index.md`. All text in them is Markdown already.
#[derive(Serialize)]
struct OpeningVariables {
    title: String,
    /// The front matter as YAML, without the lines of dashes around it.
    front_matter: Option<String>,
    /// The list is empty for a file that has no index.
    kinds: Vec<KindEntry>,
    github: bool,
}

#[derive(Serialize)]
struct KindEntry {
    name: String,
    group: String,
    url: String,
    summary: String,
    versions: Vec<VersionEntry>,
}

#[derive(Serialize)]
struct VersionEntry {
    name: String,
    url: String,
    served: bool,
    deprecated: bool,
}

pub struct Opening<'a> {
    pub settings: &'a config::Markdown,
    pub theme: &'a Theme,
}

impl Opening<'_> {
    pub fn with_index<'k>(
        &self,
        title: &str,
        catalog: &'k Catalog,
        url_of: UrlOf<'_, 'k>,
    ) -> Result<String, Diagnostic> {
        let kinds = catalog
            .kinds()
            .iter()
            .map(|kind| self.kind_entry(kind, url_of))
            .collect();
        self.render(title, self.settings.front_matter.clone(), kinds)
    }

    /// A title in the config's front matter is meant for the index, so this file keeps its own.
    pub fn without_index(&self, title: &str) -> Result<String, Diagnostic> {
        let mut front_matter = self.settings.front_matter.clone();
        if let Some(values) = &mut front_matter {
            values.remove("title");
        }
        self.render(title, front_matter, Vec::new())
    }

    fn render(
        &self,
        title: &str,
        front_matter: Option<Map<String, Value>>,
        kinds: Vec<KindEntry>,
    ) -> Result<String, Diagnostic> {
        let flavor = self.settings.flavor;
        let variables = OpeningVariables {
            title: Writer::new(flavor).text(&visible_line(title)),
            front_matter: front_matter.map(|values| as_yaml(values, title)),
            kinds,
            github: flavor == Flavor::Github,
        };
        self.theme.render("index.md", &variables)
    }

    fn kind_entry<'k>(&self, kind: &'k Kind, url_of: UrlOf<'_, 'k>) -> KindEntry {
        let writer = Writer::new(self.settings.flavor).in_cell();
        let versions = kind.versions.iter().map(|version| VersionEntry {
            name: writer.text(&version.name),
            url: url_of(kind, version),
            served: version.served,
            deprecated: version.deprecated,
        });

        KindEntry {
            name: writer.text(&kind.name),
            group: writer.text(&kind.group),
            url: url_of(kind, kind.default_version()),
            summary: writer.text(&page::summary(kind.default_version())),
            versions: versions.collect(),
        }
    }
}

fn as_yaml(mut front_matter: Map<String, Value>, title: &str) -> String {
    front_matter.entry("title").or_insert(title.into());
    yaml::write::to_string(&front_matter.into())
}
