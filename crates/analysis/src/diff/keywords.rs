//! Compares the keywords that hold a plain value, such as `default` and `maximum`.

use std::collections::BTreeSet;

use crdbook_core::model::{Keyword, Schema};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Docs, Risky};
use super::difference::Difference;
use super::keyword_change::KeywordChange;
use super::owner::Owner;
use super::witness::Aim;
use super::{bounds, enums, lists, pruning, strings};

pub fn compare(old: &Schema, new: &Schema, owner: Owner<'_>) -> Vec<Difference> {
    let stated = old.keywords.iter().chain(&new.keywords);
    let keywords: BTreeSet<&Keyword> = stated.map(|(keyword, _)| keyword).collect();

    let mut differences = Vec::new();
    for keyword in keywords {
        match keyword {
            _ if old.get(keyword) == new.get(keyword) => {}
            Keyword::Enum => differences.extend(enums::compare(old, new)),
            // This is reported as a change of type.
            Keyword::IntOrString => {}
            _ => differences.push(judge(KeywordChange {
                keyword,
                old,
                new,
                owner,
            })),
        }
    }
    differences
}

fn judge(change: KeywordChange<'_>) -> Difference {
    match change.keyword {
        Keyword::Default if change.is_added() => change.is(Class::DefaultAdded, Risky),
        Keyword::Default if change.is_removed() => change.is(Class::DefaultRemoved, Risky),
        Keyword::Default => change.is(Class::DefaultChanged, Risky),

        Keyword::Pattern => strings::judge_pattern(change),
        Keyword::Format => strings::judge_format(change),

        Keyword::Minimum
        | Keyword::ExclusiveMinimum
        | Keyword::Maximum
        | Keyword::ExclusiveMaximum
        | Keyword::MultipleOf
        | Keyword::MinLength
        | Keyword::MaxLength
        | Keyword::MinItems
        | Keyword::MaxItems
        | Keyword::UniqueItems
        | Keyword::MinProperties
        | Keyword::MaxProperties => bounds::judge(change),

        Keyword::Nullable => judge_nullable(change),

        Keyword::ListType => lists::judge_type(change),
        Keyword::ListMapKeys => lists::judge_keys(change),
        Keyword::MapType => change.is(Class::MapTypeChanged, change.risky_unless_only("granular")),

        Keyword::PreserveUnknownFields | Keyword::AdditionalProperties => judge_openness(change),
        Keyword::EmbeddedResource => judge_embedding(change),

        Keyword::Title | Keyword::Example | Keyword::ExternalDocs => {
            change.is(Class::AnnotationChanged, Docs)
        }
        Keyword::Enum | Keyword::IntOrString | Keyword::Other(_) => {
            change.is(Class::KeywordChanged, Risky)
        }
    }
}

/// Without `nullable`, the server drops a field that is null, or gives it its default.
fn judge_nullable(change: KeywordChange<'_>) -> Difference {
    let with_impact = |impact| change.is(Class::NullableChanged, impact);
    if change.old.allows_null() {
        with_impact(Breaking).suspecting(Aim::Null)
    } else if change.is_removed() {
        with_impact(Compatible)
    } else if !change.new.allows_null() {
        with_impact(Risky).suspecting(Aim::Null)
    } else if change.old.has(&Keyword::Default) {
        with_impact(Risky)
    } else {
        with_impact(Compatible)
    }
}

fn judge_openness(change: KeywordChange<'_>) -> Difference {
    let (old, new) = (change.old, change.new);
    match (old.takes_any_key(), new.takes_any_key()) {
        (true, false) if pruning::can_hold_keys(old) => change
            .is(Class::UnknownFieldsPruned, Breaking)
            .suspecting(Aim::FreeKey),
        (true, false) => change.is(Class::UnknownFieldsPruned, Compatible),
        (false, true) => change.is(Class::UnknownFieldsKept, Compatible),
        _ if pruning::keeps_everything(old) && !pruning::keeps_everything(new) => change
            .is(Class::KeywordChanged, Risky)
            .suspecting(Aim::FreeKey),
        _ => change.is(Class::KeywordChanged, Risky),
    }
}

fn judge_embedding(change: KeywordChange<'_>) -> Difference {
    if change.is_added() {
        change.suspected(Class::EmbeddedResourceChanged, Breaking)
    } else {
        // Its `apiVersion`, `kind` and `metadata` are now fields like any other.
        change
            .is(Class::EmbeddedResourceChanged, Risky)
            .suspecting(Aim::FreeKey)
    }
}
