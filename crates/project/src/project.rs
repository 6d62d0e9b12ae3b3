//! Resolves the config and the command line into what to read, and reads it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_analysis::diff;
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::{Catalog, Release};
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::{self, Config};
use crate::guides::GuideSources;
use crate::load::channels::ChannelSource;
use crate::load::releases::{NamedRelease, Releases};
use crate::load::{self, Loaded, Loader};
use crate::loaded::{Content, HostedRepository, LoadedProject, UsageManifests};
use crate::source::{self, Source, WorkTree, real_path};

pub struct Project {
    pub config: Config,
    pub sources: Vec<Source>,
    /// This is false when nobody named a source, so that `sources` is only the default.
    has_named_sources: bool,
    pub channels: Vec<ChannelSource>,
    pub named_releases: Vec<NamedRelease>,
}

impl Project {
    /// `typed` are the sources on the command line, which replace the config's.
    pub fn new(config: Config, typed: &[String]) -> Result<Self, Diagnostic> {
        let mut sources = if typed.is_empty() {
            Source::parse_all(&config.sources, &config.folder)?
        } else {
            Source::parse_all(typed, Path::new(""))?
        };
        let has_named_sources = !sources.is_empty();
        if !has_named_sources {
            sources.push(Source::Path(PathBuf::from(".")));
        }

        let mut named_releases = Vec::new();
        for (name, source) in &config.releases.named {
            named_releases.push(NamedRelease {
                name: name.clone(),
                source: Source::parse(source, &config.folder)?,
            });
        }

        // The config's channels go with its sources, and would not fit others.
        let replaces_sources = !typed.is_empty() && !config.sources.is_empty();
        let channels = if replaces_sources {
            Vec::new()
        } else {
            channels_of(&config)?
        };

        Ok(Self {
            config,
            sources,
            channels,
            has_named_sources,
            named_releases,
        })
    }

    /// Loads all that a site shows. `releases` are those of [`Self::releases`], which seldom change.
    pub fn load(&self, loader: &Loader, releases: Vec<Release>) -> Result<LoadedProject> {
        let config = &self.config;
        let content = match releases.last() {
            // If only releases were named, the main pages show the newest.
            Some(newest) if self.has_only_releases() => {
                Content::new(as_loaded(newest), config)?.with_samples(config)?
            }
            _ => self.load_content(loader)?,
        };

        let work_tree = WorkTree::of(config);
        let guides = GuideSources::read(config, &work_tree)?;
        Ok(LoadedProject {
            config: config.clone(),
            releases_reached: self.releases_reached(&releases, &content.everything),
            releases,
            usage: UsageManifests::read(config, &content, &guides)?,
            repository: HostedRepository::read(config, &content.shown, &work_tree, loader)?,
            reading_settings: self.reading_settings(),
            guides,
            content,
        })
    }

    /// Loads what a reference shows.
    pub fn load_content(&self, loader: &Loader) -> Result<Content> {
        Content::new(self.load_sets(loader)?, &self.config)?.with_samples(&self.config)
    }

    /// Loads the main set, with the channels in its catalog.
    pub fn load_sets(&self, loader: &Loader) -> Result<Loaded> {
        load::channels::load(loader, &self.sources, &self.channels, &self.config)
    }

    /// Loads the main set and the channels as they were at a git revision.
    pub fn load_at(&self, revision: &str, today: &Catalog, loader: &Loader) -> Result<Catalog> {
        load::past::load(
            loader,
            revision,
            &self.sources,
            &self.channels,
            today,
            &self.config,
        )
    }

    pub fn releases(&self, loader: &Loader) -> Result<Releases> {
        load::releases::load(
            loader,
            &self.named_releases,
            &self.sources,
            &self.channels,
            &self.config,
        )
    }

    /// Counts the releases, from the oldest, that the sources build on.
    pub fn releases_reached(&self, releases: &[Release], current: &Catalog) -> usize {
        let is_tag = |release: &&Release| {
            let mut named = self.named_releases.iter();
            named.all(|named| named.name != release.name)
        };
        let tags: Vec<&Release> = releases.iter().filter(is_tag).collect();
        if self.has_only_releases() {
            return releases.len();
        }
        if tags.is_empty() {
            // git knows nothing of releases that are named by hand, so only their content tells.
            let is_same = |release: &Release| diff::count(&release.catalog, current) == 0;
            return releases
                .iter()
                .rposition(is_same)
                .map_or(releases.len(), |place| place + 1);
        }
        load::checkout::releases_reached(releases, &tags, &self.sources, current, &self.config)
    }

    fn has_only_releases(&self) -> bool {
        !self.has_named_sources && !self.named_releases.is_empty()
    }

    /// Whether the file is one that a source, a chart's values or the samples could be read from.
    pub fn reads(&self, file: &Path) -> bool {
        let config = &self.config;
        let samples: Vec<PathBuf> = config
            .examples
            .iter()
            .chain(&config.site.usage)
            .filter_map(|path| source::folder::samples_at(path, config).ok())
            .flat_map(|listing| listing.files)
            .collect();
        // The config's sources remain the project's, even while the command line names others.
        let listed: Vec<Source> = config
            .sources
            .iter()
            .filter_map(|text| Source::parse(text, &config.folder).ok())
            .collect();
        let listed_channels = channels_of(config).unwrap_or_default();
        real_path::is_among(file, &config.helm.values)
            || real_path::is_among(file, &samples)
            || self
                .sources
                .iter()
                .chain(&listed)
                .chain(
                    self.channels
                        .iter()
                        .chain(&listed_channels)
                        .map(|channel| &channel.source),
                )
                .any(|source| source.could_read(file, config))
    }

    /// Whether all sources are plain folders, and the file is one that they yield.
    pub fn finds_in_folders(&self, file: &Path) -> bool {
        self.sources.iter().all(Source::is_plain_folder)
            && self
                .sources
                .iter()
                .any(|source| source.could_read(file, &self.config))
    }

    /// The folder's own config counts even where `--config` names another.
    pub fn is_config(&self, file: &Path) -> bool {
        let configs: Vec<_> = self
            .config
            .file
            .clone()
            .into_iter()
            .chain(config::find())
            .collect();
        real_path::is_among(file, &configs) || file.ends_with(config::FILE_NAME)
    }

    /// Sums up the sources, and the settings that decide what they yield.
    pub fn reading_settings(&self) -> Fingerprint {
        Fingerprint::of(&(
            &self.sources,
            &self.channels,
            &self.named_releases,
            self.config.source_settings(),
            &self.config.go,
        ))
    }
}

fn channels_of(config: &Config) -> Result<Vec<ChannelSource>, Diagnostic> {
    let mut channels = Vec::new();
    for (name, sources) in &config.channels {
        for text in &sources.0 {
            channels.push(ChannelSource::parse(name, text, &config.folder)?);
        }
    }
    Ok(channels)
}

fn as_loaded(release: &Release) -> Loaded {
    let files: BTreeSet<_> = release
        .catalog
        .kinds()
        .iter()
        .map(|kind| &kind.origin.file)
        .collect();
    Loaded {
        catalog: release.catalog.clone(),
        files_seen: files.len(),
        files_used: files.len(),
        ..Loaded::default()
    }
}
