//! What loading gives: plain values, which never go back to a file, to git or to a source.

mod content;
mod repository;
mod usage;

use crdbook_core::diagnostic::Result;
use crdbook_core::model::Release;
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::Config;
use crate::guides::GuideSources;
use crate::load::{self, Loader};
use crate::project::Project;
use crate::source::WorkTree;

pub use content::{Content, Extras};
pub use repository::{HostedRepository, SourceLine};
pub use usage::UsageManifests;

/// All that a site shows of one project.
pub struct LoadedProject {
    pub config: Config,
    /// The kinds of the main pages, with their samples.
    pub content: Content,
    /// The oldest comes first, and each has every kind and field.
    pub releases: Vec<Release>,
    /// How many of the releases, from the oldest, the main pages build on.
    pub releases_reached: usize,
    pub guides: GuideSources,
    pub usage: UsageManifests,
    pub repository: Option<HostedRepository>,
    /// This differs between two loads if other sources or exclusions were asked for.
    pub reading_settings: Fingerprint,
}

impl LoadedProject {
    /// `releases` are those that [`load::releases`] has read. `serve` keeps them from load to load.
    pub fn load(project: &Project, loader: &Loader, releases: Vec<Release>) -> Result<Self> {
        let config = &project.config;
        let content = match releases.last() {
            Some(newest) if project.has_only_releases() => Content::of_release(newest, config)?,
            _ => Content::load(project, loader)?,
        };

        let work_tree = WorkTree::of(config);
        let guides = GuideSources::read(config, &work_tree)?;
        Ok(Self {
            config: config.clone(),
            releases_reached: load::checkout::releases_reached(
                project,
                &releases,
                &content.everything,
            ),
            releases,
            usage: UsageManifests::read(config, &content, &guides)?,
            repository: HostedRepository::read(config, &content.shown, &work_tree, loader)?,
            reading_settings: project.reading_settings(),
            guides,
            content,
        })
    }
}
