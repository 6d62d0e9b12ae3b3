//! All of the maintainer's pages, and the ways to look one up.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Kind;

use crdbook_project::source::{WorkTree, folder};

use super::configured::{Footer, HeaderLink};
use super::files::{FilePurpose, PageFile};
use super::guide::Guide;
use super::nav::Navigation;
use super::resolution::Redirect;
use crate::view::urls;

#[derive(Default, Hash)]
pub struct Guides {
    pub home: Option<Arc<Guide>>,
    /// The pages are in the order of the navigation. Those that it lacks come last.
    pub pages: Vec<Arc<Guide>>,
    pub navigation: Navigation,
    pub attachments: Vec<Attachment>,
    /// Further paths in the site, which only lead on.
    pub redirects: BTreeMap<String, Redirect>,
    pub header_links: Vec<HeaderLink>,
    pub footer: Option<Footer>,
    /// The images that pages show from outside their folder.
    pub outside_images: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
    /// The keys of these two are the folders of the kinds' pages.
    notes: BTreeMap<String, Arc<Guide>>,
    by_kind: BTreeMap<String, Vec<Arc<Guide>>>,
    by_file: BTreeMap<String, Arc<Guide>>,
}

/// An image, or any other file that is copied as it is.
pub struct Attachment {
    /// Its path in the site.
    pub path: String,
    pub file: PathBuf,
}

/// The stamp stands for the content, which is read only when it is copied.
impl Hash for Attachment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, folder::stamp(&self.file)).hash(state);
    }
}

impl Guides {
    /// Lists the home page and the guides.
    pub fn all(&self) -> impl Iterator<Item = &Guide> {
        self.home.iter().chain(&self.pages).map(Arc::as_ref)
    }

    /// Returns the home page or the guide that a Markdown file became.
    pub fn made_from(&self, file: &str) -> Option<&Guide> {
        self.by_file.get(file).map(Arc::as_ref)
    }

    pub fn notes(&self, kind: &Kind) -> Option<&Guide> {
        self.notes.get(&urls::kind_folder(kind)).map(Arc::as_ref)
    }

    /// Lists the guides that have a manifest of the kind, or a link to it.
    pub fn using(&self, kind: &Kind) -> &[Arc<Guide>] {
        let found = self.by_kind.get(&urls::kind_folder(kind));
        found.map_or(&[], Vec::as_slice)
    }

    /// Returns what the navigation calls the home page.
    pub fn home_label(&self) -> &'static str {
        let first = self.navigation.entries.first();
        match first.map(|entry| entry.title.as_str()) {
            Some("Overview") => "Home",
            _ => "Overview",
        }
    }

    pub(super) fn add_page(&mut self, file: &PageFile<'_>, guide: Guide) {
        let guide = Arc::new(guide);
        if let FilePurpose::Notes(kind) = file.purpose {
            self.notes.insert(urls::kind_folder(kind), guide);
            return;
        }

        self.by_file.insert(guide.file.clone(), Arc::clone(&guide));
        match file.purpose {
            // It would send the reader away from the only list of kinds.
            FilePurpose::Home if guide.only_redirects() => {}
            FilePurpose::Home => self.home = Some(guide),
            _ => self.pages.push(guide),
        }
    }

    /// `media` are paths in the repository.
    pub(super) fn add_attachments(
        &mut self,
        files: &[PageFile<'_>],
        media: &BTreeSet<String>,
        work_tree: &WorkTree,
    ) {
        for file in files {
            self.attachments.push(Attachment {
                path: file.path_in_site(),
                file: file.on_disk.clone(),
            });
        }
        for path in media {
            let file = work_tree.root().join(path);
            self.outside_images.push(file.clone());
            self.attachments.push(Attachment {
                path: urls::media(path),
                file,
            });
        }
    }

    pub(super) fn set_navigation(&mut self, navigation: Navigation) {
        self.pages
            .sort_by_key(|guide| navigation.place_of(&guide.path).unwrap_or(usize::MAX));
        self.navigation = navigation;

        // A guide that is about few kinds says more about each.
        let mut listed = Vec::from_iter(self.pages.iter().filter(|guide| guide.is_listed));
        listed.sort_by_key(|guide| guide.kinds.len());
        for guide in listed {
            for kind in &guide.kinds {
                let users = self.by_kind.entry(kind.clone()).or_default();
                users.push(Arc::clone(guide));
            }
        }
    }
}
