//! Everything from which the pages of a site are made.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;

use crdbook_analysis::history::History;
use crdbook_core::diagnostic::{Result, fold};
use crdbook_core::model::{GoDeclaration, Kind, NamedType, Release, Sample, UnreadableSample};
use crdbook_project::config::{self, Config, KubernetesTypes};
use crdbook_project::content::{Content, Extras};
use crdbook_project::load::Loader;
use crdbook_project::samples::{self, ShownSamples};

use super::edition::{Edition, Subject};
use super::guides::{self, Guide, Guides};
use super::pages::kind::fields;
use super::repository::RepositoryLinks;
use super::search::{self, Script};
use super::settings::SiteVariables;
use crate::reference::{self, Reference};
use crate::theme::prepared::Prepared;
use crate::theme::{self, Theme};

pub struct Book {
    pub config: Config,
    pub content: Content,
    pub theme: Theme,
    /// The files that the user's style sheets name in `url()`.
    pub style_files: Vec<PathBuf>,
    pub guides: Guides,
    pub repository: Option<RepositoryLinks>,
    /// Where each Go type is declared, by its full name. It is empty without a repository.
    go_declarations: HashMap<String, GoDeclaration>,
    /// The manifests in `site.usage` and in the guides.
    found_samples: Vec<Sample>,
    pub history: History,
    /// The pages of the current sources.
    pub current: Arc<Edition>,
    /// The releases that keep their pages. The newest comes first.
    pub released: Vec<Arc<Edition>>,
    /// What templates see as `site`.
    pub variables: Prepared<SiteVariables>,
    pub html_rows: fields::RowCache,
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
        loader: &Loader,
    ) -> Result<Self> {
        let (theme, style_files) = theme::load(&config, &mut content.warnings)?;
        let repository = RepositoryLinks::of(&config);
        let guides = guides::read(
            &config,
            &content.shown,
            repository.as_ref(),
            &mut content.warnings,
        )?;
        let found_samples = found_samples(&config, &guides, &mut content)?;

        let current_edition = Edition::current(&content);
        let go_types = current_edition
            .types
            .entries()
            .iter()
            .map(|entry| &entry.named_type);
        let go_declarations = match repository {
            Some(_) => loader.go_declarations(go_types, &config)?,
            None => HashMap::default(),
        };

        let shown_releases = releases
            .iter()
            .map(|release| as_shown(release, &config))
            .collect();
        let current = config.arrange(&content.selected);
        let mut history = History::new(shown_releases, reached, &current, config.releases.keep);
        history.note_accepted_changes(&config.diff.accept);

        Ok(Self {
            current: Arc::new(current_edition),
            released: released_editions(&history, releases, &config),
            variables: Prepared::new(&SiteVariables::new(
                &config,
                &theme,
                &history,
                &content.everything,
                repository.as_ref(),
            )),
            html_rows: fields::RowCache::default(),
            markdown_rows: reference::RowCache::default(),
            // The twin of an HTML page holds every field that the page does.
            markdown_settings: config::Markdown {
                kubernetes_types: KubernetesTypes::Expand,
                ..config::Markdown::default()
            },
            config,
            content,
            theme,
            style_files,
            guides,
            repository,
            go_declarations,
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

    /// Only the current sources are the files that the repository shows.
    pub fn source_of_kind(&self, edition: &Edition, kind: &Kind) -> Option<String> {
        let repository = self.repository.as_ref().filter(|_| edition.is_current())?;
        repository.line(&kind.origin.file, kind.origin.position)
    }

    pub fn source_of_type(&self, edition: &Edition, named_type: &NamedType) -> Option<String> {
        let repository = self.repository.as_ref().filter(|_| edition.is_current())?;
        let declaration = self.go_declarations.get(&named_type.full_name())?;
        repository.line(&declaration.file, declaration.position)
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

/// Reads the manifests in `site.usage` and in the guides, and warns of those that are left out.
fn found_samples(config: &Config, guides: &Guides, content: &mut Content) -> Result<Vec<Sample>> {
    let found = samples::for_usage(
        config,
        &guides.read_from_elsewhere,
        &guides.withheld,
        &content.shown,
    )?;

    let mut unreadable = found.named.unreadable;
    unreadable.retain(|sample| sample.concerns(&content.shown) && !sample.is_template_of_chart());
    let warnings = unreadable.iter().map(UnreadableSample::to_warning);
    content.warnings.extend(fold(warnings, "other sample"));

    let named = ShownSamples::among(found.named.readable, &content.everything, config);
    content.warnings.extend(named.warnings);
    // A guide shows its manifests all the same, and `lint` reports their faults.
    let in_guides = ShownSamples::among(found.in_guides.readable, &content.everything, config);
    Ok(named.samples.into_iter().chain(in_guides.samples).collect())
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
