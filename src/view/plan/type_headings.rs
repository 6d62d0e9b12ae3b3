//! Names the entries of the layout by types.
//!
//! Of the entries that share a name, one keeps the plain heading. The others say in brackets what
//! sets them apart: "Route (v1alpha1)", "Probe (Kubernetes)" or "Condition (in GatewayStatus)".

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::type_places::{Home, Places, is_root};
use super::{Appendix, Entry, EntryId, Plan, usual_type_name};
use crate::model::version_priority;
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
    source: Source,
    group: Option<String>,
    version: Option<String>,
    /// Where a type from outside the project comes from.
    origin: Option<String>,
}

/// Where a name comes from. An earlier source has the better claim to the plain heading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Kind,
    Project,
    Outside,
    MadeUp,
}

pub fn assign(
    plan: &mut Plan<'_>,
    places: &Places<'_>,
    field_names: &FieldNames,
    other_headings: &[String],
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

    let mut holders = HashMap::<String, &Name>::default();
    for id in ids {
        let name = &names[&id];
        let holder = holders.get(&slug(&name.text)).copied();
        let user = match plan[id].users[..] {
            [only] => Some(&names[&only]),
            [first, ..] if places[&id].home == Home::Section => Some(&names[&first]),
            _ => None,
        };

        plan[id].heading = taken.claim(&wishes(name, holder, user), &identity(&plan[id]));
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
fn claim_of(entry: &Entry<'_>, name: &Name, is_served: bool) -> impl Ord + use<> {
    (
        name.source,
        !is_served,
        name.version.as_deref().map(version_priority),
        Reverse(entry.users.len()),
    )
}

fn name_of(
    id: EntryId,
    plan: &Plan<'_>,
    places: &Places<'_>,
    field_names: &FieldNames,
    names: &HashMap<EntryId, Name>,
) -> Name {
    let entry = &plan[id];
    let place = places[&id];
    let kind = place.highest.kind;
    let in_its_place = Name {
        text: kind.name.clone(),
        stem: kind.name.clone(),
        source: Source::Kind,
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
    match &entry.go_type {
        Some(go_type) if go_type.package.starts_with("k8s.io/") && go_type.is_external => {
            Name::from_outside(&go_type.name, KUBERNETES)
        }
        Some(go_type) if go_type.is_external => Name::from_outside(&go_type.name, &go_type.package),
        Some(go_type) => Name {
            group: go_type.group.clone().or(in_its_place.group.clone()),
            version: go_type.version.clone().or(in_its_place.version.clone()),
            ..in_its_place.renamed(&go_type.name, Source::Project)
        },
        None => match usual_type_name(kind, &entry.path) {
            Some(usual) => in_its_place.renamed(&usual, Source::Project),
            None => made_up(in_its_place, &field_names.0[&id], names),
        },
    }
}

/// Names a structure after its only use, as in "WidgetSpec.parts", or else after its fields' names.
fn made_up(
    in_its_place: Name,
    uses: &BTreeSet<(EntryId, String)>,
    names: &HashMap<EntryId, Name>,
) -> Name {
    if let Some((user, field_name)) = uses.first().filter(|_| uses.len() == 1) {
        let text = format!("{}.{field_name}", names[user].stem);
        return in_its_place.renamed(&text, Source::MadeUp);
    }

    let mut counts = BTreeMap::<&str, usize>::new();
    for (_, field_name) in uses {
        *counts.entry(field_name).or_default() += 1;
    }
    let mut most_used_first: Vec<&str> = counts.keys().copied().collect();
    most_used_first.sort_by_key(|name| Reverse(counts[name]));

    let text = match most_used_first[..] {
        [only] => only.to_owned(),
        [first, second] => format!("{first} or {second}"),
        _ => format!("{} and others", most_used_first[0]),
    };
    Name {
        text,
        ..in_its_place.renamed(most_used_first[0], Source::MadeUp)
    }
}

impl Name {
    fn from_outside(text: &str, origin: &str) -> Self {
        Self {
            text: text.to_owned(),
            stem: text.to_owned(),
            source: Source::Outside,
            group: None,
            version: None,
            origin: Some(origin.replace('/', ".")),
        }
    }

    fn renamed(self, text: &str, source: Source) -> Self {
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
/// `holder` has the plain heading already, and `user` is a table that this entry belongs to.
fn wishes(name: &Name, holder: Option<&Name>, user: Option<&Name>) -> Vec<String> {
    let origin = unless_equal(&name.origin, holder.map(|holder| &holder.origin));
    let version = unless_equal(&name.version, holder.map(|holder| &holder.version));
    let group = unless_equal(&name.group, holder.map(|holder| &holder.group))
        .filter(|_| holder.is_none_or(|holder| holder.group.is_some()));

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
        notes.push(format!("in {}", user.text));
        notes.extend(version.map(|version| format!("in {} {version}", user.text)));
    }

    let with_notes = notes.iter().map(|note| format!("{} ({note})", name.text));
    std::iter::once(name.text.clone())
        .chain(with_notes)
        .collect()
}

fn unless_equal<'a>(own: &'a Option<String>, other: Option<&Option<String>>) -> Option<&'a str> {
    own.as_deref().filter(|_| other != Some(own))
}

/// Returns a text that no other entry has, and that stays while other fields come and go.
fn identity(entry: &Entry<'_>) -> String {
    let subject = entry.subject;
    let type_name = entry.go_type.as_ref().map_or("", |go_type| &go_type.name);
    format!(
        "{}/{}: {} {type_name}",
        subject.api_version(),
        subject.kind.name,
        entry.path
    )
}
