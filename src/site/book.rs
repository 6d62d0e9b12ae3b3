//! Everything from which the pages of a site are made.

use std::sync::Arc;

use crdbook_analysis::history::History;
use crdbook_core::model::{Release, Sample};
use crdbook_project::config::{self, Config, KubernetesTypes};
use crdbook_project::loaded::{Content, Extras, HostedRepository, LoadedProject, SourceLine};

use super::edition::{Edition, Subject};
use super::pages::kind::fields;
use super::search::{self, Script};
use super::variables::SiteVariables;
use crate::guides::{Guide, Guides};
use crate::reference::{self, Reference};
use crate::theme::{self, Prepared, Theme};
use crate::view::repository::RepositoryLinks;
use crate::view::urls;

pub struct Book {
    pub project: LoadedProject,
    pub guides: Guides,
    pub theme: Arc<Theme>,
    /// The address of the site's own root, if that of its host is known.
    pub base_url: Option<String>,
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
    pub fn new(project: LoadedProject, guides: Guides, theme: Arc<Theme>, root: &str) -> Self {
        let history = history_of(&project);
        let host = project.config.site.base_url.as_ref();
        let base_url = host.map(|host| format!("{host}{}", urls::encode(root)));
        let variables = SiteVariables::new(&project, &theme, &history, base_url.as_deref());

        Self {
            current: Arc::new(Edition::current(&project.content)),
            released: released_editions(&history, &project),
            variables: Prepared::new(&variables),
            html_rows: fields::RowCache::default(),
            markdown_rows: reference::TableCache::default(),
            // The twin of an HTML page holds every field that the page does.
            markdown_settings: config::Markdown {
                kubernetes_types: KubernetesTypes::Expand,
                ..config::Markdown::default()
            },
            project,
            guides,
            theme,
            base_url,
            history,
        }
    }

    pub fn config(&self) -> &Config {
        &self.project.config
    }

    pub fn content(&self) -> &Content {
        &self.project.content
    }

    pub fn repository_links(&self) -> Option<RepositoryLinks<'_>> {
        self.project.repository.as_ref().map(RepositoryLinks::new)
    }

    /// Lists the current edition, and then the released ones.
    pub fn editions(&self) -> impl Iterator<Item = &Arc<Edition>> {
        std::iter::once(&self.current).chain(&self.released)
    }

    /// A theme without the search script needs no index.
    pub fn searchable_editions(&self) -> impl Iterator<Item = &Arc<Edition>> {
        let has_search = self.theme.assets.contains_key(theme::SEARCH_SCRIPT);
        self.editions().filter(move |_| has_search)
    }

    pub fn search_scripts(&self, edition: &Edition) -> Vec<Script> {
        let guides = if edition.is_current() {
            self.guides.all().collect()
        } else {
            Vec::new()
        };
        search::scripts(&edition.shown, &edition.types, &guides)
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
        let samples = self.project.usage.samples.iter();
        samples.filter(|sample| sample.is_of(kind, version))
    }

    /// Returns the address of a line of the repository, which shows only the current sources.
    pub fn source_url(
        &self,
        edition: &Edition,
        line_in: impl Fn(&HostedRepository) -> Option<SourceLine>,
    ) -> Option<String> {
        let repository = self
            .project
            .repository
            .as_ref()
            .filter(|_| edition.is_current())?;
        Some(RepositoryLinks::new(repository).line(&line_in(repository)?))
    }

    pub fn guides_using(&self, subject: &Subject) -> &[Arc<Guide>] {
        if subject.edition.is_current() {
            self.guides.using(&subject.kind)
        } else {
            &[]
        }
    }

    /// Like samples, notes are only for the current sources.
    pub fn notes(&self, subject: &Subject) -> Option<&Guide> {
        self.guides
            .notes(&subject.kind)
            .filter(|_| subject.edition.is_current())
    }
}

fn history_of(project: &LoadedProject) -> History {
    let config = &project.config;
    let releases = project
        .releases
        .iter()
        .map(|release| as_shown(release, config));
    let current = config.arrange(&project.content.selected);

    let mut history = History::new(
        releases.collect(),
        project.releases_reached,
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

fn released_editions(history: &History, project: &LoadedProject) -> Vec<Arc<Edition>> {
    let mut editions = Vec::new();
    let entries = history.entries.iter().filter(|entry| entry.is_released);
    for (entry, complete) in entries.zip(&project.releases) {
        if entry.has_pages {
            editions.push(Arc::new(Edition::of_release(complete, &project.config)));
        }
    }
    editions.reverse();
    editions
}
