//! Everything from which the pages of a site are made.

use std::sync::Arc;

use crdbook_analysis::history::History;
use crdbook_core::model::{Release, Sample};
use crdbook_project::config::{self, Config, KubernetesTypes};
use crdbook_project::loaded::{Content, Extras, HostedRepository, LoadedProject, Past, SourceLine};

use super::edition::{Edition, Subject};
use super::pages::kind::fields;
use super::parts::Parts;
use super::role::Role;
use super::search::{self, Script};
use super::variables::SiteVariables;
use crate::guides::{Guide, Guides};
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
    pub fn new(parts: Arc<Parts>, past: &Past, theme: Arc<Theme>, role: Role) -> Self {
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
            current: Arc::new(Edition::current(&project.content)),
            released: released_editions(&history, past, project),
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
        let guides = edition.is_current().then(|| self.guides());
        let mut scripts = search::scripts_of_edition(&edition.shown, &edition.types, guides);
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

    /// Today's samples may be wrong for an old release, so that gets only its generated example.
    pub fn extras(&self, subject: &Subject) -> Extras<'_> {
        let Subject { edition, kind, .. } = subject;
        if edition.is_current() {
            return self.content().extras(kind, subject.version());
        }
        Extras {
            samples: Vec::new(),
            example: self
                .content()
                .example(&edition.complete, kind, subject.version()),
        }
    }

    pub fn found_samples(&self, subject: &Subject) -> impl Iterator<Item = &Sample> {
        let (kind, version) = (&subject.kind, subject.version());
        let samples = self.project().usage.samples.iter();
        samples.filter(|sample| sample.is_of(kind, version))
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

    pub fn guides_using(&self, subject: &Subject) -> &[Arc<Guide>] {
        if subject.edition.is_current() {
            self.guides().using(&subject.kind)
        } else {
            &[]
        }
    }

    /// Like samples, notes are only for the current sources.
    pub fn notes(&self, subject: &Subject) -> Option<&Guide> {
        self.guides()
            .notes(&subject.kind)
            .filter(|_| subject.edition.is_current())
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

fn released_editions(history: &History, past: &Past, project: &LoadedProject) -> Vec<Arc<Edition>> {
    let config = &project.config;
    // Among many projects, a second copy of these pages would be a tenth of the site.
    let at_root = project.release.as_ref().filter(|_| config.name.is_some());
    let mut editions = Vec::new();
    let entries = history.entries.iter().filter(|entry| entry.is_released);
    for (place, (entry, complete)) in entries.zip(&past.releases).enumerate() {
        if entry.has_pages {
            editions.push(Arc::new(Edition {
                is_ahead_of_pin: config.pinned.is_some() && place >= past.reached,
                leads_to_root: at_root == Some(&complete.name),
                ..Edition::of_release(complete, config)
            }));
        }
    }
    editions.reverse();
    editions
}
