//! What the root pages of a project are made of. Its own site and the hub share these.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::loaded::LoadedProject;

use crate::guides::Guides;

pub struct Parts {
    pub project: LoadedProject,
    pub guides: Guides,
}

/// The parts that releases had at their tags, by the names of the releases.
pub type PartsOfReleases = BTreeMap<String, Arc<Parts>>;

/// The bytes of each page that `llms.txt` lists, by its path from the root of the whole site.
pub type PageSizes = BTreeMap<String, usize>;

impl Parts {
    pub fn new(project: LoadedProject, guides: Guides) -> Arc<Self> {
        Arc::new(Self { project, guides })
    }

    /// Lists the warnings about the guides, and about the manifests that show fields in use.
    pub fn warnings_beside_content(&self) -> Vec<Diagnostic> {
        [&self.guides.warnings[..], &self.project.usage.warnings].concat()
    }

    /// Lists the user's own files of which the site holds unchanged copies.
    pub fn copied_files(&self) -> impl Iterator<Item = PathBuf> {
        let attachments = self.guides.attachments.iter();
        attachments.map(|attachment| attachment.file.clone())
    }

    /// Names the release or the version that the root pages show, where that is known without the history.
    pub fn shown_release(&self) -> Option<&str> {
        let project = &self.project;
        project
            .release
            .as_deref()
            .or(project.version_in_sources.as_deref())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&(self.project.fingerprint(), &self.guides))
    }
}
