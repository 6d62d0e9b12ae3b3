//! When something came to a channel, found by looking for it in one release after another.

use crdbook_core::model::{Catalog, Kind, KindKey, Release};
use serde::Serialize;

/// A kind, one of its versions, or a field in any of its versions.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub kind: KindKey<'a>,
    pub version: Option<&'a str>,
    pub names: &'a [String],
}

/// The time that something spent in a channel.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Stay<'a> {
    pub channel: &'a str,
    /// The release in which it came, unless the oldest one with known channels had it.
    pub since: Option<&'a str>,
}

impl Sought<'_> {
    pub fn is_in(&self, catalog: &Catalog) -> bool {
        catalog
            .get(self.kind)
            .is_some_and(|kind| self.is_in_kind(kind))
    }

    fn is_in_kind(&self, kind: &Kind) -> bool {
        kind.versions.iter().any(|version| {
            version.served
                && self.version.is_none_or(|name| name == version.name)
                && version.schema.field_at(self.names).is_some()
        })
    }

    /// Finds its longest stay that lasts until the last of the releases, which are oldest first.
    pub fn stay_until<'r>(&self, releases: &[&'r Release]) -> Option<Stay<'r>> {
        let channels = releases.last()?.catalog.channels().iter().rev();
        let lengths = channels.map(|channel| {
            let newest_first = releases.iter().rev();
            let having = newest_first.take_while(|release| {
                let set = release.catalog.channel(&channel.name);
                set.is_some_and(|set| self.is_in(set))
            });
            (channel.name.as_str(), having.count())
        });
        let (channel, length) = lengths.max_by_key(|(_, length)| *length)?;

        let (earlier, during) = releases.split_at(releases.len() - length);
        let first = during.first()?;
        let was_missing = earlier
            .last()
            .is_some_and(|release| release.catalog.channel(channel).is_some());
        Some(Stay {
            channel,
            since: was_missing.then_some(&first.name),
        })
    }
}
