//! Names the entries of the layout by types.
//!
//! Of the entries that share a name, one keeps the plain heading. The others say in brackets what
//! sets them apart: "Route (v1alpha1)", "Probe (Kubernetes)" or "Condition (in GatewayStatus)".

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crdbook_core::model::version_priority;
use crdbook_project::config::OldTool;
use foldhash::{HashMap, HashSet};

use super::type_places::{Home, Placements, is_root};
use super::{Appendix, EntryId, Plan, PlanEntry, usual_type_name};
use crate::view::headings::{TakenAnchors, slug};

const APPENDICES: [(Home, &str); 2] =
    [(Home::Shared, "Shared types"), (Home::Other, "Other types")];
const KUBERNETES: &str = "Kubernetes";

/// For each table, the tables and the names of the fields that lead to it.
#[derive(Default)]
pub struct FieldNames(HashMap<EntryId, BTreeSet<(EntryId, String)>>);

impl FieldNames {
    pub fn note(&mut self, table: EntryId, user: EntryId, field_name: &str) {
        let uses = self.0.entry(table).or_default();
        uses.insert((user, field_name.to_owned()));
    }
}

/// An entry's name, and what may tell it from others of that name.
struct Name {
    text: String,
    /// What the names of the unnamed structures inside it start with.
    stem: String,
    source: NameSource,
    group: Option<String>,
    version: Option<String>,
    /// Where a type from outside the project comes from.
    origin: Option<String>,
}

/// Where a name comes from. An earlier source has the better claim to the plain heading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameSource {
    Kind,
    Project,
    Outside,
    MadeUp,
}

pub fn assign(
    plan: &mut Plan<'_>,
    places: &Placements<'_>,
    field_names: &FieldNames,
    other_headings: &[String],
    old_tool: Option<OldTool>,
) {
    let mut taken = TakenAnchors::by(other_headings);
    let mut opened_groups = HashSet::default();
    for section in &mut plan.sections {
        let group = &section.subject.kind.group;
        if opened_groups.insert(group) {
            section.group_heading = Some(taken.claim(std::slice::from_ref(group), group));
        }
    }
    let appendices = APPENDICES.map(|(home, text)| (home, taken.claim(&[text.to_owned()], text)));

    // A table comes after the one in which it was first met, so that one has its name already.
    let mut names = HashMap::<EntryId, Name>::default();
    for id in plan.ids() {
        names.insert(id, name_of(id, plan, places, field_names, &names));
    }

    let mut ids: Vec<EntryId> = plan.ids().collect();
    ids.sort_by_cached_key(|id| {
        claim_of(&plan[*id], &names[id], places[id].highest.version.served)
    });
    if old_tool.is_some_and(OldTool::counts_anchors) {
        ids.sort_by_cached_key(|id| claim_in_old_reference(&plan[*id], &names[id]));
    }

    let mut holders = HashMap::<String, &Name>::default();
    for id in ids {
        let name = &names[&id];
        let holder = holders.get(&slug(&name.text)).copied();
        let users = &plan[id].users;
        let user = users.first().map(|first| {
            let is_only_there = users.len() == 1 || places[&id].home == Home::Section;
            let words = if is_only_there { "in" } else { "as in" };
            format!("{words} {}", names[first].text)
        });

        let wishes = wishes(name, holder, user.as_deref());
        plan[id].heading = taken.claim(&wishes, &identity(&plan[id]));
        holders.entry(slug(&name.text)).or_insert(name);
    }

    for (home, heading) in appendices {
        let mut entries: Vec<EntryId> = plan.ids().filter(|id| places[id].home == home).collect();
        entries.sort_by_cached_key(|id| plan[*id].heading.text.to_lowercase());
        if !entries.is_empty() {
            plan.appendices.push(Appendix {
                is_shared: home == Home::Shared,
                heading,
                entries,
            });
        }
    }
}

/// The entry with the least key keeps the plain heading.
fn claim_of(entry: &PlanEntry<'_>, name: &Name, is_served: bool) -> impl Ord + use<> {
    (
        name.source,
        !is_served,
        name.version.as_deref().map(version_priority),
        Reverse(entry.users.len()),
    )
}

/// The old tool gave the plain anchor to the first API version in the alphabet, and links rely on it.
fn claim_in_old_reference(entry: &PlanEntry<'_>, name: &Name) -> impl Ord + use<> {
    let is_own = name.source <= NameSource::Project;
    let group = name.group.as_ref().unwrap_or(&entry.subject.kind.group);
    let version = name.version.as_deref().unwrap_or_default();
    (!is_own, is_own.then(|| format!("{group}/{version}")))
}

