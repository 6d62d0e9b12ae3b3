//! Arguments that several commands take.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::{Config, SiteSettings, ThemeChoice, is_web_page};
use crdbook_project::project::{ChannelSource, NamedRelease, Selection};
use crdbook_project::source::{self, Source};

use super::Context;

#[derive(clap::Args)]
pub struct Sources {
    /// Where the CRDs are: a file, folder or Helm chart, -, kustomize:DIR, git:REF[:PATH],
    /// git+URL[@REF][#PATH], an http(s) or oci address, helm:REPOSITORY/CHART[@VERSION],
    /// kubernetes:VERSION or cluster:[CONTEXT]
    /// [default: `sources` in crdbook.yaml, or else the current folder]
    #[arg(value_name = "SOURCE")]
    sources: Vec<String>,
}

#[derive(clap::Args)]
pub struct SourceFlags {
    /// Read names and comments from the Go types in this folder or repository; repeat it for more
    #[arg(long = "go", value_name = "DIR")]
    go_folders: Vec<PathBuf>,
    /// Have cluster: read built-in kinds and aggregated APIs too
    #[arg(long)]
    all_kinds: bool,
}

#[derive(clap::Args)]
pub struct Kubernetes {
    /// Describe Kubernetes' types, and check its kinds, by this version or OpenAPI document
    #[arg(long = "kubernetes", value_name = "VERSION|SOURCE")]
    version_or_source: Option<String>,
}

#[derive(clap::Args)]
pub struct BesideSources {
    #[command(flatten)]
    source_flags: SourceFlags,
    #[command(flatten)]
    kubernetes: Kubernetes,
    /// Lay a further set of CRDs, such as an experimental one, over the sources; repeat it for more
    #[arg(long = "channel", value_name = "NAME=SOURCE")]
    channels: Vec<String>,
    /// Use this release as the one that you run
    #[arg(long, value_name = "RELEASE")]
    pinned: Option<String>,
}

#[derive(clap::Args)]
pub struct ChartValues {
    /// Render the charts among the manifests with these values; repeat it for more
    #[arg(id = "values", long, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct SiteOptions {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    beside_sources: BesideSources,
    /// The name of the site
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Where the site will be published, for the sitemap, 404.html and the schemas' addresses
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The web page of the repository, for links to it and to the source of each page
    #[arg(long, value_name = "URL", value_parser = repository)]
    repository: Option<String>,
    /// default, plain, or a folder with templates/ and assets/
    #[arg(long, value_name = "NAME|DIR")]
    theme: Option<String>,
    /// Add the history of the git tags or a chart's versions that match, such as 'v*'
    #[arg(long, value_name = "GLOB")]
    tags: Option<String>,
    /// Add a release by hand; repeat it for more
    #[arg(long, value_name = "NAME=SOURCE")]
    release: Vec<String>,
}

impl Sources {
    pub fn selection(&self, context: &Context) -> Result<Selection> {
        context.selection(&self.sources)
    }
}

impl SourceFlags {
    /// Folders on the command line replace those of the config.
    pub fn apply_to(&self, mut selection: Selection) -> Result<Selection> {
        if !self.go_folders.is_empty() {
            let config = &mut selection.only("--go")?.config;
            config.go.sources.clone_from(&self.go_folders);
        }
        for project in &mut selection.projects {
            project.config.cluster.all_kinds |= self.all_kinds;
        }
        Ok(selection)
    }
}

impl Kubernetes {
    pub fn apply_to(&self, mut selection: Selection) -> Selection {
        if let Some(text) = &self.version_or_source {
            for project in &mut selection.projects {
                // A path on the command line starts at the current folder, and not at the config's.
                project.config.use_kubernetes(text.clone(), Path::new(""));
            }
        }
        selection
    }
}

impl BesideSources {
    /// Channels on the command line replace those of the config.
    pub fn apply_to(&self, selection: Selection) -> Result<Selection> {
        let mut selection = self
            .kubernetes
            .apply_to(self.source_flags.apply_to(selection)?);
        if self.pinned.is_some() {
            selection
                .only("--pinned")?
                .config
                .pinned
                .clone_from(&self.pinned);
        }
        if !self.channels.is_empty() {
            let channels = self.channels.iter().map(|text| channel_source(text));
            selection.only("--channel")?.channels = channels.collect::<Result<_, _>>()?;
        }
        Ok(selection)
    }
}

