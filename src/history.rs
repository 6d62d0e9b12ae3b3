//! What each release changed, and from that, since when a field exists.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::diff::{self, Change, Impact};
use crate::model::{Catalog, Kind, Release};

pub const UNRELEASED: &str = "Unreleased";

/// Oldest first.
#[derive(Default)]
pub struct History {
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub release: Release,
    /// Since the entry before, sorted by group and kind. The oldest has none.
    pub changes: Vec<Change>,
    /// False for the current sources, where they differ from the newest release.
    pub is_released: bool,
    /// Whether the site keeps its full pages.
    pub has_pages: bool,
}

impl History {
    /// Full pages are kept for the newest patch of the last `keep` minor lines.
    pub fn new(mut releases: Vec<Release>, current: &Catalog, keep: usize) -> Self {
        let released = releases.len();
        if released == 0 {
            return Self::default();
        }
        releases.push(Release::new(UNRELEASED, current.clone()));
        let changes: Vec<_> = releases
            .par_windows(2)
            .map(|pair| diff::catalogs(&pair[0].catalog, &pair[1].catalog))
            .collect();
        let line = |index: usize| {
            releases[index]
                .version
                .as_ref()
                .map(|version| (version.major, version.minor))
        };
        let ends_line = |&index: &usize| line(index).is_none() || line(index) != line(index + 1);
        let kept: Vec<usize> = (0..released).rev().filter(ends_line).take(keep).collect();
        let entries = releases
            .into_iter()
            .zip([Vec::new()].into_iter().chain(changes))
            .enumerate();
        let entries = entries.map(|(index, (release, changes))| Entry {
            release,
            changes,
            is_released: index < released,
            has_pages: kept.contains(&index),
        });
        Self {
            entries: entries
                .filter(|entry| entry.is_released || !entry.changes.is_empty())
                .collect(),
        }
    }

    /// The story of one version of a kind, told by the first `length` entries.
    pub fn timeline(&self, kind: &Kind, version: &str, length: usize) -> Timeline<'_> {
        let mut timeline = Timeline::default();
        for (index, entry) in self.entries[..length].iter().enumerate() {
            let start = entry
                .changes
                .partition_point(|change| (&*change.group, &*change.kind) < kind.key());
            let of_kind = entry.changes[start..]
                .iter()
                .take_while(|change| (&*change.group, &*change.kind) == kind.key());
            let changes: Vec<_> = of_kind
                .filter(|change| change.version.is_empty() || change.version == version)
                .collect();
            for change in &changes {
                let path = change.path.as_str();
                if ["kind-added", "version-added", "field-added"].contains(&change.change) {
                    timeline.added.insert(path, index);
                } else if matters_to_a_manifest(change) {
                    timeline.changed.insert(path, index);
                }
                if ["type-changed", "schema-added", "element-schema-added"].contains(&change.change)
                {
                    timeline.refilled.insert(path, index);
                }
            }
            timeline
                .events
                .extend((!changes.is_empty()).then_some((index, changes)));
        }
        timeline
    }
}

/// Rewording does not, and nor does stating the list or map type that applied anyway.
fn matters_to_a_manifest(change: &Change) -> bool {
    match change.impact {
        Impact::Docs => change.change == "deprecated",
        Impact::Compatible => !["list-type-changed", "map-type-changed"].contains(&change.change),
        Impact::Breaking | Impact::Risky => true,
    }
}

/// Releases are indices into the history.
#[derive(Default)]
pub struct Timeline<'a> {
    added: HashMap<&'a str, usize>,
    changed: HashMap<&'a str, usize>,
    /// Fields whose own fields are all new.
    refilled: HashMap<&'a str, usize>,
    pub events: Vec<(usize, Vec<&'a Change>)>,
}

#[derive(Clone, Copy, Default)]
pub struct Age {
    /// `None` if the field was in the oldest release.
    pub since: Option<usize>,
    pub changed: Option<usize>,
    floor_for_children: Option<usize>,
}

impl Timeline<'_> {
    pub fn age(&self, path: &str, parent: Age) -> Age {
        let since = parent.floor_for_children.max(self.added.get(path).copied());
        let changed = self
            .changed
            .get(path)
            .copied()
            .filter(|&changed| Some(changed) > since);
        Age {
            since,
            changed,
            floor_for_children: since.max(self.refilled.get(path).copied()),
        }
    }
}
