//! Arguments that several commands take.

use std::path::Path;

use url::Url;

use super::Context;
use crate::config::Theme;
use crate::diagnostic::{Diagnostic, Result};
use crate::load::{self, Loaded, Loader};
use crate::model::{Catalog, FieldPath, Kind, Release, Version};
use crate::project::Project;
use crate::site::Site;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Sources {
    /// Where the CRDs are: a file, folder or Helm chart, -, kustomize:DIR, git:REF[:PATH], git+URL[@REF][#PATH], an
    /// http(s) address or cluster:[CONTEXT] [default: `sources` in crdbook.yaml, or else the current folder]
    #[arg(value_name = "SOURCE")]
    pub sources: Vec<String>,
}

#[derive(clap::Args)]
pub struct SiteOptions {
    #[command(flatten)]
    sources: Sources,
    /// The name of the site
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Where the site will be published, for the sitemap, 404.html and the schemas' addresses
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// default, plain, or a folder with templates/ and assets/
    #[arg(long, value_name = "NAME|DIR")]
    theme: Option<String>,
    /// Add the history of the git tags that match, such as 'v*'
    #[arg(long, value_name = "GLOB")]
    tags: Option<String>,
    /// Add a release by hand; repeat it for more
    #[arg(long, value_name = "NAME=SOURCE")]
    release: Vec<String>,
}

impl SiteOptions {
    pub fn project(&self, context: &Context) -> Result<Project> {
        let mut project = context.project(&self.sources.sources)?;
        let config = &mut project.config;
        config.title = self.title.clone().or(config.title.take());
        config.site.theme = self
            .theme
            .clone()
            .map(Theme::from)
            .or(config.site.theme.take());
        config.site.base_url = self
            .base_url
            .as_ref()
            .or(config.site.base_url.as_ref())
            .map(|url| base_url(url))
            .transpose()?;
        config.releases.tags = self.tags.clone().or(config.releases.tags.take());
        if !self.release.is_empty() {
            project.named_releases = self
                .release
                .iter()
                .map(|text| named_release(text))
                .collect::<Result<_, _>>()?;
        }
        Ok(project)
    }
}

pub fn site(project: &Project, loader: &Loader, releases: &[Release]) -> Result<Site> {
    let content = match releases.last() {
        Some(newest) if !project.has_named_sources && !project.named_releases.is_empty() => {
            let files: std::collections::BTreeSet<_> = newest
                .catalog
                .kinds()
                .iter()
                .map(|kind| &kind.origin.file)
                .collect();
            project.content(Loaded {
                catalog: newest.catalog.clone(),
                warnings: Vec::new(),
                files_seen: files.len(),
                files_used: files.len(),
            })?
        }
        _ => project.load(loader)?,
    };
    Site::new(project, content, releases)
}

/// With a slash at its end.
fn base_url(text: &str) -> Result<String, Diagnostic> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    let has_no_login = url.is_some_and(|url| url.username().is_empty() && url.password().is_none());
    // The parser forgives much that would then stand in the pages as it was typed.
    let is_clean = text.contains("://")
        && !text.contains(":///")
        && !text.contains(|c: char| c.is_whitespace() || c.is_control() || "?#<>\"".contains(c));
    if !has_no_login || !is_clean {
        return Err(Diagnostic::error(
            "the base URL must be a full http or https address, without a user or a query",
        )
        .hint("write it as in https://example.com/my-operator/"));
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

fn named_release(text: &str) -> Result<(String, Source), Diagnostic> {
    match text.split_once('=') {
        Some((name, source)) if !source.is_empty() && !name.contains("://") => {
            Ok((name.to_owned(), Source::parse(source, Path::new(""))?))
        }
        _ => Err(Diagnostic::error("--release takes NAME=SOURCE")
            .hint("write it as in --release v1.2.0=git:v1.2.0:config/crd")),
    }
}

/// How `explain` and `example` find their kind.
#[derive(clap::Args)]
pub struct KindOptions {
    /// Where the CRDs are, as for `build`; repeat it for more
    #[arg(short = 'f', long = "filename", value_name = "SOURCE")]
    sources: Vec<String>,
    /// Use this version, not the highest served one
    #[arg(long, value_name = "GROUP/VERSION")]
    api_version: Option<String>,
}

impl KindOptions {
    /// Calls `then` with what `typed` names: a kind, its version, and the field path that follows the kind.
    pub fn with_kind<T>(
        &self,
        typed: &str,
        context: &Context,
        then: impl FnOnce(&Kind, &Version, &[String]) -> Result<T>,
    ) -> Result<T> {
        let (project, names) = (context.project(&self.sources)?, FieldPath::split(typed));
        let (group, version) = match self.api_version.as_deref() {
            Some(text) => text
                .split_once('/')
                .map_or((None, Some(text)), |(group, version)| {
                    (Some(group), Some(version))
                }),
            None => (None, None),
        };
        let is_enough = |catalog: &Catalog| catalog.resolve(&names, group).is_ok();
        let loaded = load::load_named(
            names.first().map_or("", String::as_str),
            &project.sources,
            &project.config,
            is_enough,
        )?;
        context.console.diagnostics(&loaded.warnings);
        let (kind, path) = loaded.catalog.resolve(&names, group)?;
        then(kind, kind.choose_version(version)?, path)
    }
}
