//! The site as a list of routes, each rendered on demand. `build` renders them all, and `serve` one at a time.

mod guides;
mod kind_page;
mod navigation;
mod pages;
mod routes;
pub mod theme;

use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Result};
use crate::history::History;
use crate::memo::Fingerprint;
use crate::model::{Catalog, Release};
use crate::progress;
use crate::project::{Content, Project};
use crate::render::html::fields::FieldCache;
use crate::render::markdown::Markdown;
use crate::render::search;
use crate::render::theme::Theme;
use crate::source::folder;
use crate::view::urls;

use guides::Guides;
use routes::Route;

pub struct Site {
    pub content: Content,
    /// See [`Project::reading_settings`].
    pub reading_settings: Fingerprint,
    config: Config,
    theme: Theme,
    guides: Guides,
    history: History,
    /// The current sources, and then the releases that keep their pages, newest first.
    editions: Vec<Edition>,
    /// Sorted by path.
    routes: Vec<(String, Route)>,
    /// What templates see as `site`.
    settings: tera::Value,
    fields: FieldCache,
    markdown: Markdown,
}

/// One full set of pages.
struct Edition {
    /// What its paths start with.
    prefix: String,
    /// Its entry in the history. The current sources have none.
    release: Option<usize>,
    shown: Catalog,
    complete: Catalog,
    search: OnceLock<Vec<(String, String)>>,
}

impl Site {
    pub fn new(project: &Project, mut content: Content, releases: &[Release]) -> Result<Self> {
        let config = project.config.clone();
        let theme = theme::load(&config.site)?;
        let guides = Guides::read(
            config.site.pages.as_deref(),
            &content.shown,
            &mut content.warnings,
        )?;
        let as_shown = |release: &Release| Release {
            catalog: project.select(&release.catalog).hide(&config.hide),
            ..release.clone()
        };
        let history = History::new(
            releases.iter().map(as_shown).collect(),
            &content.shown,
            config.releases.keep,
        );

        let edition = |prefix, release, shown: &Catalog, complete: &Catalog| Edition {
            prefix,
            release,
            shown: shown.clone(),
            complete: complete.clone(),
            search: OnceLock::new(),
        };
        let mut editions = vec![edition(
            String::new(),
            None,
            &content.shown,
            &content.everything,
        )];
        for (index, entry) in history
            .entries
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, entry)| entry.has_pages)
        {
            editions.push(edition(
                urls::release(&entry.release),
                Some(index),
                &entry.release.catalog,
                &releases[index].catalog,
            ));
        }
        let settings = navigation::settings(&config, &theme, &history);
        let (fields, markdown) = (FieldCache::default(), Markdown::for_site());
        let mut site = Self {
            content,
            reading_settings: project.reading_settings(),
            config,
            theme,
            guides,
            history,
            editions,
            routes: Vec::new(),
            settings,
            fields,
            markdown,
        };
        site.routes = site.list_routes()?;
        Ok(site)
    }

    /// Renders every file, in parallel and in no set order.
    pub fn each_file(
        &self,
        take: impl Fn(&str, &[u8]) -> Result<(), Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        progress::track("Rendering", Some(self.routes.len()), |bar| {
            let index = |edition: &Edition| {
                self.search_files(edition)
                    .iter()
                    .try_for_each(|(path, text)| take(path, text.as_bytes()))
            };
            let file = |(path, route): &(String, Route)| {
                take(path, &self.render(path, route)?).inspect(|()| bar.inc(1))
            };
            // The index is one long job, so it starts first.
            let (indexed, rendered) = rayon::join(
                || self.searchable().par_iter().try_for_each(index),
                || self.routes.par_iter().with_max_len(16).try_for_each(file),
            );
            indexed.and(rendered)
        })
    }

    /// `None` if the site has no such file.
    pub fn file(&self, path: &str) -> Option<Result<Vec<u8>, Diagnostic>> {
        if let Some(route) = self.route(path) {
            return Some(self.render(path, route));
        }
        let holds_it = |edition: &&Edition| {
            path.strip_prefix(&edition.prefix)
                .is_some_and(|rest| rest.starts_with(urls::SEARCH))
        };
        let files = self.search_files(self.searchable().iter().find(holds_it)?);
        files
            .iter()
            .find(|(name, _)| name == path)
            .map(|(_, text)| Ok(text.clone().into_bytes()))
    }

    /// The user's own files that the site holds unchanged copies of.
    pub fn copied_files(&self) -> Vec<PathBuf> {
        let settings = &self.config.site;
        let mut files: Vec<PathBuf> = self
            .guides
            .attachments
            .iter()
            .map(|(_, file)| file.clone())
            .collect();
        files.extend(settings.logo.clone());
        if let Some(config::Theme::Folder(theme)) = &settings.theme {
            files.extend(folder::list(&theme.join("assets")).files);
        }
        files
    }

    pub fn has_page(&self, path: &str) -> bool {
        self.route(path).is_some()
    }

    /// Renders one file of each sort, so that a broken template shows before anyone asks for its page.
    pub fn try_templates(&self) -> Result<(), Diagnostic> {
        let mut tried = foldhash::HashSet::default();
        let mut one_of_each = self
            .routes
            .iter()
            .filter(|(_, route)| tried.insert(std::mem::discriminant(route)));
        one_of_each.try_for_each(|(path, route)| self.render(path, route).map(drop))
    }

    pub fn base_url(&self) -> Option<&str> {
        self.config.site.base_url.as_deref()
    }

    pub fn release_count(&self) -> usize {
        self.history
            .entries
            .iter()
            .filter(|entry| entry.is_released)
            .count()
    }

    fn search_files<'a>(&self, edition: &'a Edition) -> &'a [(String, String)] {
        edition.search.get_or_init(|| {
            let passages = if edition.release.is_none() {
                self.guides.passages()
            } else {
                Vec::new()
            };
            let placed = |(name, text)| (format!("{}{}{name}", edition.prefix, urls::SEARCH), text);
            search::files(&edition.shown, &passages)
                .into_iter()
                .map(placed)
                .collect()
        })
    }

    fn route(&self, path: &str) -> Option<&Route> {
        self.routes
            .binary_search_by(|(known, _)| known.as_str().cmp(path))
            .ok()
            .map(|index| &self.routes[index].1)
    }

    fn searchable(&self) -> &[Edition] {
        if self.theme.assets.contains_key(theme::SEARCH_SCRIPT) {
            &self.editions
        } else {
            &[]
        }
    }
}
