//! The history of one version of a kind, and from that, since when each field exists.

use crdbook_core::model::{FieldPath, Kind, KindKey, Release, STANDARD_FIELDS, Schema, Version};
use foldhash::HashMap;

use super::channels::{Sought, Stay};
use crate::diff::{Change, Class, Impact};

#[derive(Default)]
pub struct Timeline<'a> {
    group: String,
    kind: String,
    version: String,
    /// All releases so far, oldest first.
    releases: Vec<&'a Release>,
    /// The releases that changed it, oldest first.
    pub events: Vec<Event<'a>>,
    /// These three hold, by field path, the last release in which each thing happened.
    added: HashMap<&'a str, When<'a>>,
    changed: HashMap<&'a str, (When<'a>, &'a Change)>,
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
    /// This API version, if what came to it was in another one already.
    only_in_version: Option<&'a str>,
    /// Where it was until then, if it graduated from a channel.
    came_from: Option<Stay<'a>>,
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
    pub(super) fn of(kind: &Kind, version: &Version) -> Self {
        Self {
            group: kind.group.clone(),
            kind: kind.name.clone(),
            version: version.name.clone(),
            ..Self::default()
        }
    }

    /// Returns the age of a field that only channels have, or with the root path that of the version.
    pub fn age_in_channels(&'a self, path: &FieldPath) -> Age<'a> {
        let since_in = |version| {
            let sought = Sought {
                kind: KindKey {
                    group: &self.group,
                    name: &self.kind,
                },
                version,
                names: &path.names(),
            };
            sought.stay_until(&self.releases)?.since
        };

        let since = since_in(Some(&self.version)).map(|release| When {
            order: 0,
            release,
            only_in_version: (since_in(None) != Some(release)).then_some(&self.version),
            came_from: None,
        });
        Age {
            since,
            ..Age::default()
        }
    }

    pub fn age_of_kind(&self) -> Age<'a> {
        self.age_of_field("", Age::default())
    }

    /// A field is never older than its parent, so this needs the parent's age.
    pub fn age_of_field(&self, path: &str, parent: Age<'a>) -> Age<'a> {
        let since = parent.children_since.max(self.added.get(path).copied());
        let changed = self.changed.get(path).map(|(when, _)| *when);
        Age {
            since,
            changed: changed.filter(|changed| Some(changed.order) > since.map(|when| when.order)),
            children_since: since.max(self.got_new_fields.get(path).copied()),
        }
    }

    /// Whether this is the change that a field's "changed in" speaks of.
    pub fn is_last_change_of_its_field(&self, change: &Change) -> bool {
        let last = self.changed.get(change.path.as_str());
        last.is_some_and(|(_, last)| std::ptr::eq(*last, change))
    }

    pub(super) fn record(&mut self, release: &'a Release, changes: Vec<&'a Change>) {
        let when = When {
            order: self.events.len(),
            release: &release.name,
            only_in_version: None,
            came_from: None,
        };
        for &change in &changes {
            let path = change.path.as_str();
            if change.class == Class::FieldAdded && self.was_free_form(change) {
                self.record_change(change, when);
            } else if is_addition(change) || self.is_served_in_a_channel_before(change) {
                self.record_addition(change, when);
            } else if matters_to_a_manifest(change) {
                self.record_change(change, when);
            }
            if replaces_all_inner_fields(change) && !self.was_free_form(change) {
                self.got_new_fields.insert(path, when);
            }
        }

        if !changes.is_empty() {
            self.events.push(Event { release, changes });
        }
        self.releases.push(release);
    }

    /// Whether the last release kept any field, and declared none, where this change declares some.
    ///
    /// Nobody can then tell since when one of them has been in use.
    fn was_free_form(&self, change: &Change) -> bool {
        let before = self.releases.last().and_then(|release| {
            release
                .catalog
                .get(change.kind_key())?
                .version(&self.version)
        });
        let Some(before) = before else {
            return false;
        };

        let mut names = change.path.names();
        if change.class == Class::FieldAdded {
            names.pop();
        }
        let Some(holder) = before.schema.field_at(&names).map(Schema::holder) else {
            return false;
        };

        let is_standard = |name: &String| names.is_empty() && STANDARD_FIELDS.contains(&&**name);
        let declares_none = holder.properties.iter().all(|(name, _)| is_standard(name));
        declares_none
            && (holder.takes_any_key() || before.keeps_unknown_fields || !before.has_schema)
    }

    /// To a reader, a version that only a channel served comes to the main set when that does too.
    fn is_served_in_a_channel_before(&self, change: &Change) -> bool {
        let sought = Sought {
            kind: change.kind_key(),
            version: Some(&change.version),
            names: &[],
        };
        change.class == Class::VersionServed && sought.stay_until(&self.releases).is_some()
    }

    fn record_addition(&mut self, change: &'a Change, mut when: When<'a>) {
        let mut sought = Sought {
            kind: change.kind_key(),
            version: None,
            names: &change.path.names(),
        };
        let previous = self.releases.last();
        if previous.is_some_and(|release| sought.is_in(&release.catalog)) {
            when.only_in_version = Some(&change.version);
            sought.version = Some(&change.version);
        }

        when.came_from = sought.stay_until(&self.releases);
        self.added.insert(change.path.as_str(), when);
    }

    /// Of several changes to a field in one release, the worst is kept.
    fn record_change(&mut self, change: &'a Change, when: When<'a>) {
        let path = change.path.as_str();
        let known = self.changed.get(path);
        if !known.is_some_and(|(then, other)| *then == when && other.impact <= change.impact) {
            self.changed.insert(path, (when, change));
        }
    }
}

fn is_addition(change: &Change) -> bool {
    matches!(
        change.class,
        Class::KindAdded | Class::VersionAdded | Class::FieldAdded
    )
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

    /// Names this API version if [`Self::since`] speaks only of it, as another had the field before.
    pub fn since_in_version(self) -> Option<&'a str> {
        self.since?.only_in_version
    }

    pub fn graduated_from(self) -> Option<Stay<'a>> {
        self.since?.came_from
    }

    /// Names the last release that changed the field after it was added.
    pub fn changed(self) -> Option<&'a str> {
        Some(self.changed?.release)
    }
}
