//! Judges a list's type and keys, which say how it is merged and which items count as repeats.

use crdbook_core::model::{Keyword, Schema, Type};

use super::class::Class;
use super::class::Impact::{Breaking, Risky};
use super::difference::Difference;
use super::keyword_change::KeywordChange;
use super::{types, uniqueness};

const UNIQUENESS: [Keyword; 2] = [Keyword::ListType, Keyword::ListMapKeys];

pub fn judge_type(change: KeywordChange<'_>) -> Difference {
    if may_find_new_repeats(change.old, change.new) {
        change
            .is(Class::ListTypeChanged, Breaking)
            .suspecting_keywords(change.new, &UNIQUENESS)
    } else {
        change.is(Class::ListTypeChanged, change.risky_unless_only("atomic"))
    }
}

pub fn judge_keys(change: KeywordChange<'_>) -> Difference {
    // Where the keys come with a new type, the report of the type has the verdict.
    if !change.is_added() && !change.is_removed() && may_find_new_repeats(change.old, change.new) {
        change
            .is(Class::ListKeysChanged, Breaking)
            .suspecting_keywords(change.new, &UNIQUENESS)
    } else {
        change.is(Class::ListKeysChanged, Risky)
    }
}

fn may_find_new_repeats(old: &Schema, new: &Schema) -> bool {
    match new.text(&Keyword::ListType) {
        Some("set" | "map") if uniqueness::was_demanded_by_a_rule(old, new) => false,
        Some("set") => may_repeat_items(old),
        Some("map") => may_have_two_items(old) && !keeps_all_keys(old, new),
        _ => false,
    }
}

fn keeps_all_keys(old: &Schema, new: &Schema) -> bool {
    let is_kept = |key| new.list_map_keys().any(|new_key| new_key == key);
    old.has(&Keyword::ListMapKeys) && old.list_map_keys().all(is_kept)
}

pub fn may_repeat_items(list: &Schema) -> bool {
    let is_unique = matches!(list.text(&Keyword::ListType), Some("set" | "map"))
        || list.flag(&Keyword::UniqueItems);
    may_have_two_items(list) && !is_unique
}

fn may_have_two_items(list: &Schema) -> bool {
    types::takes(list, Type::Array) && list.count(&Keyword::MaxItems).is_none_or(|most| most > 1)
}
