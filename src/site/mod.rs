//! The site as a list of files, each rendered on demand.
//!
//! `build` renders them all, and `serve` one at a time. A site is made from values that were loaded
//! before it. The only files that it reads are the attachments, as it passes them on.

mod book;
mod edition;
mod frame;
mod json_schema;
mod pages;
mod parts;
mod role;
mod route;
mod routes;
mod search;
mod sizes;
mod variables;

#[cfg(test)]
pub mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::loaded::{LoadedProject, Past};
use crdbook_project::progress;
use foldhash::HashSet;
use rayon::prelude::*;

use crate::theme::Theme;
use crate::view::urls;

pub use parts::{PageSizes, Parts, PartsOfReleases};
pub use role::{HubFrame, Member, Role};

use book::Book;
use routes::Routes;

pub struct Site {
    root: String,
    book: Book,
    /// Their paths start at the root.
    routes: Routes,
}

/// Takes one file of the site, by its path and its bytes.
type Take<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<(), Diagnostic> + Sync);

impl Site {
    /// Works out the history and the list of files, but renders nothing yet.
    pub fn new(
        parts: Arc<Parts>,
        past: &Past,
        of_releases: &PartsOfReleases,
        theme: Arc<Theme>,
        role: Role,
    ) -> Result<Self, Diagnostic> {
        let book = Book::new(parts, past, of_releases, theme, role);
        Ok(Self {
            root: variables::root_of(book.config()),
            routes: Routes::of(&book)?,
            book,
        })
    }

    /// Returns the folder that the site fills. It is empty, or ends with a slash.
    pub fn root(&self) -> &str {
        &self.root
    }

    pub fn project(&self) -> &LoadedProject {
        self.book.project()
    }

    /// Lists the projects, if this is their hub.
    pub fn members(&self) -> &[Member] {
        self.book.role.members()
    }

    /// Renders every file, in parallel and in no set order. A hub needs the sizes that this returns.
    pub fn each_file(&self, take: Take<'_>) -> Result<PageSizes, Diagnostic> {
        let take = &|path: &str, bytes: &[u8]| take(&format!("{}{path}", self.root), bytes);

        // The search index is one long job, so it starts first.
        let (search, pages) = progress::track("Rendering", Some(self.routes.all().len()), |bar| {
            rayon::join(
                || self.each_search_file(take),
                || self.each_route(take, || bar.inc(1)),
            )
        });
        let sizes = search.and(pages)?;

        take(urls::LLMS_TEXT, &self.llms_text(sizes.clone())?)?;
        Ok(sizes)
    }

    /// Renders one file. Returns `None` if the site has no such file.
    pub fn file(&self, path: &str) -> Option<Result<Vec<u8>, Diagnostic>> {
        let path = path.strip_prefix(&self.root)?;
        if path == urls::LLMS_TEXT {
            return Some(self.measure_pages().and_then(|sizes| self.llms_text(sizes)));
        }
        if let Some(route) = self.routes.get(path) {
            return Some(route.render(&self.book));
        }

        let edition = self
            .book
            .searchable_editions()
            .find(|edition| path.starts_with(&edition.search_folder()))?;
        let name = path.strip_prefix(&edition.search_folder())?;
        let scripts = edition
            .search_scripts
            .get_or_init(|| self.book.search_scripts(edition));
        let script = scripts.iter().find(|script| script.name == name)?;
        Some(Ok(script.text.clone().into_bytes()))
    }

    pub fn has_page(&self, path: &str) -> bool {
        let inside = path.strip_prefix(&self.root);
        inside.is_some_and(|inside| self.routes.get(inside).is_some())
    }

    /// Lists the files that it was made from, and that the config does not name.
    pub fn files_from_elsewhere(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.project().guides.included().cloned());
        files.extend_from_slice(&self.project().guides.nav_files);
        files.extend(self.project().usage.readmes());
        files.extend_from_slice(&self.book.guides().outside_images);
        files.extend_from_slice(&self.book.theme.named_in_style_sheets);
        files
    }

    /// Renders one file of each sort, so that a broken template shows before its page is asked for.
    pub fn try_templates(&self) -> Result<(), Diagnostic> {
        let mut tried = HashSet::default();
        for route in self.routes.all() {
            if tried.insert(std::mem::discriminant(&route.target)) {
                route.render(&self.book)?;
            }
        }
        Ok(())
    }

    /// It leaves out `llms.txt`, which needs the sizes of the others.
    fn each_route(
        &self,
        take: Take<'_>,
        count_one: impl Fn() + Sync,
    ) -> Result<PageSizes, Diagnostic> {
        let routes = self.routes.all().par_iter().with_max_len(1);
        let sizes = routes
            .filter(|route| route.path != urls::LLMS_TEXT)
            .map(|route| {
                let bytes = route.render(&self.book)?;
                take(&route.path, &bytes)?;
                count_one();
                Ok(route
                    .target
                    .is_in_llms_text()
                    .then(|| (self.path_of(route), bytes.len())))
            });
        sizes.filter_map(Result::transpose).collect()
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
