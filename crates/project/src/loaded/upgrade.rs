//! The way from the pinned release straight to the newest. Like the changes page, it is about the main set.

use crdbook_analysis::diff::{self, Change, Impact};

use super::Content;
use crate::config::Config;
use crate::load::releases::LoadedRelease;

pub struct Upgrade {
    pub from: String,
    pub to: String,
    pub changes: Vec<Change>,
}

impl Upgrade {
    /// Returns `None` unless a release is pinned, and another is newer.
    pub(super) fn of(content: &Content, newest: &LoadedRelease, config: &Config) -> Option<Self> {
        let pinned = config
            .pinned
            .as_ref()
            .filter(|name| **name != newest.name)?;

        let old = config.arrange(&content.selected);
        let new = config.arrange(&config.select(&newest.sources.catalog));
        let mut changes = diff::catalogs(&old, &new);
        config.diff.mark_accepted(&mut changes);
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