impl ChartValues {
    /// Returns the settings under which manifests are read. The charts of the CRDs keep their values.
    pub fn apply_to(&self, config: &Config) -> Result<Config, Diagnostic> {
        // A wrong name is an error even where no chart comes to read the file.
        for file in &self.files {
            source::read_file(file)?;
        }

        let mut config = config.clone();
        if !self.files.is_empty() {
            config.helm.values.clone_from(&self.files);
        }
        Ok(config)
    }
}

impl SiteOptions {
    /// Reads the config, and puts the flags over it.
    pub fn selection(&self, context: &Context) -> Result<Selection> {
        let selection = context.selection_for_site(&self.sources.sources)?;
        let mut selection = self.beside_sources.apply_to(selection)?;

        let top = selection.top_mut();
        top.title = self.title.clone().or(top.title.take());
        // A project that names a repository of its own keeps it.
        let of_top = top.site.repository.clone();
        for config in selection.configs_mut() {
            let site = &mut config.site;
            site.theme = self
                .theme
                .clone()
                .map(ThemeChoice::from)
                .or(site.theme.take());
            if self.repository.is_some() && site.repository == of_top {
                site.repository.clone_from(&self.repository);
            }
            set_base_url(site, self.base_url.as_ref())?;
        }

        self.apply_releases_to(&mut selection)?;
        Ok(selection)
    }

    /// Does the same for a preview, which shows drafts too.
    pub fn selection_with_drafts(&self, context: &Context) -> Result<Selection> {
        let mut selection = self.selection(context)?;
        for config in selection.configs_mut() {
            config.site.shows_drafts = true;
        }
        Ok(selection)
    }

    fn apply_releases_to(&self, selection: &mut Selection) -> Result<(), Diagnostic> {
        if self.tags.is_some() {
            selection
                .only("--tags")?
                .config
                .releases
                .tags
                .clone_from(&self.tags);
        }

        if !self.release.is_empty() {
            let releases = self.release.iter().map(|text| named_release(text));
            selection.only("--release")?.named_releases = releases.collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}

/// Puts `--base-url` over the config's setting, and checks whichever counts.
pub fn set_base_url(site: &mut SiteSettings, flag: Option<&String>) -> Result<(), Diagnostic> {
    if let Some(url) = flag.or(site.base_url.as_ref()) {
        site.base_url = Some(base_url(url)?);
    }
    Ok(())
}

/// Checks a base URL, and returns it with one slash at its end.
fn base_url(text: &str) -> Result<String, Diagnostic> {
    if !is_web_page(text) || !is_cleanly_written(text) {
        let error = Diagnostic::error(
            "the base URL must be a full http or https address, without a user or a query",
        );
        return Err(error.hint("write it as in https://example.com/my-operator/"));
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

fn repository(text: &str) -> Result<String, &'static str> {
    is_web_page(text)
        .then(|| text.to_owned())
        .ok_or("it must be a web address, such as https://github.com/OWNER/NAME")
}

/// The parser forgives much that would then stand in the pages as it was typed.
fn is_cleanly_written(url: &str) -> bool {
    let has_stray_letter =
        url.contains(|c: char| c.is_whitespace() || c.is_control() || "?#<>\"".contains(c));
    url.contains("://") && !url.contains(":///") && !has_stray_letter
}

fn named_release(text: &str) -> Result<NamedRelease, Diagnostic> {
    let (name, source) = name_and_source(text, "--release", "v1.2.0=git:v1.2.0:config/crd")?;
    Ok(NamedRelease {
        name: name.to_owned(),
        source: Source::parse(source, Path::new(""))?,
    })
}

fn channel_source(text: &str) -> Result<ChannelSource, Diagnostic> {
    let example = "experimental=config/crd/experimental";
    let (name, source) = name_and_source(text, "--channel", example)?;
    ChannelSource::parse(name, source, Path::new(""))
}

fn name_and_source<'a>(
    text: &'a str,
    flag: &str,
    example: &str,
) -> Result<(&'a str, &'a str), Diagnostic> {
    match text.split_once('=') {
        Some((name, source)) if !source.is_empty() && !name.contains("://") => Ok((name, source)),
        _ => {
            let error = Diagnostic::error(format!("{flag} takes NAME=SOURCE"));
            Err(error.hint(format!("write it as in {flag} {example}")))
        }
    }
}
