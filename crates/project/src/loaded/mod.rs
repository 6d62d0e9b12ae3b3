//! Loads a whole project. What comes out is plain values, which never go back to a file or a source.

mod at_tag;
mod content;
mod newest;
mod repository;
mod upgrade;
mod usage;

use crdbook_core::diagnostic::Result;
use crdbook_core::model::Release;
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::Config;
use crate::guides::GuideSources;
use crate::load::releases::ReleaseList;
use crate::load::{self, Loader};
use crate::project::Project;
use crate::source::WorkTree;

use newest::Newest;

pub use content::{Content, Extras, idle_patterns};
pub use repository::{HostedRepository, SourceLine};
pub use upgrade::Upgrade;
pub use usage::UsageManifests;

/// All that the root pages of one project show. Its history is loaded apart, since that takes long.
pub struct LoadedProject {
    pub config: Config,
    /// The kinds of the root pages, with their samples.
    pub content: Content,
    /// The name of the release that stands in for the sources, if one does.
    pub release: Option<String>,
    /// Without that, the tag or the version that the source itself states.
    pub version_in_sources: Option<String>,
    /// The name of the newest release. It is known only for one project of many, or for a pinned one.
    pub newest: Option<String>,
    /// Whether that could not be fetched or read, so that any upgrade leads to an earlier one.
    pub is_newest_unread: bool,
    pub upgrade: Option<Upgrade>,
    /// Whether it is the project as it was at the tag of a release, and not that of the root pages.
    pub is_at_tag: bool,
    pub guides: GuideSources,
    pub usage: UsageManifests,
    pub repository: Option<HostedRepository>,
    /// This differs between two loads if other sources or exclusions were asked for.
    pub reading_settings: Fingerprint,
}

/// The releases of a project, and where its root pages stand among them.
#[derive(Default)]
pub struct Past {
    /// The oldest comes first, and each has every kind and field.
    pub releases: Vec<Release>,
    /// How many of the releases, from the oldest, the root pages build on.
    pub reached: usize,
}

impl LoadedProject {
    pub fn load(project: &Project, loader: &Loader, releases: &ReleaseList) -> Result<Self> {
        let config = &project.config;
        let (release, sources) = if project.shows_a_release() {
            let main = releases.read_main(project, loader)?;
            (Some(main.name.clone()), main.into_sources())
        } else {
            (None, load::all_sets(project, loader)?)
        };
        let content = Content::new(sources, config)?.with_samples(config)?;

        let needs_newest = config.name.is_some() || config.pinned.is_some();
        let newest = if needs_newest {
            Newest::of(project, loader, releases)
        } else {
            Newest::default()
        };

        Ok(Self {
            version_in_sources: project.version_in_sources().filter(|_| release.is_none()),
            release,
            upgrade: newest
                .readable
                .as_ref()
                .and_then(|to| Upgrade::of(&content, to, config)),
            is_newest_unread: newest.is_unread(),
            newest: newest.name,
            reading_settings: project.reading_settings(),
            ..Self::around(content, config, loader)?
        })
    }

    /// Loads what the top level of a config with `projects` has of its own, such as guides.
    pub fn of_hub(config: &Config) -> Result<Self> {
        Self::around(Content::without_kinds(), config, &Loader::default())
    }

    fn around(content: Content, config: &Config, loader: &Loader) -> Result<Self> {
        let work_tree = WorkTree::of(config);
        let guides = GuideSources::read(config, &work_tree)?;
        Ok(Self {
            config: config.clone(),
            release: None,
            version_in_sources: None,
            newest: None,
            is_newest_unread: false,
            upgrade: None,
            is_at_tag: false,
            usage: UsageManifests::read(config, &content, &guides)?,
            repository: HostedRepository::read(config, &content.shown, &work_tree, loader)?,
            reading_settings: config.source_settings(),
            guides,
            content,
        })
    }

    /// Equal fingerprints mean equal pages, given the same theme, rendered guides and past.
    pub fn fingerprint(&self) -> Fingerprint {
        // Naming every member makes the compiler point here when one is added.
        let Self {
            config,
            content,
            release,
            version_in_sources,
            newest,
            is_newest_unread,
            upgrade,
            is_at_tag: _,
            guides,
            usage,
            repository,
            reading_settings: _,
        } = self;

        let settings = config.fingerprint();
        let content = content.fingerprint();
        let names = (release, version_in_sources, newest, is_newest_unread);
        // The newest release may have been edited between loading it and stamping it.
        let upgrade = upgrade
            .as_ref()
            .map(|own| (&own.to, serde_json::json!(own.changes).to_string()));
        // The guides of releases may use a shortcode that today's do not.
        Fingerprint::of(&(
            settings,
            content,
            names,
            upgrade,
            usage,
            repository,
            guides.shortcodes,
        ))
    }

    /// `releases` are those that `list` has read.
    pub fn past(&self, project: &Project, list: &ReleaseList, releases: Vec<Release>) -> Past {
        let is_shown = |release: &Release| Some(&release.name) == self.release.as_ref();
        let reached = match releases.iter().position(is_shown) {
            Some(place) => place + 1,
            None => list.count_reached(project, &releases, &self.content.everything),
        };
        Past { releases, reached }
    }
}
