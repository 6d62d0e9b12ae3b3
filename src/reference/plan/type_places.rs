//! Decides where each entry of the layout by types stands.
//!
//! An entry that belongs to one version of a kind stands under that, in the order in which a reader
//! meets it. Any other stands among the shared types.

use crdbook_core::model::version_priority;
use foldhash::{HashMap, HashSet};

use super::{EntryId, KindVersion, Plan, PlanEntry};

pub type Placements<'a> = HashMap<EntryId, Placement<'a>>;

#[derive(Clone, Copy)]
pub struct Placement<'a> {
    /// Of the versions that lead to the entry, this is the highest served one.
    pub highest: KindVersion<'a>,
    pub home: Home,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// It stands in the section of the highest version.
    Section,
    /// It belongs to no single version of a kind.
    Shared,
    /// No kind leads to it.
    Other,
}

/// Fills the sections, but not the appendices, which go by their headings.
pub fn arrange<'a>(plan: &mut Plan<'a>) -> Placements<'a> {
    let reached: Vec<Vec<EntryId>> = plan
        .sections
        .iter()
        .map(|section| reachable_from(section.root, plan))
        .collect();

    let mut places = Placements::default();
    for (section, entries) in plan.sections.iter().zip(&reached) {
        let subject = section.subject;
        for id in entries {
            let place = places.entry(*id).or_insert(Placement {
                highest: subject,
                home: Home::Section,
            });
            let is_other_kind = place.highest.kind.key() != subject.kind.key();
            let is_other_version = place.highest.version.name != subject.version.name;
            if is_other_kind || (is_other_version && !has_version(&plan[*id])) {
                place.home = Home::Shared;
            }
            if rank(subject) < rank(place.highest) {
                place.highest = subject;
            }
        }
    }

    for id in plan.ids() {
        places.entry(id).or_insert(Placement {
            highest: plan[id].subject,
            home: Home::Other,
        });
    }

    for (section, mut entries) in plan.sections.iter_mut().zip(reached) {
        entries.retain(|id| {
            let place = places[id];
            let is_here = std::ptr::eq(place.highest.version, section.subject.version);
            *id != section.root && is_here && place.home == Home::Section
        });
        section.nested = entries;
    }
    places
}

/// An old version may reuse the Go types of a new one, and those still belong to the new one.
fn has_version(entry: &PlanEntry<'_>) -> bool {
    let named_type = entry.named_type.as_ref();
    named_type.is_some_and(|named_type| named_type.version.is_some())
}

fn rank(subject: KindVersion<'_>) -> impl Ord + use<> {
    (
        !subject.version.served,
        version_priority(&subject.version.name),
    )
}

/// Lists the root and every entry that it leads to, each before those below it.
fn reachable_from(root: EntryId, plan: &Plan<'_>) -> Vec<EntryId> {
    let mut listed = Vec::new();
    let mut seen = HashSet::default();
    let mut waiting = vec![root];
    while let Some(id) = waiting.pop() {
        if !seen.insert(id) {
            continue;
        }
        listed.push(id);

        if let Some(table) = plan[id].table() {
            let of_rows = table.rows.iter().flat_map(|row| &row.types).flatten();
            let inlined = table.inlined.iter().flat_map(|inlined| &inlined.entry);
            // The kind that another one inlines has a section of its own.
            let below = of_rows.chain(inlined.filter(|id| !is_root(**id, plan)));
            waiting.extend(below.rev());
        }
    }
    listed
}

pub fn is_root(id: EntryId, plan: &Plan<'_>) -> bool {
    plan[id].path.is_root() && plan[id].table().is_some()
}
