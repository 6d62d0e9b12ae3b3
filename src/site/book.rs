//! Everything from which the pages of a site are made.

use std::sync::Arc;

use crdbook_analysis::history::History;
use crdbook_core::model::Release;
use crdbook_project::config::{self, Config, KubernetesTypes};
use crdbook_project::loaded::{Content, Extras, HostedRepository, LoadedProject, Past, SourceLine};

use super::edition::{Edition, Subject};
use super::pages::kind::fields;
use super::parts::{Parts, PartsOfReleases};
use super::role::Role;
use super::search::{self, Script};
use super::variables::SiteVariables;
use crate::guides::Guides;
use crate::reference::{self, Reference};
use crate::theme::{self, Prepared, Theme};
use crate::view::repository::RepositoryLinks;

pub struct Book {
    pub parts: Arc<Parts>,
    pub role: Role,
    pub theme: Arc<Theme>,
    pub history: History,
    /// The pages of the current sources.
    pub current: Arc<Edition>,
    /// The releases that keep their pages. The newest comes first.
    pub released: Vec<Arc<Edition>>,
    /// What templates see as `site`.
    pub variables: Prepared<SiteVariables>,
    pub html_rows: fields::RowCache,
    markdown_rows: reference::TableCache,
    markdown_settings: config::Markdown,
}

impl Book {
    pub fn new(
        parts: Arc<Parts>,
        past: &Past,
        of_releases: &PartsOfReleases,
        theme: Arc<Theme>,
        role: Role,
    ) -> Self {
        let project = &parts.project;
        let history = history_of(project, past);
        let has_history = !history.entries.is_empty();
        let variables = match &role {
            Role::Alone => SiteVariables::new(&parts, &theme, has_history),
            Role::Member(hub) => {
                SiteVariables::of_member(&parts, &theme, has_history, &hub.variables)
            }
            Role::Hub(_) => SiteVariables::of_hub(&parts, &theme),
        };

        Self {
            current: Arc::new(Edition::current(&parts)),
            released: released_editions(&history, past, of_releases, project),
            variables: Prepared::new(&variables),
            html_rows: fields::RowCache::default(),
            markdown_rows: reference::TableCache::default(),
            // The twin of an HTML page holds every field that the page does.
            markdown_settings: config::Markdown {
                kubernetes_types: KubernetesTypes::Expand,
                ..config::Markdown::default()
            },
            parts,
            role,
            theme,
            history,
        }
    }

    pub fn project(&self) -> &LoadedProject {
        &self.parts.project
    }

    pub fn guides(&self) -> &Guides {
        &self.parts.guides
    }

    /// A release without guides of its own leads to today's.
    pub fn guides_of<'a>(&'a self, edition: &'a Edition) -> &'a Guides {
        edition.guides().unwrap_or(self.guides())
    }

    pub fn config(&self) -> &Config {
        &self.project().config
    }

    pub fn content(&self) -> &Content {
        &self.project().content
    }

    pub fn repository_links(&self) -> Option<RepositoryLinks<'_>> {
        self.project().repository.as_ref().map(RepositoryLinks::new)
    }

    /// Lists the current edition, and then the released ones.
    pub fn editions(&self) -> impl Iterator<Item = &Arc<Edition>> {
        std::iter::once(&self.current).chain(&self.released)
    }

    /// A theme without the search script needs no index.
    pub fn searchable_editions(&self) -> impl Iterator<Item = &Arc<Edition>> {
        let has_search = self.theme.assets.contains_key(theme::SEARCH_SCRIPT);
        self.editions()
            .filter(move |edition| has_search && !edition.leads_to_root)
    }

    pub fn search_scripts(&self, edition: &Edition) -> Vec<Script> {
        if self.role.is_hub() {
            return search::scripts_of_hub(self.guides(), self.role.members());
        }
        let mut scripts =
            search::scripts_of_edition(&edition.shown, &edition.types, edition.guides());
        if edition.is_current() {
            scripts.push(search::script_of_releases(&self.history, &self.released));
        }
        scripts
    }

    pub fn markdown(&self) -> Reference<'_> {
        Reference {
            settings: &self.markdown_settings,
            links: &self.config().links,
            theme: &self.theme,
            cache: &self.markdown_rows,
        }
    }

    pub fn extras<'a>(&'a self, subject: &'a Subject) -> Extras<'a> {
        let Subject { edition, kind, .. } = subject;
        if let Some(parts) = &edition.parts {
            return parts.project.content.extras(kind, subject.version());
        }
        Extras {
            samples: Vec::new(),
            example: self
                .content()
                .example(&edition.complete, kind, subject.version()),
        }
    }

    /// Returns the address of a line of the repository, which shows only the current sources.
    pub fn source_url(
        &self,
        edition: &Edition,
        line_in: impl Fn(&HostedRepository) -> Option<SourceLine>,
    ) -> Option<String> {
        let repository = self
            .project()
            .repository
            .as_ref()
            .filter(|_| edition.is_current())?;
        Some(RepositoryLinks::new(repository).line(&line_in(repository)?))
    }
}

fn history_of(project: &LoadedProject, past: &Past) -> History {
    let config = &project.config;
    let releases = past
        .releases
        .iter()
        .map(|release| as_shown(release, config));
    let current = config.arrange(&project.content.selected);

    let mut history = History::new(
        releases.collect(),
        past.reached,
        &current,
        config.releases.keep,
    );
    history.note_accepted_changes(&config.diff.accept);
    history
}

fn as_shown(release: &Release, config: &Config) -> Release {
    Release {
        catalog: config.arrange(&config.select(&release.catalog)),
        ..release.clone()
    }
}

fn released_editions(
    history: &History,
    past: &Past,
    of_releases: &PartsOfReleases,
    project: &LoadedProject,
) -> Vec<Arc<Edition>> {
    let config = &project.config;
    // Among many projects, a second copy of these pages would be a tenth of the site.
    let at_root = project.release.as_ref().filter(|_| config.name.is_some());
    let mut editions = Vec::new();
    let entries = history.entries.iter().filter(|entry| entry.is_released);
    for (place, (entry, complete)) in entries.zip(&past.releases).enumerate() {
        if entry.has_pages {
            let leads_to_root = at_root == Some(&complete.name);
            editions.push(Arc::new(Edition {
                is_ahead_of_pin: config.pinned.is_some() && place >= past.reached,
                leads_to_root,
                parts: of_releases
                    .get(&complete.name)
                    .filter(|_| !leads_to_root)
                    .cloned(),
                ..Edition::of_release(complete, config)
            }));
        }
    }
    editions.reverse();
    editions
}
