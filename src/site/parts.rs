//! What the root pages of a project are made of. Its own site and the hub share these.

use std::path::PathBuf;
use std::sync::Arc;

use crdbook_analysis::diff::{self, Change, Impact};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::loaded::LoadedProject;

use crate::guides::Guides;

pub struct Parts {
    pub project: LoadedProject,
    pub guides: Guides,
    /// There is one if a release is pinned, and another is newer.
    pub upgrade: Option<Upgrade>,
}

/// The way from the pinned release straight to the newest, as `crdbook diff` sees it.
pub struct Upgrade {
    pub from: String,
    pub to: String,
    pub changes: Vec<Change>,
}

impl Parts {
    pub fn new(project: LoadedProject, guides: Guides) -> Arc<Self> {
        Arc::new(Self {
            upgrade: Upgrade::of(&project),
            project,
            guides,
        })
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

impl Upgrade {
    fn of(project: &LoadedProject) -> Option<Self> {
        let config = &project.config;
        let pinned = config.pinned.as_ref()?;
        let newest = project
            .newest
            .as_ref()
            .filter(|newest| newest.name != *pinned)?;

        let old = config.arrange(&project.content.selected);
        let new = config.arrange(&config.select(&newest.catalog));
        let mut changes = diff::catalogs(&old, &new);
        for acceptance in &config.diff.accept {
            acceptance.apply(&mut changes);
        }
        Some(Self {
            from: pinned.clone(),
            to: newest.name.clone(),
            changes,
        })
    }

    pub fn breaking_changes(&self) -> usize {
        let all = self.changes.iter();
        all.filter(|change| change.impact == Impact::Breaking)
            .count()
    }
}
