//! What each release changed, and from that, since when a field exists.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::diff::{self, Change, Class, Impact};
use crate::model::{Catalog, Kind, Release, Version};

/// The name under which the current sources stand in a history.
pub const UNRELEASED: &str = "Unreleased";

#[derive(Default)]
pub struct History {
    /// The oldest comes first.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub release: Release,
    /// The changes since the entry before, sorted by group and kind.
    pub changes: Vec<Change>,
    /// This is false only for the current sources.
    pub is_released: bool,
    /// Whether the site keeps the full pages of this release.
    pub has_pages: bool,
}

impl History {
    /// Compares each release with the one before it, and `current` with the newest.
    ///
    /// `releases` is oldest first. The newest `lines_to_keep` minor lines keep their full pages.
    pub fn new(releases: Vec<Release>, current: &Catalog, lines_to_keep: usize) -> Self {
        let Some(newest) = releases.last() else {
            return Self::default();
        };
        let unreleased = unreleased_entry(newest, current);

        let mut entries = released_entries(releases);
        mark_entries_with_pages(&mut entries, lines_to_keep);
        entries.extend(unreleased);

        Self { entries }
    }

    pub fn newest_release(&self) -> Option<&Release> {
        let entry = self.entries.iter().rfind(|entry| entry.is_released)?;
        Some(&entry.release)
    }

    pub fn has_unreleased_changes(&self) -> bool {
        self.entries.last().is_some_and(|entry| !entry.is_released)
    }

    /// Tells the story of one version of a kind, up to the release called `last` or to the end.
    pub fn timeline(&self, kind: &Kind, version: &Version, last: Option<&str>) -> Timeline<'_> {
        let mut timeline = Timeline::default();
        for (order, entry) in self.entries.iter().enumerate() {
            timeline.record(order, &entry.release, entry.changes_to(kind, version));
            if last == Some(&entry.release.name) {
                break;
            }
        }
        timeline
    }
}

/// Makes one entry for each release. The oldest has nothing to be compared with.
fn released_entries(releases: Vec<Release>) -> Vec<Entry> {
    let mut changes_per_release: Vec<Vec<Change>> = releases
        .par_windows(2)
        .map(|pair| diff::catalogs(&pair[0].catalog, &pair[1].catalog))
        .collect();
    changes_per_release.insert(0, Vec::new());

    releases
        .into_iter()
        .zip(changes_per_release)
        .map(|(release, changes)| Entry {
            release,
            changes,
            is_released: true,
            has_pages: false,
        })
        .collect()
}

/// Makes an entry for the current sources, unless they equal the newest release.
fn unreleased_entry(newest: &Release, current: &Catalog) -> Option<Entry> {
    let changes = diff::catalogs(&newest.catalog, current);
    if changes.is_empty() {
        return None;
    }

    Some(Entry {
        release: Release::new(UNRELEASED, current.clone()),
        changes,
        is_released: false,
        has_pages: false,
    })
}

/// Marks the newest patch of each recent minor line: of v1.2.0, v1.2.1 and v1.3.0, the last two.
fn mark_entries_with_pages(entries: &mut [Entry], lines_to_keep: usize) {
    let lines = entries.chunk_by_mut(|a, b| is_same_minor_line(&a.release, &b.release));
    for line in lines.rev().take(lines_to_keep) {
        if let Some(newest_patch) = line.last_mut() {
            newest_patch.has_pages = true;
        }
    }
}

/// A release whose name is not a version, such as `nightly`, is a line of its own.
fn is_same_minor_line(a: &Release, b: &Release) -> bool {
    match (&a.version, &b.version) {
        (Some(a), Some(b)) => a.major == b.major && a.minor == b.minor,
        _ => false,
    }
}

impl Entry {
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

/// The history of one version of a kind.
#[derive(Default)]
pub struct Timeline<'a> {
    /// The releases that changed it, oldest first.
    pub events: Vec<Event<'a>>,
    /// These three hold, by field path, the last release in which each thing happened.
    added: HashMap<&'a str, When<'a>>,
    changed: HashMap<&'a str, When<'a>>,
    got_new_fields: HashMap<&'a str, When<'a>>,
}

pub struct Event<'a> {
    pub release: &'a Release,
    pub changes: Vec<&'a Change>,
}

/// The release in which something happened. A later one compares as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct When<'a> {
    order: usize,
    release: &'a str,
}

/// When a field came, and when it last changed.
#[derive(Clone, Copy, Default)]
pub struct Age<'a> {
    since: Option<When<'a>>,
    changed: Option<When<'a>>,
    /// No field below this one is older.
    children_since: Option<When<'a>>,
}

impl<'a> Timeline<'a> {
    pub fn age_of_kind(&self) -> Age<'a> {
        self.age_of_field("", Age::default())
    }

    /// A field is never older than its parent, so this needs the parent's age.
    pub fn age_of_field(&self, path: &str, parent: Age<'a>) -> Age<'a> {
        let since = parent.children_since.max(self.added.get(path).copied());
        let changed = self.changed.get(path).copied();
        Age {
            since,
            changed: changed.filter(|changed| Some(*changed) > since),
            children_since: since.max(self.got_new_fields.get(path).copied()),
        }
    }

    fn record(&mut self, order: usize, release: &'a Release, changes: Vec<&'a Change>) {
        let when = When {
            order,
            release: &release.name,
        };
        for change in &changes {
            let path = change.path.as_str();
            if matches!(
                change.class,
                Class::KindAdded | Class::VersionAdded | Class::FieldAdded
            ) {
                self.added.insert(path, when);
            } else if matters_to_a_manifest(change) {
                self.changed.insert(path, when);
            }
            if replaces_all_inner_fields(change) {
                self.got_new_fields.insert(path, when);
            }
        }

        if !changes.is_empty() {
            self.events.push(Event { release, changes });
        }
    }
}

/// Rewording does not matter, and nor does stating the list or map type that applied anyway.
fn matters_to_a_manifest(change: &Change) -> bool {
    match change.impact {
        Impact::Breaking | Impact::Risky => true,
        Impact::Compatible => {
            !matches!(change.class, Class::ListTypeChanged | Class::MapTypeChanged)
        }
        Impact::Docs => change.class == Class::Deprecated,
    }
}

fn replaces_all_inner_fields(change: &Change) -> bool {
    match change.class {
        Class::SchemaAdded | Class::ElementSchemaAdded => true,
        Class::TypeChanged => change.impact != Impact::Compatible,
        _ => false,
    }
}

impl<'a> Age<'a> {
    /// Names the release that added the field, or returns `None` if the oldest one had it.
    pub fn since(self) -> Option<&'a str> {
        Some(self.since?.release)
    }

    /// Names the last release that changed the field after it was added.
    pub fn changed(self) -> Option<&'a str> {
        Some(self.changed?.release)
    }
}
