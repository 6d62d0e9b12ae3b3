//! The history of one version of a kind, and from that, since when each field exists.

use foldhash::HashMap;

use crate::diff::{Change, Class, Impact};
use crate::model::{Kind, Release};

#[derive(Default)]
pub struct Timeline<'a> {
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

    /// `previous` is the kind as the release before had it.
    pub(super) fn record(
        &mut self,
        release: &'a Release,
        changes: Vec<&'a Change>,
        previous: Option<&Kind>,
    ) {
        let when = When {
            order: self.events.len(),
            release: &release.name,
            only_in_version: None,
        };
        for &change in &changes {
            let path = change.path.as_str();
            if is_addition(change) {
                let is_known = previous.is_some_and(|kind| has_in_some_version(kind, change));
                let added = When {
                    only_in_version: is_known.then_some(&change.version),
                    ..when
                };
                self.added.insert(path, added);
            } else if matters_to_a_manifest(change) {
                self.record_change(change, when);
            }
            if replaces_all_inner_fields(change) {
                self.got_new_fields.insert(path, when);
            }
        }

        if !changes.is_empty() {
            self.events.push(Event { release, changes });
        }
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

fn has_in_some_version(kind: &Kind, addition: &Change) -> bool {
    let names = addition.path.names();
    let mut versions = kind.versions.iter();
    versions.any(|version| version.schema.field_at(&names).is_some())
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

    /// Names the last release that changed the field after it was added.
    pub fn changed(self) -> Option<&'a str> {
        Some(self.changed?.release)
    }
}
