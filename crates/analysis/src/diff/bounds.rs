//! Judges a bound on a number or a size by the values that it keeps out.

use std::cmp::Ordering;

use crdbook_core::model::{Keyword, Type};
use crdbook_core::validate::{self, whole_numbers_of};
use serde_json::{Value, json};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible};
use super::difference::Difference;
use super::keyword_change::KeywordChange;
use super::{lists, strings, types};

pub fn judge(change: KeywordChange<'_>) -> Difference {
    if starts_to_overflow(change) {
        return change.suspected(Class::BoundTightened, Breaking);
    }
    if !is_tighter(change) {
        return change.is(Class::BoundLoosened, Compatible);
    }
    if !may_keep_out_old_values(change) {
        return change.is(Class::BoundTightened, Compatible);
    }

    let together: &[Keyword] = match change.keyword {
        Keyword::Minimum | Keyword::ExclusiveMinimum => {
            &[Keyword::Minimum, Keyword::ExclusiveMinimum]
        }
        Keyword::Maximum | Keyword::ExclusiveMaximum => {
            &[Keyword::Maximum, Keyword::ExclusiveMaximum]
        }
        alone => std::slice::from_ref(alone),
    };
    change
        .is(Class::BoundTightened, Breaking)
        .suspecting_keywords(change.new, together)
}

fn starts_to_overflow(change: KeywordChange<'_>) -> bool {
    let overflows = |bound: Option<&Value>| bound.is_some_and(validate::overflows_as_maximum);
    *change.keyword == Keyword::Maximum && overflows(change.after()) && !overflows(change.before())
}

/// Looks at the keyword as it is written.
fn is_tighter(change: KeywordChange<'_>) -> bool {
    if change.is_removed() {
        return false;
    }

    let keyword = change.keyword;
    let moves = |keyword, direction| direction_of(keyword, change) == Some(direction);
    match keyword {
        // A size cannot be below zero, so a new least size of zero changes nothing.
        Keyword::MinLength | Keyword::MinItems | Keyword::MinProperties => {
            change.new.count(keyword).unwrap_or(0) > change.old.count(keyword).unwrap_or(0)
        }
        Keyword::Minimum => change.is_added() || moves(keyword, Ordering::Greater),
        Keyword::Maximum | Keyword::MaxLength | Keyword::MaxItems | Keyword::MaxProperties => {
            change.is_added() || moves(keyword, Ordering::Less)
        }
        Keyword::ExclusiveMinimum => {
            !moves(&Keyword::Minimum, Ordering::Less) || loses_whole_numbers(change)
        }
        Keyword::ExclusiveMaximum => {
            !moves(&Keyword::Maximum, Ordering::Greater) || loses_whole_numbers(change)
        }
        Keyword::MultipleOf => match (change.before(), change.after()) {
            (Some(Value::Number(before)), Some(Value::Number(after))) => {
                // For a whole number, the server cuts off the fraction of the step.
                let took_whole_numbers = before.as_f64() >= Some(1.0);
                !validate::is_multiple(before, after) || (took_whole_numbers && !after.is_i64())
            }
            _ => true,
        },
        _ => true,
    }
}

fn direction_of(keyword: &Keyword, change: KeywordChange<'_>) -> Option<Ordering> {
    let before = change.old.get(keyword)?.as_number()?;
    let after = change.new.get(keyword)?.as_number()?;
    Some(validate::compare(after, before))
}

/// Looks at the values that the old schema allowed.
fn may_keep_out_old_values(change: KeywordChange<'_>) -> bool {
    let old = change.old;
    let takes = |wanted| types::takes(old, wanted);
    let bound = change.new.count(change.keyword).unwrap_or(0);
    let allowed_fewer = |empty: Value| bound > 1 || !validate::is_refused(old, &empty);

    match change.keyword {
        Keyword::MinLength => {
            allowed_fewer(json!("")) && strings::may_have_length(old, 0..=bound.saturating_sub(1))
        }
        Keyword::MaxLength => strings::may_have_length(old, bound.saturating_add(1)..=usize::MAX),
        Keyword::MinItems => takes(Type::Array) && allowed_fewer(json!([])),
        Keyword::MaxItems => takes(Type::Array),
        Keyword::UniqueItems => lists::may_repeat_items(old),
        Keyword::MinProperties => takes(Type::Object) && keys_always_set(change) < bound,
        Keyword::MaxProperties => takes(Type::Object) && most_keys(change) > bound,
        Keyword::MultipleOf => takes(Type::Number) || (takes(Type::Integer) && bound != 1),
        _ => takes(Type::Number) || (takes(Type::Integer) && loses_whole_numbers(change)),
    }
}

/// Looks at the end of the range to which the keyword belongs.
fn loses_whole_numbers(change: KeywordChange<'_>) -> bool {
    let before = whole_numbers_of(change.old);
    let after = whole_numbers_of(change.new);
    match change.keyword {
        Keyword::Minimum | Keyword::ExclusiveMinimum => after.start() > before.start(),
        _ => after.end() < before.end(),
    }
}

fn keys_always_set(change: KeywordChange<'_>) -> usize {
    let is_always_set = |name| {
        change.new.has_default_for(name)
            || (change.old.requires(name) && !change.old.has_default_for(name))
    };
    let fields = change.new.properties.iter();
    fields.filter(|(name, _)| is_always_set(name)).count()
}

fn most_keys(change: KeywordChange<'_>) -> usize {
    let (old, new) = (change.old, change.new);
    if change.owner.took_any_key(old)
        || old.values.is_some()
        || old.flag(&Keyword::EmbeddedResource)
    {
        return usize::MAX;
    }
    let new_defaults = new
        .properties
        .iter()
        .filter(|(name, field)| old.property(name).is_none() && field.has(&Keyword::Default));
    old.properties.len() + new_defaults.count()
}
