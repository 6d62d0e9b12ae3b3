//! The layout that heads each table by a field path.
//!
//! A structure that occurs many times gets one table, where it is nearest to the root of a kind.

use std::collections::VecDeque;

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::config::KubernetesTypes;
use foldhash::{HashMap, HashSet};

use super::{EntryId, KindVersion, Plan, RowPlan, VersionSection, gets_table};
use crate::view::headings::{Anchors, HeadingRequest, Rank, slug};
use crate::view::page;

/// The tables that stand right under each table in the document.
type Children = HashMap<EntryId, Vec<EntryId>>;

pub fn plan<'a>(
    subjects: &[KindVersion<'a>],
    types: KubernetesTypes,
    other_headings: &[String],
) -> Plan<'a> {
    let mut plan = Plan::default();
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
        for field in node.fields() {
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
            }

            plan.table_mut(parent).rows.push(RowPlan {
                need: field.row.need,
                table,
                types: Vec::new(),
            });
        }
    }
    children
}

/// Each table comes before those below it.
fn list_tables_below(parent: EntryId, children: &Children, listed: &mut Vec<EntryId>) {
    for child in children.get(&parent).into_iter().flatten() {
        listed.push(*child);
        list_tables_below(*child, children, listed);
    }
}

fn assign_headings(plan: &mut Plan<'_>, other_headings: &[String]) {
    let for_others: Vec<HeadingRequest> = other_headings
        .iter()
        .map(|heading| request_named(&slug(heading), Rank::Title))
        .collect();
    let for_groups: Vec<HeadingRequest> = plan
        .sections
        .iter()
        .map(|section| request_named(&section.subject.kind.group, Rank::Group))
        .collect();
    let for_tables = requests_for_tables(plan);

    let anchors = Anchors::among(for_tables.iter().chain(&for_groups).chain(&for_others));

    for (entry, request) in plan.entries.iter_mut().zip(&for_tables) {
        entry.heading = anchors.heading_for(request);
    }
    let mut opened_groups = HashSet::default();
    for (section, request) in plan.sections.iter_mut().zip(&for_groups) {
        if opened_groups.insert(&request.text) {
            section.group_heading = Some(anchors.heading_for(request));
        }
    }
}

/// Asks for a heading such as "Widget v1: spec.parts" for each entry.
fn requests_for_tables(plan: &Plan<'_>) -> Vec<HeadingRequest> {
    let shared_names = names_in_several_groups(&plan.sections);

    let mut requests = Vec::with_capacity(plan.entries.len());
    for entry in &plan.entries {
        let KindVersion { kind, version } = entry.subject;
        let mut text = page::title(kind, version);
        if shared_names.contains(&kind.name.to_lowercase()) {
            text += &format!(" ({})", kind.group);
        }
        if !entry.path.is_root() {
            text += &format!(": {}", entry.path);
        }

        requests.push(HeadingRequest {
            rank: Rank::Table {
                depth: entry.path.depth(),
            },
            identity: format!("{}/{text}", kind.group),
            text,
        });
    }
    requests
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

fn request_named(text: &str, rank: Rank) -> HeadingRequest {
    HeadingRequest {
        rank,
        identity: text.to_owned(),
        text: text.to_owned(),
    }
}
