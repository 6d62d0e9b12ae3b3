//! What loading gives: plain values, which never go back to a file, to git or to a source.

mod content;
mod repository;
mod usage;

use crdbook_core::model::Release;
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::Config;
use crate::guides::GuideSources;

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
