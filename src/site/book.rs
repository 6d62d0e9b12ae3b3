//! Everything from which the pages of a site are made.

use std::sync::Arc;

use super::edition::{Edition, Subject};
use super::guides::{Guide, Guides};
use super::settings::SiteVariables;
use super::theme;
use crate::config::{self, Config, KubernetesTypes};
use crate::content::Content;
use crate::diagnostic::Result;
use crate::history::History;
use crate::load;
use crate::model::{Release, Sample};
use crate::render::html;
use crate::render::reference::{self, Reference};
use crate::render::search::{self, Script};
use crate::render::theme::Theme;
use crate::render::values::Prepared;
use crate::view::page::Extras;

pub struct Book {
    pub config: Config,
    pub content: Content,
    pub theme: Theme,
    pub guides: Guides,
    /// The manifests in `site.usage` and in the guides.
    found_samples: Vec<Sample>,
    pub history: History,
    /// The pages of the current sources.
    pub current: Arc<Edition>,
    /// The releases that keep their pages. The newest comes first.
    pub released: Vec<Arc<Edition>>,
    /// What templates see as `site`.
    pub variables: Prepared<SiteVariables>,
    pub html_rows: html::fields::RowCache,
    markdown_rows: reference::RowCache,
    markdown_settings: config::Markdown,
}

impl Book {
    /// `releases` are oldest first, and have every kind and field.
    /// The sources build on the first `reached` of them.
    pub fn new(
        config: Config,
        mut content: Content,
        releases: &[Release],
        reached: usize,
    ) -> Result<Self> {
        let theme = theme::load(&config.site)?;
        let guides = Guides::read(
            config.site.pages.as_deref(),
            &content.shown,
            &mut content.warnings,
        )?;

        let found_samples = load::samples::for_usage(&config, &content.shown)?;

        let shown_releases = releases
            .iter()
            .map(|release| as_shown(release, &config))
            .collect();
        let current = config.arrange(&content.selected);
        let mut history = History::new(shown_releases, reached, &current, config.releases.keep);
        history.note_accepted_changes(&config.diff.accept);

        Ok(Self {
            current: Arc::new(Edition::current(&content)),
            released: released_editions(&history, releases, &config),
            variables: Prepared::new(&SiteVariables::new(
                &config,
                &theme,
                &history,
                &content.everything,
            )),
            html_rows: html::fields::RowCache::default(),
            markdown_rows: reference::RowCache::default(),
            // The twin of an HTML page holds every field that the page does.
            markdown_settings: config::Markdown {
                kubernetes_types: KubernetesTypes::Expand,
                ..config::Markdown::default()
            },
            config,
            content,
            theme,
            guides,
            found_samples,
            history,
        })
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

    pub fn search_scripts<'a>(&self, edition: &'a Edition) -> &'a [Script] {
        edition.search_scripts.get_or_init(|| {
            let passages = if edition.is_current() {
                self.guides.passages()
            } else {
                Vec::new()
            };
            search::scripts(&edition.shown, &edition.types, &passages)
        })
    }

    pub fn markdown(&self) -> Reference<'_> {
        Reference {
            settings: &self.markdown_settings,
            links: &self.config.links,
            theme: &self.theme,
            rows: &self.markdown_rows,
        }
    }

    /// Today's samples may be wrong for an old release, so that gets only its generated example.
    pub fn extras(&self, subject: &Subject) -> Extras<'_> {
        let Subject { edition, kind, .. } = subject;
        if edition.is_current() {
            return self.content.extras(kind, subject.version());
        }
        Extras {
            samples: Vec::new(),
            example: self
                .content
                .example(&edition.complete, kind, subject.version()),
        }
    }

    pub fn found_samples(&self, subject: &Subject) -> impl Iterator<Item = &Sample> {
        let (kind, version) = (&subject.kind, subject.version());
        let samples = self.found_samples.iter();
        samples.filter(|sample| sample.is_of(kind, version))
    }

    /// Like samples, notes are only for the current sources.
    pub fn notes(&self, subject: &Subject) -> Option<&Guide> {
        self.guides
            .notes(&subject.kind)
            .filter(|_| subject.edition.is_current())
    }
}

fn as_shown(release: &Release, config: &Config) -> Release {
    Release {
        catalog: config.arrange(&config.select(&release.catalog)),
        ..release.clone()
    }
}

fn released_editions(
    history: &History,
    releases: &[Release],
    config: &Config,
) -> Vec<Arc<Edition>> {
    let mut editions = Vec::new();
    let entries = history.entries.iter().filter(|entry| entry.is_released);
    for (entry, complete) in entries.zip(releases) {
        if entry.has_pages {
            editions.push(Arc::new(Edition::of_release(complete, config)));
        }
    }
    editions.reverse();
    editions
}
