//! Walks two schemas side by side, through their fields, items and values.

use std::collections::BTreeSet;

use crdbook_core::model::{DefinedBy, Schema, Shared, Version};
use crdbook_core::validate::SchemaRole;

use super::class::Class;
use super::class::Impact::{Compatible, Risky};
use super::difference::Difference;
use super::elements::Element;
use super::fields::FieldPair;
use super::focus::Focus;
use super::owner::Owner;
use super::proof::Upgrade;
use super::witness::{Aim, Lead};
use super::{descriptions, junctors, keywords, rules, side_effects, types};

/// The search for a witness runs all rules of its object. So an object with 100 rules gets 50.
const MOST_SEARCHES_TIMES_RULES: usize = 5000;

pub fn compare_roots(
    old: &Version,
    new: &Version,
    defined_by: &DefinedBy,
    focus: Focus<'_>,
) -> Vec<Difference> {
    let root = Owner::root(old, new, defined_by);
    let mut differences = compare(&old.schema, &new.schema, root, focus);

    // Where nothing was pruned, a mark that keeps it so changes nothing.
    if old.keeps_unknown_fields {
        differences.retain(|difference| difference.class != Class::UnknownFieldsKept);
    }
    if new.keeps_unknown_fields {
        differences = differences.into_iter().map(without_pruning).collect();
    }
    differences
}

fn without_pruning(difference: Difference) -> Difference {
    match difference.lead.as_ref().map(|lead| &lead.aim) {
        Some(Aim::Presence | Aim::FreeKey) => difference.cleared(Risky),
        _ => difference,
    }
}

fn compare(old: &Shared, new: &Shared, owner: Owner<'_>, focus: Focus<'_>) -> Vec<Difference> {
    if old == new {
        return Vec::new();
    }

    let mut differences = if focus.is_wanted() {
        compare_own(old, new, owner)
    } else {
        Vec::new()
    };

    // After another change of type, everything inside would count as changed.
    if types::share_a_container(old, new) {
        differences.extend(compare_fields(old, new, owner, focus));

        let mut in_elements = compare_elements(old, new, owner, focus);
        // A list and its items often have the same description, and then lose it together.
        if differences.iter().any(descriptions::is_own_loss) {
            in_elements.retain(|difference| !descriptions::is_own_loss(difference));
        }
        differences.extend(in_elements);
    }

    let upgrade = owner.upgrade(old, new);
    let mut differences: Vec<Difference> = differences
        .into_iter()
        .map(|difference| match &difference.lead {
            Some(lead) if is_disproved(lead, upgrade) => difference.cleared(Compatible),
            _ => difference,
        })
        .map(|difference| side_effects::reconsider(difference, new))
        .collect();
    limit_searches(&mut differences, old.rules.len().max(new.rules.len()));
    differences
}

fn compare_own(old: &Shared, new: &Shared, owner: Owner<'_>) -> Vec<Difference> {
    let mut differences = Vec::from_iter(descriptions::compare(old, new, owner));
    if owner.role != SchemaRole::Root {
        differences.extend(types::compare(old, new));
    }
    differences.extend(keywords::compare(old, new, owner));
    differences.extend(rules::compare(old, new));
    differences.extend(junctors::compare(old, new));
    differences
}

/// Drops the further leads of an object's own rules. Their differences keep their impact.
fn limit_searches(differences: &mut [Difference], rule_count: usize) {
    let most = MOST_SEARCHES_TIMES_RULES.div_ceil(rule_count.max(1));
    let is_of_own_rule = |lead: &Lead| lead.way.is_empty() && matches!(lead.aim, Aim::Breach(_));

    let of_own_rules = differences
        .iter_mut()
        .filter(|difference| difference.lead.as_ref().is_some_and(is_of_own_rule));
    for difference in of_own_rules.skip(most) {
        difference.lead = None;
    }
}

/// Whether a proof shows that no old value meets the lead. One that goes deeper was tried there.
fn is_disproved(lead: &Lead, upgrade: Upgrade<'_>) -> bool {
    match &lead.aim {
        _ if !lead.way.is_empty() => false,
        Aim::Misfit(constraint) => upgrade.keeps_constraint(constraint),
        Aim::Breach(rule) => upgrade.keeps_rule(rule),
        _ => false,
    }
}

fn compare_fields(
    old: &Schema,
    new: &Schema,
    owner: Owner<'_>,
    focus: Focus<'_>,
) -> Vec<Difference> {
    let declared = old
        .properties
        .iter()
        .chain(&new.properties)
        .map(|(name, _)| name);
    let names: BTreeSet<&String> = declared.chain(&old.required).chain(&new.required).collect();

    let mut differences = Vec::new();
    for name in names {
        if let Some(focus) = focus.on(name)
            && let field = FieldPair::of(name, old, new, owner)
            && field.has_changed()
        {
            differences.extend(compare_field(&field, old, owner, focus));
        }
    }
    differences
}

fn compare_field(
    field: &FieldPair<'_>,
    parent: &Schema,
    owner: Owner<'_>,
    focus: Focus<'_>,
) -> Vec<Difference> {
    let mut differences = Vec::from_iter(field.compare_declaration());
    if let Some((old, new)) = field.schemas_to_compare() {
        let owner = owner.of_field(parent, field.name, &new);
        for difference in compare(&old, &new, owner, focus) {
            differences.push(field.seen_from_parent(difference));
        }
    }
    differences.extend(field.compare_need());
    differences
}

fn compare_elements(
    old: &Schema,
    new: &Schema,
    owner: Owner<'_>,
    focus: Focus<'_>,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    for element in [Element::ListItem, Element::MapValue] {
        if let Some((before, after)) = element.schema_in(old).zip(element.schema_in(new)) {
            let inside = compare(before, after, owner.of_elements(old), focus).into_iter();
            differences.extend(inside.map(|difference| element.seen_from_parent(difference)));
        } else {
            differences.extend(element.compare_declaration(old, new, owner));
        }
    }
    differences
}
