//! The `markdown` section of the config.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use crdbook_core::model::KindPattern;
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of Markdown settings, such as `output`"
)]
pub struct Markdown {
    /// The file to write, or with `split` a folder.
    #[schemars(extend("default" = "api.md"))]
    pub output: Option<PathBuf>,
    /// The title of the reference, if that differs from `title`.
    pub title: Option<String>,
    /// What heads each table. `init` chooses `types`. See markdown.md#layouts.
    pub layout: Layout,
    /// Keep the anchors that this tool gave. See moving.md#anchors.
    pub anchors: Option<OldTool>,
    /// Write a file for each kind, group or version. `true` means `kind`. See
    /// markdown.md#several-files.
    #[serde(deserialize_with = "flag_or_split")]
    #[schemars(with = "Value", extend("enum" = [false, true, "kind", "group", "version"]))]
    pub split: Option<Split>,
    /// The name of the index when split. Without it, that is `README.md` or `index.adoc`.
    pub index: Option<String>,
    /// Which engines to write for. See markdown.md#flavours.
    pub flavor: Flavor,
    /// What to do with embedded types such as `Affinity`. See markdown.md#kubernetes-types.
    pub kubernetes_types: KubernetesTypes,
    /// Keys for each file's front matter. `{}` gives just a `title`.
    pub front_matter: Option<Map<String, Value>>,
    /// Put an HTML comment around the front matter, so that GitHub does not show it.
    pub front_matter_in_comment: bool,
    /// Files with names of your own, in place of `output`. See
    /// markdown.md#files-with-names-of-your-own.
    pub files: Vec<ReferenceFile>,
}

/// An entry of `markdown.files`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping with `output` and `kinds`"
)]
pub struct ReferenceFile {
    /// The file to write.
    pub output: PathBuf,
    /// The kinds and versions that it holds.
    #[serde(deserialize_with = "one_or_many")]
    pub kinds: Vec<KindPattern>,
    /// Its title.
    pub title: Option<String>,
    /// Its front matter, beside `markdown.frontMatter`.
    pub front_matter: Option<Map<String, Value>>,
}

impl Markdown {
    /// The tools that read Go show a package's comment, and types that no kind leads to.
    pub(crate) fn shows_go_packages(&self) -> bool {
        self.layout == Layout::Types && self.anchors.is_some_and(|tool| tool != OldTool::Crdoc)
    }

    /// gen-crd-api-reference-docs shows every type of a package, so its anchors need them all.
    pub(crate) fn shows_go_only_types(&self) -> bool {
        self.anchors == Some(OldTool::GenCrdApiReferenceDocs)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum, Serialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Head each table by its field path, as in "Widget v1: spec.parts"
    #[default]
    Paths,
    /// Head each table by the name of its type, as in "WidgetSpec"
    Types,
}

/// A generator from which a project can move to crdbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OldTool {
    CrdRefDocs,
    GenCrdApiReferenceDocs,
    Genref,
    Crdoc,
}

impl OldTool {
    /// Recognises a generator by the marks of its templates.
    pub fn that_wrote(text: &str) -> Option<Self> {
        const SIGNS: [(&str, OldTool); 8] = [
            ("_Appears in:_", OldTool::CrdRefDocs),
            ("[id=\"{anchor_prefix}-", OldTool::CrdRefDocs),
            ("Appears on:</em>", OldTool::GenCrdApiReferenceDocs),
            // genref grew out of gen-crd-api-reference-docs, and writes the same first row.
            ("\n**Appears in:**", OldTool::Genref),
            ("`     {#", OldTool::Genref),
            (
                "<code>apiVersion</code><br",
                OldTool::GenCrdApiReferenceDocs,
            ),
            ("[↩ Parent](#", OldTool::Crdoc),
            // A project's own template may drop those links, but keeps the table.
            (
                "<tbody><tr>\n      <td><b>apiVersion</b></td>",
                OldTool::Crdoc,
            ),
        ];
        let (_, tool) = SIGNS.iter().find(|(sign, _)| text.contains(sign))?;
        Some(*tool)
    }

    /// Whether its anchors are plain names, so that equal ones are counted as in `#widget-1`.
    pub fn counts_anchors(self) -> bool {
        matches!(self, Self::CrdRefDocs | Self::Crdoc)
    }
    pub fn name(self) -> &'static str {
        match self {
            Self::CrdRefDocs => "crd-ref-docs",
            Self::GenCrdApiReferenceDocs => "gen-crd-api-reference-docs",
            Self::Genref => "genref",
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

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum, Serialize, JsonSchema,
)]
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

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum, Serialize, JsonSchema,
)]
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
