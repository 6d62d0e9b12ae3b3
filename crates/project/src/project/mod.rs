//! What to read: the config, with the command line's sources over it.

mod channel;
mod inputs;

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::Config;
use crate::source::Source;

use channel::channels_of;

pub use channel::ChannelSource;

pub struct Project {
    pub config: Config,
    pub sources: Vec<Source>,
    /// This is false when nobody named a source, so that `sources` is only the default.
    has_named_sources: bool,
    pub channels: Vec<ChannelSource>,
    pub named_releases: Vec<NamedRelease>,
}

/// A release that `--release` or `releases.named` gives.
#[derive(Hash)]
pub struct NamedRelease {
    pub name: String,
    pub source: Source,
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

    /// If only releases were named, the main pages show the newest.
    pub(crate) fn has_only_releases(&self) -> bool {
        !self.has_named_sources && !self.named_releases.is_empty()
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
        ))
    }
}
