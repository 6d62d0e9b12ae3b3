//! Compares the channels of two catalogs, as well as their main sets.

use std::collections::BTreeSet;

use crdbook_core::model::{Catalog, Kind, KindKey};
use crdbook_core::util::fingerprint::{ExactJson, Fingerprint};

use super::{Change, catalogs};

/// Lists the changes of the main set, and then those that only a channel has.
///
/// Where one side lacks a channel, its users have the main set.
pub fn all_sets(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let of_main = catalogs(old, new);
    let of_channels = only_in_channels(old, new, &of_main);
    [of_main, of_channels].concat()
}

fn only_in_channels(old: &Catalog, new: &Catalog, of_main: &[Change]) -> Vec<Change> {
    let of_main: BTreeSet<_> = of_main.iter().map(apart_from_its_set).collect();

    let channels = old.channels().iter().chain(new.channels());
    let names: BTreeSet<&str> = channels.map(|channel| channel.name.as_str()).collect();

    let mut of_channels = Vec::new();
    for name in names {
        let old_set = old.channel(name).unwrap_or(old);
        let new_set = new.channel(name).unwrap_or(new);
        let mut own_kinds = kinds_beyond(old, old_set);
        own_kinds.extend(kinds_beyond(new, new_set));

        let is_own = |kind: &Kind| own_kinds.contains(&kind.key());

        let mut found = catalogs(&old_set.only(is_own), &new_set.only(is_own));
        found.retain(|change| !of_main.contains(&apart_from_its_set(change)));
        for change in &mut found {
            change.channel = Some(name.to_owned());
        }
        of_channels.extend(found);
    }
    of_channels
}

/// Lists the kinds that a channel's set does not take from the main one.
fn kinds_beyond<'a>(main: &Catalog, set: &'a Catalog) -> BTreeSet<KindKey<'a>> {
    let own = set.kinds().iter().filter(|kind| !main.holds(kind));
    own.map(|kind| kind.key()).collect()
}

/// This is equal for the same change in two sets.
fn apart_from_its_set(change: &Change) -> Fingerprint {
    let place = (
        &change.group,
        &change.kind,
        &change.version,
        change.path.as_str(),
    );
    let values = [&change.old, &change.new].map(ExactJson);
    Fingerprint::of(&(place, values, change.class as usize, change.impact as usize))
}
