//! The settings of `crdbook.yaml`.
//!
//! The comment on each key is written for users. It becomes the key's description in the JSON
//! Schema, and its row in `docs/configuration.md`.
//!
//! Once the config is read, its paths are usable from the current folder.

mod blame;
mod checks;
mod errors;
mod gates;
mod go;
mod inheritance;
mod kubernetes_version;
pub mod links;
mod markdown;
pub mod mkdocs;
mod moved_from;
pub mod nav;
mod open_fields;
mod projects;
mod read;
pub mod redirects;
mod releases;
mod schema;
mod site;
mod sources;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_analysis::lint;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::known_types;
use crdbook_core::model::{Catalog, FieldOrder, FieldPattern, KindPattern};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::Deserialize;

pub use blame::point_at_settings;
pub use checks::is_web_page;
pub(crate) use checks::{CHANNEL_NAME_DEMAND, is_channel_name};
pub use gates::{Diff, Validate, ValidateGate};
pub use go::{Go, GoKind};
pub use kubernetes_version::KubernetesVersion;
pub use links::Links;
pub use markdown::{Flavor, KubernetesTypes, Layout, Markdown, OldTool, ReferenceFile, Split};
pub use moved_from::{Generator, MovedFrom};
pub use open_fields::OpenField;
pub use projects::project_name_from;
pub(crate) use read::of_bytes;
pub use read::{FILE_NAME, find, read};
pub use releases::ReleaseSettings;
pub use schema::json_schema_text;
pub use site::{DeadLinks, SiteSettings, ThemeChoice};
pub use sources::{ChannelSources, Cluster, Helm, Kustomize};

/// The folder that `build` writes, unless the config or a flag names another.
pub const DEFAULT_SITE: &str = "site";

const DEFAULT_TITLE: &str = "API reference";

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of settings"
)]
pub struct Config {
    /// The file that was read, if there is one.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// The folder from which the config's paths start. It is empty for the current folder.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The name of the project, if it is one of many.
    #[serde(skip)]
    pub name: Option<String>,
    /// The name of the site, and the heading of `api.md`.
    #[schemars(extend("default" = DEFAULT_TITLE))]
    pub title: Option<String>,
    /// A sentence for the home page.
    pub description: Option<String>,
    /// Many projects in one site: a mapping from each name to these same keys. See projects.md.
    // They stand in the order of the file, each with what it takes from this config.
    #[serde(deserialize_with = "projects::in_order")]
    #[schemars(with = "BTreeMap<String, Config>")]
    pub projects: Vec<Config>,
    /// Where the CRDs are. Without it, crdbook reads the current folder. See sources.md.
    #[serde(deserialize_with = "one_or_many")]
    pub sources: Vec<String>,
    /// Further sets of the CRDs: a mapping from each name to its sources. See channels.md.
    pub channels: BTreeMap<String, ChannelSources>,
    /// Globs of files and folders to pass over at any depth, such as `testdata`. They hold for
    /// sources, `examples`, `site.usage`, and the folders that `validate` and `lint` check.
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_files: Vec<String>,
    #[serde(skip)]
    pub files_of_set: FilesOfSet,
    /// How charts are rendered. See sources.md#helm.
    pub helm: Helm,
    /// How kustomizations are built.
    pub kustomize: Kustomize,
    /// What the source `cluster:` reads.
    pub cluster: Cluster,
    /// The Go types of the kinds. See go.md.
    pub go: Go,
    /// A version of Kubernetes, or a source that has its OpenAPI document. See
    /// kubernetes.md#the-key-kubernetes.
    pub kubernetes: Option<String>,
    /// The folder at which a path in `kubernetes` starts.
    #[serde(skip)]
    pub kubernetes_folder: PathBuf,
    /// JSON Schemas for open fields. See open-fields.md#from-the-config.
    pub open_fields: Vec<OpenField>,
    /// The kinds to document, in this order; without it, all. The kinds of a group stay together.
    #[serde(deserialize_with = "one_or_many")]
    pub kinds: Vec<KindPattern>,
    /// Kinds to leave out.
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_kinds: Vec<KindPattern>,
    /// Fields to leave out of the site and `api.md`.
    #[serde(deserialize_with = "one_or_many")]
    pub hide: Vec<FieldPattern>,
    /// The order of fields. Without it, they stand as in Go, or else by name. See
    /// go.md#the-order-of-fields.
    pub field_order: Option<FieldOrder>,
    /// Files and folders with your samples. See examples.md#your-own-samples.
    #[serde(deserialize_with = "one_or_many")]
    pub examples: Vec<PathBuf>,
    /// Where the types of other Go modules are documented. See markdown.md#links-for-outside-types.
    pub links: Links,
    /// What `build` and `serve` make. See site.md.
    pub site: SiteSettings,
    /// What `markdown` writes. See markdown.md.
    pub markdown: Markdown,
    /// What `lint` reports. See lint.md.
    pub lint: lint::Settings,
    /// What makes `validate` fail. See validate.md#what-makes-it-fail.
    pub validate: Validate,
    /// What passes `diff --fail-on`.
    pub diff: Diff,
    /// The releases whose history the site shows. See releases.md.
    pub releases: ReleaseSettings,
    /// The release that you run. See releases.md#the-release-that-you-run.
    pub pinned: Option<String>,
    #[serde(skip)]
    pub if_down: IfDown,
}