fn name_of(
    id: EntryId,
    plan: &Plan<'_>,
    places: &Placements<'_>,
    field_names: &FieldNames,
    names: &HashMap<EntryId, Name>,
) -> Name {
    let entry = &plan[id];
    let place = places[&id];
    let kind = place.highest.kind;
    let in_its_place = Name {
        text: kind.name.clone(),
        stem: kind.name.clone(),
        source: NameSource::Kind,
        group: (place.home == Home::Section).then(|| kind.group.clone()),
        version: Some(place.highest.version.name.clone()),
        origin: None,
    };

    if is_root(id, plan) {
        return in_its_place;
    }
    if let Some(name) = entry.table().and_then(|table| table.kubernetes_name) {
        return Name::from_outside(name, KUBERNETES);
    }
    match &entry.named_type {
        Some(named_type) if named_type.is_of_kubernetes() => {
            Name::from_outside(&named_type.name, KUBERNETES)
        }
        Some(named_type) if named_type.is_external => {
            Name::from_outside(&named_type.name, &named_type.package)
        }
        Some(named_type) => Name {
            group: named_type.group.clone().or(in_its_place.group.clone()),
            version: named_type.version.clone().or(in_its_place.version.clone()),
            ..in_its_place.renamed(&named_type.name, NameSource::Project)
        },
        None => match usual_type_name(kind, &entry.path) {
            Some(usual) => in_its_place.renamed(&usual, NameSource::Project),
            None => match field_names.0.get(&id) {
                Some(uses) => made_up(in_its_place, uses, names),
                // It is the item of a list that no kind leads to.
                None => in_its_place.renamed(&format!("{} item", entry.path), NameSource::MadeUp),
            },
        },
    }
}

/// Names a structure after the fields that hold it, as in "WidgetSpec.front or back".
///
/// If those are in several tables, it names no table.
fn made_up(
    in_its_place: Name,
    uses: &BTreeSet<(EntryId, String)>,
    names: &HashMap<EntryId, Name>,
) -> Name {
    let users: BTreeSet<EntryId> = uses.iter().map(|(user, _)| *user).collect();
    let only_user = users.first().filter(|_| users.len() == 1);
    let owner = only_user.and_then(|user| names.get(user));
    let prefix = owner.map_or(String::new(), |owner| format!("{}.", owner.stem));

    let mut counts = BTreeMap::<&str, usize>::new();
    for (_, field_name) in uses {
        *counts.entry(field_name).or_default() += 1;
    }
    let mut most_used_first: Vec<&str> = counts.keys().copied().collect();
    most_used_first.sort_by_key(|name| Reverse(counts[name]));

    let stem = format!("{prefix}{}", most_used_first[0]);
    let text = match most_used_first[..] {
        [_] => stem.clone(),
        [_, second] => format!("{stem} or {second}"),
        _ => format!("{stem} and others"),
    };
    Name {
        text,
        ..in_its_place.renamed(&stem, NameSource::MadeUp)
    }
}

impl Name {
    fn from_outside(text: &str, origin: &str) -> Self {
        Self {
            text: text.to_owned(),
            stem: text.to_owned(),
            source: NameSource::Outside,
            group: None,
            version: None,
            origin: Some(origin.replace('/', ".")),
        }
    }

    fn renamed(self, text: &str, source: NameSource) -> Self {
        Self {
            text: text.to_owned(),
            stem: text.to_owned(),
            source,
            ..self
        }
    }
}

/// Lists the headings that would do, with the best first.
///
/// `holder` has the plain heading already, and `user` is a note such as "in GatewayStatus".
fn wishes(name: &Name, holder: Option<&Name>, user: Option<&str>) -> Vec<String> {
    // Only what the holder does not have too can set this entry apart.
    let mut origin = name.origin.as_deref();
    let mut version = name.version.as_deref();
    let mut group = name.group.as_deref();
    if let Some(holder) = holder {
        origin.take_if(|_| holder.origin == name.origin);
        version.take_if(|_| holder.version == name.version);
        group.take_if(|_| holder.group == name.group || holder.group.is_none());
    }

    // The notes read like "Kubernetes", "example.com v1", "v1", "example.com" and "in Route v1".
    let mut notes = Vec::new();
    notes.extend(origin.map(str::to_owned));
    match (group, version) {
        (Some(group), Some(version)) if holder.is_some() => {
            notes.push(format!("{group} {version}"))
        }
        (_, Some(version)) => notes.push(version.to_owned()),
        _ => {}
    }
    notes.extend(group.map(str::to_owned));
    if let Some(user) = user {
        notes.push(user.to_owned());
        notes.extend(version.map(|version| format!("{user} {version}")));
    }

    let with_notes = notes.iter().map(|note| format!("{} ({note})", name.text));
    std::iter::once(name.text.clone())
        .chain(with_notes)
        .collect()
}

/// Returns a text that no other entry has, and that stays while other fields come and go.
fn identity(entry: &PlanEntry<'_>) -> String {
    let subject = entry.subject;
    let type_name = entry
        .named_type
        .as_ref()
        .map_or("", |named_type| &named_type.name);
    format!(
        "{}/{}: {} {type_name}",
        subject.api_version(),
        subject.kind.name,
        entry.path
    )
}
