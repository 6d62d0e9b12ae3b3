//! Compares descriptions, and notices those that are lost.

use crdbook_core::markdown::prose;
use crdbook_core::model::Schema;
use crdbook_core::util::text::single_spaced;

use super::class::Class;
use super::class::Impact::Docs;
use super::difference::Difference;
use super::owner::Owner;

pub fn compare(old: &Schema, new: &Schema, owner: Owner<'_>) -> Option<Difference> {
    let before = old.description.as_str();
    let after = new.description.as_str();
    if before == after || single_spaced(before) == single_spaced(after) {
        return None;
    }

    let (class, words) = if prose::has_words(before) && !prose::has_words(after) {
        // A description that only moved between a list and its items is not lost.
        if owner.new.levels().any(|level| level.description == before) {
            return None;
        }
        (Class::DescriptionLost, "description lost")
    } else if prose::declares_deprecation(owner.name, after)
        && !prose::declares_deprecation(owner.name, before)
    {
        (Class::Deprecated, "now deprecated")
    } else if !prose::has_words(before) && prose::has_words(after) {
        (Class::DescriptionAdded, "description added")
    } else {
        (Class::DescriptionChanged, "description reworded")
    };
    Some(
        Difference::new(class, Docs, words)
            .was(unless_empty(before))
            .now(unless_empty(after)),
    )
}

fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// Reports every description of a schema that is gone while its objects live on.
pub fn all_lost(old: &Schema) -> Vec<Difference> {
    let mut differences = Vec::new();
    if prose::has_words(&old.description) {
        differences.push(
            Difference::new(Class::DescriptionLost, Docs, "description lost").was(&old.description),
        );
    }
    for (name, field) in old.fields() {
        differences.extend(all_lost(field).into_iter().map(|lost| lost.in_field(name)));
    }
    differences
}

pub fn is_own_loss(difference: &Difference) -> bool {
    difference.class == Class::DescriptionLost && difference.is_at_top()
}
