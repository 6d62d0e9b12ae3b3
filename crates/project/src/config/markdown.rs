//! The `markdown` section of the config.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Deserialize;
use serde::de::{Deserializer, Error};
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of Markdown settings, such as `output`"
)]
pub struct Markdown {
    pub output: Option<PathBuf>,
    pub layout: Layout,
    pub anchors: Option<OldTool>,
    #[serde(deserialize_with = "flag_or_split")]
    pub split: Option<Split>,
    pub index: Option<String>,
    pub flavor: Flavor,
    pub kubernetes_types: KubernetesTypes,
    pub front_matter: Option<Map<String, Value>>,
}

impl Markdown {
    /// gen-crd-api-reference-docs shows every type of a package, so their anchors need them all.
    pub(crate) fn shows_other_types(&self) -> bool {
        self.layout == Layout::Types && self.anchors == Some(OldTool::GenCrdApiReferenceDocs)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Head each table by its field path, as in "Widget v1: spec.parts"
    #[default]
    Paths,
    /// Head each table by the name of its type, as in "WidgetSpec"
    Types,
}

/// A generator from which a project can move to crdbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum OldTool {
    CrdRefDocs,
    GenCrdApiReferenceDocs,
    Crdoc,
}

impl OldTool {
    pub fn name(self) -> &'static str {
        match self {
            Self::CrdRefDocs => "crd-ref-docs",
            Self::GenCrdApiReferenceDocs => "gen-crd-api-reference-docs",
            Self::Crdoc => "crdoc",
        }
    }
}

/// What each file of a split reference holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Split {
    /// GROUP/Kind.md
    Kind,
    /// GROUP.md
    Group,
    /// GROUP/VERSION.md
    Version,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Flavor {
    /// Reads well on GitHub and in a diff
    #[default]
    Github,
    /// Survives Docusaurus, MkDocs, Hugo and Jekyll
    Portable,
    /// AsciiDoc, for Asciidoctor and Antora
    Asciidoc,
}

impl Flavor {
    /// Returns the flavour that the extension of a document suggests.
    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "md" | "markdown" => Some(Self::Github),
            "mdx" => Some(Self::Portable),
            "adoc" | "asciidoc" => Some(Self::Asciidoc),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Github => "github",
            Self::Portable => "portable",
            Self::Asciidoc => "asciidoc",
        }
    }

    /// Returns the usual name for the index of a split reference.
    pub fn index_name(self) -> &'static str {
        match self {
            Self::Github | Self::Portable => "README.md",
            Self::Asciidoc => "index.adoc",
        }
    }

    /// Returns the extension of its files, and of its templates.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Github | Self::Portable => "md",
            Self::Asciidoc => "adoc",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum KubernetesTypes {
    /// Link to the Kubernetes API reference
    #[default]
    Link,
    /// Write their tables too
    Expand,
}

/// `true` means a file for each kind.
fn flag_or_split<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Split>, D::Error> {
    let written = Value::deserialize(deserializer)?;
    if let Some(is_split) = written.as_bool() {
        return Ok(is_split.then_some(Split::Kind));
    }

    let split = Split::from_str(written.as_str().unwrap_or_default(), false);
    split
        .map(Some)
        .map_err(|_| D::Error::custom("`split` must be true, false, kind, group or version"))
}
