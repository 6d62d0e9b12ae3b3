//! Finds the sizes of the pages that `llms.txt` lists, and renders it with them.
//!
//! So that file comes last. A hub gets the sizes from the builds of its projects, or from their
//! records, and `serve` renders the pages to measure them.

use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::loaded::Past;
use rayon::prelude::*;

use super::Site;
use super::pages::llms;
use super::parts::{PageSizes, Parts, PartsOfReleases};
use super::role::{HubFrame, Role};
use super::route::Route;

impl Site {
    /// Renders the pages that `llms.txt` lists, only to learn their sizes.
    pub(super) fn measure_pages(&self) -> Result<PageSizes, Diagnostic> {
        let routes = self.routes.all().par_iter();
        let listed = routes.filter(|route| route.target.is_in_llms_text());
        listed
            .map(|route| Ok((self.path_of(route), route.render(&self.book)?.len())))
            .collect()
    }

    /// `sizes` are those of its own pages. A hub adds those of its projects.
    pub(super) fn llms_text(&self, mut sizes: PageSizes) -> Result<Vec<u8>, Diagnostic> {
        for member in self.members() {
            match (&member.page_sizes, &member.parts) {
                (Some(known), _) => sizes.extend(known.clone()),
                (None, Some(parts)) => {
                    sizes.extend(self.member_without_past(parts)?.measure_pages()?)
                }
                (None, None) => {}
            }
        }
        Ok(llms::render(&self.book, &sizes)?.into_bytes())
    }

    /// Releases take long to read, and add only their picker to the pages that `llms.txt` lists.
    fn member_without_past(&self, parts: &Arc<Parts>) -> Result<Self, Diagnostic> {
        let theme = &self.book.theme;
        Self::new(
            Arc::clone(parts),
            &Past::default(),
            &PartsOfReleases::new(),
            Arc::clone(theme),
            Role::Member(HubFrame::of(&self.book.parts, theme)),
        )
    }

    pub(super) fn path_of(&self, route: &Route) -> String {
        format!("{}{}", self.root, route.path)
    }
}