impl Config {
    /// Returns the default settings for a project in this folder.
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            ..Self::default()
        }
    }

    pub fn title(&self) -> &str {
        let title = self.title.as_ref().or(self.name.as_ref());
        title.map_or(DEFAULT_TITLE, String::as_str)
    }

    pub fn project_names(&self) -> Vec<&str> {
        let names = self.projects.iter().map(|project| project.name.as_deref());
        names.flatten().collect()
    }

    /// Has a message name the project, if that is one of many.
    pub fn naming_project(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if let Some(name) = &self.name {
            diagnostic.message = format!("in the project {name}: {}", diagnostic.message);
        }
        diagnostic
    }

    pub fn all_naming_project(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let all = diagnostics.into_iter();
        all.map(|diagnostic| self.naming_project(diagnostic))
            .collect()
    }

    /// Returns a default path, such as `site`, beside the config.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Has a message about a setting name the config's file, if there is one.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        match &self.file {
            Some(file) => diagnostic.in_file(file.display().to_string()),
            None => diagnostic,
        }
    }

    /// Lists the files and folders that hold the project's samples and guides.
    pub fn places_with_manifests(&self) -> Vec<PathBuf> {
        let samples = self.examples.iter().chain(&self.site.usage);
        samples.chain(self.site.page_roots()).cloned().collect()
    }

    /// Keeps the kinds that `kinds` and `excludeKinds` ask for.
    pub fn select(&self, catalog: &Catalog) -> Catalog {
        catalog.select(&self.kinds, &self.exclude_kinds)
    }

    /// Puts the fields in the order that the config asks for, and leaves out the hidden ones.
    pub fn arrange(&self, catalog: &Catalog) -> Catalog {
        match self.field_order {
            Some(order) => catalog.with_fields_in(order).hide(&self.hide),
            None => catalog.hide(&self.hide),
        }
    }

    /// Returns all that the pages show of a catalog and its channels.
    pub fn shown(&self, complete: &Catalog) -> Catalog {
        self.with_all_fields(&self.select(&complete.with_channels_shown()))
            .hide(&self.hide)
    }

    /// Adds the fields that no definition states, and puts all in the order that the config asks for.
    pub fn with_all_fields(&self, catalog: &Catalog) -> Catalog {
        let complete = |catalog: &Catalog| catalog.with_schemas(known_types::as_shown);
        match self.field_order {
            // The order in a file is known only until fields are added.
            Some(order @ FieldOrder::Source) => complete(&catalog.with_fields_in(order)),
            Some(order) => complete(catalog).with_fields_in(order),
            None => complete(catalog),
        }
    }

    /// Sets the key `kubernetes`. A version there is that of the links to its reference too.
    pub fn use_kubernetes(&mut self, version_or_source: String, folder: &Path) {
        self.links.default_version =
            KubernetesVersion::named_by(&version_or_source).map(|own| own.minor());
        self.kubernetes = Some(version_or_source);
        self.kubernetes_folder = folder.to_owned();
    }

    /// Returns what the key `kubernetes` says about the server that is to install the CRDs.
    pub fn server(&self) -> lint::Server {
        match self.kubernetes.as_deref().map(KubernetesVersion::named_by) {
            None => lint::Server::Usual,
            Some(Some(version)) => lint::Server::Named(version.as_server()),
            Some(None) => lint::Server::Unknown,
        }
    }

    /// Leaves out what only adds to the definitions, for a command that goes by those alone.
    pub fn use_definitions_only(&mut self) {
        self.kubernetes = None;
        self.open_fields.clear();
    }

    /// Does the same for a comparison. The CRD is the truth, so Go matters there only for the kinds that have none.
    pub fn use_for_comparing(&mut self) {
        self.use_definitions_only();
        if self.go.kinds.is_empty() {
            self.go.sources.clear();
        }
    }

    /// Sums up all settings. Not each of them can be hashed, but each can be printed.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&format!("{self:?}"))
    }

    /// Sums up the settings that decide what a source yields.
    pub(crate) fn source_settings(&self) -> Fingerprint {
        Fingerprint::of(&(
            &self.exclude_files,
            &self.files_of_set,
            &self.helm,
            &self.kustomize,
            &self.cluster,
        ))
    }
}

/// What to do when a host does not answer.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub enum IfDown {
    #[default]
    Fail,
    UseCache,
}

/// Tells the files of one set apart from those of others in the same folder.
#[derive(Clone, Debug, Default, Hash)]
pub struct FilesOfSet {
    /// For a channel, the pattern that the names of its files match.
    pub name_pattern: Option<String>,
    /// For the main set, patterns for the channels' paths, which start at a source's folder.
    pub channel_paths: Vec<String>,
}
