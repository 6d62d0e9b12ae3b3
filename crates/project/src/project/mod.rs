//! What to read: the config, with the command line's sources over it.

mod channel;
mod inputs;
mod selection;

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Failure};
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::Config;
use crate::source::Source;

use channel::channels_of;

pub use channel::ChannelSource;
pub use selection::Selection;

#[derive(Clone)]
pub struct Project {
    pub config: Config,
    pub sources: Vec<Source>,
    /// This is false when nobody named a source, so that `sources` is only the default.
    pub(crate) has_named_sources: bool,
    pub channels: Vec<ChannelSource>,
    pub named_releases: Vec<NamedRelease>,
}

/// A release that `--release` or `releases.named` gives.
#[derive(Hash, Clone)]
pub struct NamedRelease {
    pub name: String,
    pub source: Source,
}

impl Project {
    /// `typed` are the sources on the command line, which replace the config's.
    pub fn new(mut config: Config, typed: &[String]) -> Result<Self, Diagnostic> {
        // Whoever names a source wants to see that, and no release in its place.
        if !typed.is_empty() {
            config.pinned = None;
        }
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

    /// Whether a release stands in for the sources: the pinned one, or for want of sources the newest.
    pub fn shows_a_release(&self) -> bool {
        let names_releases =
            self.config.releases.has_own_files() || !self.named_releases.is_empty();
        self.config.pinned.is_some() || (!self.has_named_sources && names_releases)
    }

    /// Lists the sources with those of the named releases and the channels.
    ///
    /// The default source is not among them if a release is read in its place.
    pub(crate) fn sources_in_use(&self) -> impl Iterator<Item = &Source> {
        let reads_own = self.has_named_sources || !self.shows_a_release();
        let own = self.sources.iter().filter(move |_| reads_own);
        let of_releases = self.named_releases.iter().map(|release| &release.source);
        let of_channels = self.channels.iter().map(|channel| &channel.source);
        own.chain(of_releases).chain(of_channels)
    }

    /// Without a site, releases that are named by hand do not take the place of the current folder.
    pub fn prefer_sources_to_named_releases(&mut self) {
        if !self.named_releases.is_empty() && !self.config.releases.has_own_files() {
            self.has_named_sources = true;
        }
    }

    /// Whether it says where its releases are. One that only pins a release knows of no other.
    pub fn has_history(&self) -> bool {
        let settings = &self.config.releases;
        settings.tags.is_some()
            || settings.folders.is_some()
            || !settings.names.is_empty()
            || !self.named_releases.is_empty()
    }

    /// Names the tag, the branch or the version that its only source states.
    pub fn version_in_sources(&self) -> Option<String> {
        match &self.sources[..] {
            [Source::Remote(remote)] => Some(remote.reference()).filter(|name| name != "HEAD"),
            [Source::Chart(chart)] => chart.version().map(str::to_owned),
            [Source::Kubernetes(version)] => Some(version.to_string()),
            _ => None,
        }
    }

    /// Whether it names CRDs on this machine, which someone may be editing.
    pub fn has_local_sources(&self) -> bool {
        self.has_named_sources && self.sources.iter().any(Source::is_local)
    }

    pub fn reads_standard_input(&self) -> bool {
        let mut all = self.sources_in_use();
        all.any(|source| matches!(source, Source::Stdin))
    }

    pub(crate) fn uses_kustomize(&self) -> bool {
        let of_channels = self.channels.iter().map(|channel| &channel.source);
        let mut all = self.sources.iter().chain(of_channels);
        all.any(|source| matches!(source, Source::Kustomize(_)))
            || self
                .config
                .releases
                .paths
                .iter()
                .any(|path| path.starts_with("kustomize:"))
    }

    /// Whether it is one of many that shows CRDs which nobody here can mend.
    pub fn is_someone_elses(&self) -> bool {
        self.config.name.is_some() && (self.shows_a_release() || !self.has_local_sources())
    }

    /// Has a message name the project, if that is one of many.
    pub fn blamed_for(&self, Failure(diagnostics): Failure) -> Failure {
        Failure(self.config.all_naming_project(diagnostics))
    }

    /// Sums up the sources, and the settings that decide what they yield.
    pub fn reading_settings(&self) -> Fingerprint {
        Fingerprint::of(&(
            &self.sources,
            &self.channels,
            &self.named_releases,
            self.config.source_settings(),
            &self.config.go,
            &self.config.kubernetes,
            &self.config.pinned,
        ))
    }
}
