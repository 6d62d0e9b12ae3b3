//! Finds the entries to which only a channel leads. A reader may arrive at one by a link.

use std::collections::BTreeSet;

use super::{EntryBody, EntryId, Plan, PlanEntry};

/// Sets `only_in` of each entry that the main set does not reach.
pub fn mark(plan: &mut Plan<'_>) {
    let channels = channel_names(plan);
    if channels.is_empty() {
        return;
    }

    let in_main = reached(plan, None);
    for channel in channels {
        for id in reached(plan, Some(&channel)).difference(&in_main) {
            plan[*id].only_in.push(channel.clone());
        }
    }
}

fn channel_names(plan: &Plan<'_>) -> BTreeSet<String> {
    let sections = plan.sections.iter();
    let of_versions = sections.flat_map(|section| &section.subject.version.only_in);
    let tables = plan.entries.iter().filter_map(PlanEntry::table);
    let fields = tables.flat_map(|table| table.node.schema.fields());
    let of_fields = fields.flat_map(|(_, field)| field.only_in());
    of_versions.chain(of_fields).cloned().collect()
}

/// The main set has no name.
fn reached(plan: &Plan<'_>, channel: Option<&String>) -> BTreeSet<EntryId> {
    let is_in_set =
        |only_in: &[String]| only_in.is_empty() || channel.is_some_and(|own| only_in.contains(own));

    let sections = plan.sections.iter();
    let sections = sections.filter(|section| is_in_set(&section.subject.version.only_in));
    let mut waiting: Vec<EntryId> = sections.map(|section| section.root).collect();

    let mut reached = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if !reached.insert(id) {
            continue;
        }
        match &plan[id].body {
            EntryBody::Table(table) => {
                waiting.extend(table.inlined.iter().filter_map(|inlined| inlined.entry));
                for (field, row) in table.node.fields().iter().zip(&table.rows) {
                    if is_in_set(field.row.schema.only_in()) {
                        waiting.extend(row.types.iter().flatten().chain(&row.table));
                    }
                }
            }
            EntryBody::Value(value) => waiting.extend(value.types.iter().flatten()),
            EntryBody::Inline { .. } | EntryBody::GoOnly => {}
        }
    }
    reached
}
