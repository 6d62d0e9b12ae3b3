//! The site as a list of files, each rendered on demand.
//!
//! `build` renders them all, and `serve` one at a time.

mod book;
mod edition;
mod frame;
mod guides;
pub mod json_schema;
pub mod pages;
mod repository;
mod routes;
pub mod search;
mod settings;

use std::path::PathBuf;

use foldhash::HashSet;
use rayon::prelude::*;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Release;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::content::Content;
use crdbook_project::load::Loader;
use crdbook_project::progress;
use crdbook_project::project::Project;
use crdbook_project::source::folder;

use book::Book;
use routes::Routes;

pub struct Site {
    book: Book,
    routes: Routes,
    /// See [`Project::reading_settings`].
    pub reading_settings: Fingerprint,
}

/// Takes one file of the site, by its path and its bytes.
type Take<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<(), Diagnostic> + Sync);

impl Site {
    /// Loads all that the site needs, but renders nothing yet.
    pub fn load(project: &Project, loader: &Loader, releases: &[Release]) -> Result<Self> {
        let content = project.load_for_site(loader, releases)?;
        let reached = project.releases_reached(releases, &content.everything);
        let book = Book::new(project.config.clone(), content, releases, reached, loader)?;
        let routes = Routes::of(&book)?;
        Ok(Self {
            book,
            routes,
            reading_settings: project.reading_settings(),
        })
    }

    pub fn content(&self) -> &Content {
        &self.book.content
    }

    pub fn base_url(&self) -> Option<&str> {
        self.book.config.site.base_url.as_deref()
    }

    /// Renders every file, in parallel and in no set order.
    pub fn each_file(&self, take: Take<'_>) -> Result<(), Diagnostic> {
        // The search index is one long job, so it starts first.
        let (search, pages) = progress::track("Rendering", Some(self.routes.all().len()), |bar| {
            rayon::join(
                || self.each_search_file(take),
                || self.each_route(take, || bar.inc(1)),
            )
        });
        search.and(pages)
    }

    /// Renders one file. Returns `None` if the site has no such file.
    pub fn file(&self, path: &str) -> Option<Result<Vec<u8>, Diagnostic>> {
        if let Some(route) = self.routes.get(path) {
            return Some(self.routes.render(route, &self.book));
        }

        let edition = self
            .book
            .searchable_editions()
            .find(|edition| path.starts_with(&edition.search_folder()))?;
        let name = path.strip_prefix(&edition.search_folder())?;
        let script = self
            .book
            .search_scripts(edition)
            .iter()
            .find(|script| script.name == name)?;
        Some(Ok(script.text.clone().into_bytes()))
    }

    pub fn has_page(&self, path: &str) -> bool {
        self.routes.get(path).is_some()
    }

    /// Lists the user's own files of which the site holds unchanged copies.
    pub fn copied_files(&self) -> Vec<PathBuf> {
        let settings = &self.book.config.site;
        let attachments = self.book.guides.attachments.iter();

        let mut files: Vec<PathBuf> = attachments
            .map(|attachment| attachment.file.clone())
            .collect();
        files.extend(settings.images().cloned());
        files.extend(self.book.style_files.clone());
        if let Some(theme) = settings.theme_folder() {
            files.extend(folder::list(&theme.join("assets")).files);
        }
        files
    }

    /// Lists the files that only the pages and the style sheets name, and the config does not.
    pub fn files_from_elsewhere(&self) -> Vec<PathBuf> {
        [
            &self.book.guides.read_from_elsewhere[..],
            &self.book.style_files,
        ]
        .concat()
    }

    /// Renders one file of each sort, so that a broken template shows before its page is asked for.
    pub fn try_templates(&self) -> Result<(), Diagnostic> {
        let mut tried = HashSet::default();
        for route in self.routes.all() {
            if tried.insert(std::mem::discriminant(&route.target)) {
                self.routes.render(route, &self.book)?;
            }
        }
        Ok(())
    }

    fn each_route(&self, take: Take<'_>, count_one: impl Fn() + Sync) -> Result<(), Diagnostic> {
        self.routes
            .all()
            .par_iter()
            .with_max_len(16)
            .try_for_each(|route| {
                take(&route.path, &self.routes.render(route, &self.book)?)?;
                count_one();
                Ok(())
            })
    }

    fn each_search_file(&self, take: Take<'_>) -> Result<(), Diagnostic> {
        let editions: Vec<_> = self.book.searchable_editions().collect();
        editions.par_iter().try_for_each(|edition| {
            for script in self.book.search_scripts(edition) {
                take(
                    &(edition.search_folder() + &script.name),
                    script.text.as_bytes(),
                )?;
            }
            Ok(())
        })
    }
}
