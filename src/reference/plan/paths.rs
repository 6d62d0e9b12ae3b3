//! The layout that heads each table by a field path.
//!
//! A structure that occurs many times gets one table, where it is nearest to the root of a kind.

use std::collections::{BTreeSet, VecDeque};

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::config::KubernetesTypes;
use foldhash::{HashMap, HashSet};
use thin_vec::ThinVec;

use super::{EntryId, KindVersion, Plan, PlanEntry, RowPlan, VersionSection, gets_table};
use crate::view::headings::{Heading, TakenAnchors};
use crate::view::page;

/// The tables that stand right under each table in the document.
type Children = HashMap<EntryId, Vec<EntryId>>;

/// An entry's wish for a heading.
struct Request<'p> {
    depth: usize,
    identity: String,
    text: String,
    heading: &'p mut Heading,
}

pub fn plan<'a>(
    subjects: &[KindVersion<'a>],
    types: KubernetesTypes,
    other_headings: &[String],
) -> Plan<'a> {
    let mut plan = Plan::default();
    // Room that is never written to costs nothing, and growing would leave copies behind.
    let fields = subjects.iter().map(|own| own.version.schema.field_count());
    plan.entries.reserve(subjects.len() + fields.sum::<usize>());
    for subject in subjects {
        plan.add_section(*subject);
    }

    let children = add_nested_tables(&mut plan, types);
    for section in &mut plan.sections {
        list_tables_below(section.root, &children, &mut section.nested);
    }

    assign_headings(&mut plan, other_headings);
    plan
}

/// Goes level by level, so that a structure is first met where it is nearest to a root.
fn add_nested_tables(plan: &mut Plan<'_>, types: KubernetesTypes) -> Children {
    let mut children = Children::default();
    let mut by_structure = HashMap::<Fingerprint, EntryId>::default();
    let mut waiting: VecDeque<EntryId> = plan.sections.iter().map(|section| section.root).collect();

    while let Some(parent) = waiting.pop_front() {
        let node = plan.table(parent).node.clone();
        let fields = node.fields();
        let mut rows = Vec::with_capacity(fields.len());
        for field in fields {
            let mut table = None;
            if gets_table(&field, types) {
                let known = by_structure.entry(field.node.table_key());
                let target = *known.or_insert_with(|| {
                    let path = plan[parent].path.child(field.row.name);
                    let child = plan.add_table(plan[parent].subject, path, field.node.clone());
                    children.entry(parent).or_default().push(child);
                    waiting.push_back(child);
                    child
                });

                if plan[target].users.last() != Some(&parent) {
                    plan[target].users.push(parent);
                }
                table = Some(target);
            } else if let Some(fields_up) = field.row.schema.fields_up_to_itself() {
                table = table_above(plan, parent, fields_up);
            }

            rows.push(RowPlan {
                need: field.row.need,
                table,
                types: ThinVec::new(),
            });
        }
        plan.table_mut(parent).rows = rows;
    }
    children
}

/// With 1, it is `parent` itself. The first user of a table is the one that it stands under.
fn table_above(plan: &Plan<'_>, parent: EntryId, fields_up: usize) -> Option<EntryId> {
    let mut upwards = std::iter::successors(Some(parent), |own| plan[*own].users.first().copied());
    upwards.nth(fields_up - 1)
}

/// Each table comes before those below it.
fn list_tables_below(parent: EntryId, children: &Children, listed: &mut Vec<EntryId>) {
    for child in children.get(&parent).into_iter().flatten() {
        listed.push(*child);
        list_tables_below(*child, children, listed);
    }
}

/// Of two headings that want one anchor, that of a group wins, and then the shallower table.
fn assign_headings(plan: &mut Plan<'_>, other_headings: &[String]) {
    let mut taken = TakenAnchors::by(other_headings);

    // The order of the names settles a tie, so that no anchor depends on the order of the kinds.
    let groups = BTreeSet::from_iter(plan.sections.iter().map(|own| &own.subject.kind.group));
    let mut of_groups = HashMap::default();
    for group in groups {
        of_groups.insert(group, taken.claim(std::slice::from_ref(group), group));
    }
    for section in &mut plan.sections {
        section.group_heading = of_groups.remove(&section.subject.kind.group);
    }

    let shared_names = names_in_several_groups(&plan.sections);
    let mut requests = Vec::with_capacity(plan.entries.len());
    for entry in &mut plan.entries {
        let text = wanted_heading(entry, &shared_names);
        let identity = [&entry.subject.kind.group, "/", &text].concat();
        requests.push(Request {
            depth: entry.path.depth(),
            identity,
            text,
            heading: &mut entry.heading,
        });
    }
    requests.sort_by(|a, b| (a.depth, &a.identity).cmp(&(b.depth, &b.identity)));
    for request in requests {
        *request.heading = taken.claim(&[request.text], &request.identity);
    }
}

/// Returns a heading such as "Widget v1: spec.parts".
fn wanted_heading(entry: &PlanEntry<'_>, shared_names: &HashSet<String>) -> String {
    let KindVersion { kind, version } = entry.subject;
    let title = page::title(kind, version);

    let mut parts = vec![title.as_str()];
    if !shared_names.is_empty() && shared_names.contains(&kind.name.to_lowercase()) {
        parts.extend([" (", &kind.group, ")"]);
    }
    if !entry.path.is_root() {
        parts.extend([": ", entry.path.as_str()]);
    }
    parts.concat()
}

/// The names are in lower case, as anchors are.
fn names_in_several_groups(sections: &[VersionSection<'_>]) -> HashSet<String> {
    let mut first_group = HashMap::default();
    let mut shared = HashSet::default();
    for section in sections {
        let kind = section.subject.kind;
        let name = kind.name.to_lowercase();
        if *first_group.entry(name.clone()).or_insert(&kind.group) != &kind.group {
            shared.insert(name);
        }
    }
    shared
}
