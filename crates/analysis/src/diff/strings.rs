//! Judges patterns and formats by the strings that they keep out.

use std::ops::RangeInclusive;

use crdbook_core::model::{Keyword, Schema, Type};
use crdbook_core::validate::pattern::{Found, WantedText};
use crdbook_core::validate::{formats, whole_numbers_of};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Risky};
use super::difference::Difference;
use super::keyword_change::KeywordChange;
use super::types;

/// Each string of the first format is one of the second too.
const NARROWER_FORMATS: [(&str, &str); 6] = [
    ("uuid3", "uuid"),
    ("uuid4", "uuid"),
    ("uuid5", "uuid"),
    ("isbn10", "isbn"),
    ("isbn13", "isbn"),
    ("k8sshortname", "k8slongname"),
];

pub fn judge_pattern(change: KeywordChange<'_>) -> Difference {
    let Some(pattern) = change.new.text(change.keyword) else {
        return change.is(Class::PatternRemoved, Compatible);
    };
    let (class, impact) = if change.is_added() {
        (Class::PatternAdded, Breaking)
    } else {
        (Class::PatternChanged, Risky)
    };

    if may_not_match(change.old, pattern) {
        change.suspected(class, impact)
    } else {
        change.is(class, Compatible)
    }
}

pub fn judge_format(change: KeywordChange<'_>) -> Difference {
    let with_impact = |impact| change.is(Class::FormatChanged, impact);
    let format_of = |schema: &Schema| schema.text(change.keyword).unwrap_or("").replace('-', "");
    let before = format_of(change.old);
    let after = format_of(change.new);

    if after == "int32" && may_exceed_32_bits(change.old) {
        // Kubernetes 1.34 lets a larger number pass, and later versions do not.
        return with_impact(Risky);
    }
    let is_harmless = !types::takes(change.old, Type::String)
        || before == after
        || NARROWER_FORMATS.contains(&(&before, &after));
    if is_harmless {
        with_impact(Compatible)
    } else if formats::is_checked_on_strings(&after) {
        change.suspected(Class::FormatChanged, Breaking)
    } else if formats::is_checked_only_by_later_versions(&after) {
        with_impact(Risky)
    } else {
        with_impact(Compatible)
    }
}

fn may_exceed_32_bits(schema: &Schema) -> bool {
    let range = whole_numbers_of(schema);
    let exceeds = |end: &i64| i32::try_from(*end).is_err();
    types::takes(schema, Type::Integer) && (exceeds(range.start()) || exceeds(range.end()))
}

pub fn may_not_match(schema: &Schema, pattern: &str) -> bool {
    may_allow(schema, Some(pattern), 0..=usize::MAX)
}

pub fn may_have_length(schema: &Schema, lengths: RangeInclusive<usize>) -> bool {
    may_allow(schema, None, lengths)
}

/// Goes by the schema's type, pattern and lengths.
fn may_allow(schema: &Schema, not_matching: Option<&str>, lengths: RangeInclusive<usize>) -> bool {
    let shortest = schema.count(&Keyword::MinLength).unwrap_or(0);
    let longest = schema.count(&Keyword::MaxLength).unwrap_or(usize::MAX);
    let wanted = WantedText {
        matching: schema.text(&Keyword::Pattern),
        not_matching,
        lengths: shortest.max(*lengths.start())..=longest.min(*lengths.end()),
    };
    types::takes(schema, Type::String) && wanted.find() != Found::Nothing
}
