//! What each release changed, and where the current sources stand among the releases.

mod channels;
mod ranges;
mod timeline;

use crdbook_core::model::{Catalog, Kind, Release, Version};
use rayon::prelude::*;

use crate::diff::{self, Acceptance, Change};

pub use channels::Stay;
pub use ranges::{LastingChange, Span, lasting_changes};
pub use timeline::{Age, Timeline};

/// The name under which the current sources stand in a history.
pub const UNRELEASED: &str = "Unreleased";

#[derive(Default)]
pub struct History {
    /// The oldest comes first. Unreleased changes follow the release that the sources build on.
    pub entries: Vec<ReleaseChanges>,
    /// The number of entries that lead up to the current sources. An old checkout has fewer.
    entries_in_sources: usize,
}

pub struct ReleaseChanges {
    pub release: Release,
    /// The changes since the release before, sorted by group and kind.
    pub changes: Vec<Change>,
    /// This is false only for the current sources.
    pub is_released: bool,
    /// Whether the site keeps the full pages of this release.
    pub has_pages: bool,
}

impl History {
    /// Compares each release with the one before it, and `current` with the last that it builds on.
    ///
    /// `releases` is oldest first, and the sources build on the first `reached` of them.
    /// The newest `lines_to_keep` minor lines keep their full pages.
    pub fn new(
        releases: Vec<Release>,
        reached: usize,
        current: &Catalog,
        lines_to_keep: usize,
    ) -> Self {
        let kept = Vec::from_iter(
            with_pages(&releases, lines_to_keep).map(|release| release.name.clone()),
        );
        let mut entries = released_entries(releases);
        for entry in &mut entries {
            entry.has_pages = kept.contains(&entry.release.name);
        }

        let mut history = Self {
            entries,
            entries_in_sources: reached,
        };
        history.add_sources(current);
        history
    }

    /// Compares the sets of one channel in the same way. `current` is that channel's too.
    pub fn of_channel(&self, name: &str, current: &Catalog) -> Self {
        let in_channel = |entry: &ReleaseChanges| {
            let main = &entry.release.catalog;
            Release {
                catalog: main.channel(name).unwrap_or(main).without_channels(),
                ..entry.release.clone()
            }
        };
        let releases = self.entries.iter().filter(|entry| entry.is_released);
        let reached = &self.entries[..self.entries_in_sources];
        let reached = reached.iter().filter(|entry| entry.is_released).count();
        Self::new(releases.map(in_channel).collect(), reached, current, 0)
    }

    fn add_sources(&mut self, current: &Catalog) {
        let Some(base) = self.last_entry_in_sources() else {
            return;
        };
        let Some(unreleased) = unreleased_entry(&base.release, current) else {
            return;
        };

        // A branch that was just merged and tagged is behind that tag, and yet has its content.
        match self.entries.get(self.entries_in_sources) {
            Some(next) if unreleased_entry(&next.release, current).is_none() => {}
            _ => self.entries.insert(self.entries_in_sources, unreleased),
        }
        self.entries_in_sources += 1;
    }

    /// A reason was written for the change at hand, and not for each like it in the past.
    pub fn note_accepted_changes(&mut self, acceptances: &[Acceptance]) {
        for acceptance in acceptances {
            for entry in self.entries.iter_mut().rev() {
                if acceptance.apply(&mut entry.changes) {
                    break;
                }
            }
        }
    }

    fn last_entry_in_sources(&self) -> Option<&ReleaseChanges> {
        self.entries[..self.entries_in_sources].last()
    }

    pub fn entries_after_sources(&self) -> &[ReleaseChanges] {
        &self.entries[self.entries_in_sources..]
    }

    pub fn newest_release(&self) -> Option<&Release> {
        let entry = self.entries.iter().rfind(|entry| entry.is_released)?;
        Some(&entry.release)
    }

    /// Names the release that has the same CRDs as the current sources.
    pub fn release_of_sources(&self) -> Option<&str> {
        let entry = self.last_entry_in_sources()?;
        entry.is_released.then_some(&entry.release.name)
    }

    /// Tells the story of one version of a kind, up to a release or up to the current sources.
    pub fn timeline(&self, kind: &Kind, version: &Version, release: Option<&str>) -> Timeline<'_> {
        let mut timeline = Timeline::of(kind, version);
        for entry in self.entries_up_to(release) {
            timeline.record(&entry.release, entry.changes_to(kind, version));
        }
        timeline
    }

    fn entries_up_to(&self, release: Option<&str>) -> Vec<&ReleaseChanges> {
        let Some(name) = release else {
            return Vec::from_iter(&self.entries[..self.entries_in_sources]);
        };

        let mut entries = Vec::new();
        for entry in self.entries.iter().filter(|entry| entry.is_released) {
            entries.push(entry);
            if entry.release.name == name {
                break;
            }
        }
        entries
    }
}

/// Makes one entry for each release. The oldest has nothing to be compared with.
fn released_entries(releases: Vec<Release>) -> Vec<ReleaseChanges> {
    let mut changes_per_release: Vec<Vec<Change>> = releases
        .par_windows(2)
        .map(|pair| diff::catalogs(&pair[0].catalog, &pair[1].catalog))
        .collect();
    changes_per_release.insert(0, Vec::new());

    releases
        .into_iter()
        .zip(changes_per_release)
        .map(|(release, changes)| ReleaseChanges {
            release,
            changes,
            is_released: true,
            has_pages: false,
        })
        .collect()
}

/// Makes an entry for the current sources, unless they equal the release.
fn unreleased_entry(release: &Release, current: &Catalog) -> Option<ReleaseChanges> {
    let changes = diff::catalogs(&release.catalog, current);
    if changes.is_empty() && has_same_channels(&release.catalog, current) {
        return None;
    }

    Some(ReleaseChanges {
        release: Release::new(UNRELEASED, current.clone()),
        changes,
        is_released: false,
        has_pages: false,
    })
}

/// A release that was named by hand has no channels to compare.
fn has_same_channels(released: &Catalog, current: &Catalog) -> bool {
    released.channels().iter().all(|old| {
        let new = current.channel(&old.name);
        new.is_none_or(|new| diff::count(&old.catalog, new) == 0)
    })
}

/// Lists the newest patch of each recent minor line: of v1.2.0, v1.2.1 and v1.3.0, the last two.
pub fn with_pages(releases: &[Release], lines_to_keep: usize) -> impl Iterator<Item = &Release> {
    let lines = releases.chunk_by(|a, b| a.is_in_minor_line_of(b));
    lines.rev().take(lines_to_keep).filter_map(<[_]>::last)
}

impl ReleaseChanges {
    /// Lists the changes to one version, and those to its kind as a whole.
    fn changes_to(&self, kind: &Kind, version: &Version) -> Vec<&Change> {
        let start = self
            .changes
            .partition_point(|change| change.kind_key() < kind.key());
        self.changes[start..]
            .iter()
            .take_while(|change| change.kind_key() == kind.key())
            .filter(|change| change.version.is_empty() || change.version == version.name)
            .collect()
    }
}
