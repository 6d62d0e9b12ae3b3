//! Finds the change that has an effect on an object.
//!
//! A change that the config accepts passes the gate. So none is named that cannot be the cause.

use std::cmp::Reverse;

use crdbook_core::model::{CelRule, FieldPath, Keyword, Sample};
use crdbook_core::validate::{Cause, Violation, cel};

use super::hit::{Effect, Hit};
use crate::diff::{Change, Class, Impact};

/// Takes the change that is nearest to the field. `changes` holds only those of the sample's kind.
pub fn change_behind<'a>(hit: &Hit, sample: &Sample, changes: &[&'a Change]) -> Option<&'a Change> {
    let mut candidates = changes.to_vec();
    candidates.retain(|change| change.version.is_empty() || change.version == sample.version);

    let direct = candidates
        .iter()
        .filter(|change| hit.path.is_within(&change.path) && can_cause(change, hit));
    let nearest = direct.min_by_key(|change| (Reverse(change.path.depth()), change.impact));
    let indirect = || {
        candidates
            .iter()
            .find(|change| changes_what_is_read(change, hit))
    };
    nearest.or_else(indirect).copied()
}

/// The change is at the field of the hit, or above it.
fn can_cause(change: &Change, hit: &Hit) -> bool {
    use Class::*;

    match (hit.effect, &hit.violation) {
        (Effect::Deprecated, _) => change.class == Deprecated,
        (Effect::Defaulted, _) => is_about_what_is_stored(change),
        (Effect::Pruned, _) => matches!(
            change.class,
            FieldRemoved
                | ElementSchemaRemoved
                | UnknownFieldsPruned
                | PruningStarted
                | KeywordChanged
                | EmbeddedResourceChanged
                | NullableChanged
                | SchemaAdded
                | TypeChanged
        ),
        (Effect::Refused | Effect::Unchecked, None) => {
            matches!(
                change.class,
                KindRemoved | VersionRemoved | VersionUnserved | ScopeChanged
            )
        }
        (Effect::Refused | Effect::Unchecked, Some(violation)) => {
            let brings_a_schema = matches!(
                change.class,
                FieldAdded | ElementSchemaAdded | SchemaAdded | EmbeddedResourceChanged
            );
            let is_own = change.path == hit.path && is_violated(change, violation);
            // What `allOf` demands is reported at the field, and has changed further out.
            brings_a_schema || is_own || change.class == JunctorChanged
        }
    }
}

/// The change is at the very field of the violation.
fn is_violated(change: &Change, violation: &Violation) -> bool {
    use Class::*;

    if let Some(keyword) = &violation.keyword {
        return tightens(change, keyword);
    }
    match &violation.cause {
        Cause::Rule(rule) => change.new == *rule.rule || change.new["rule"] == *rule.rule,
        Cause::Cost => matches!(change.class, RuleAdded | RuleChanged),
        Cause::Repeat => matches!(change.class, ListTypeChanged | ListKeysChanged),
        Cause::WrongType => matches!(change.class, TypeChanged | NullableChanged),
        Cause::Absence => matches!(change.class, RequiredAdded | DefaultRemoved),
        Cause::Value | Cause::UnknownField { .. } => false,
    }
}

fn tightens(change: &Change, keyword: &Keyword) -> bool {
    use Class::*;

    match keyword {
        Keyword::Enum => matches!(change.class, EnumIntroduced | EnumValueRemoved),
        Keyword::Pattern => matches!(change.class, PatternAdded | PatternChanged),
        Keyword::Format => change.class == FormatChanged,
        bound => {
            let is_that_bound = match (&change.keyword, bound) {
                (Some(Keyword::ExclusiveMaximum), Keyword::Maximum) => true,
                (Some(Keyword::ExclusiveMinimum), Keyword::Minimum) => true,
                (changed, _) => changed.as_ref() == Some(bound),
            };
            change.class == BoundTightened && is_that_bound
        }
    }
}

/// Besides defaults, it is whether a null is kept, which needs only a schema to come or go.
fn is_about_what_is_stored(change: &Change) -> bool {
    use Class::*;

    matches!(
        change.class,
        DefaultAdded
            | DefaultChanged
            | DefaultRemoved
            | FieldAdded
            | FieldRemoved
            | ElementSchemaAdded
            | ElementSchemaRemoved
            | NullableChanged
            | SchemaAdded
            | SchemaRemoved
    )
}

/// Another default can make a constraint fail that has not changed.
fn changes_what_is_read(change: &Change, hit: &Hit) -> bool {
    let is_read = match hit.violation.as_ref().map(Violation::rule) {
        Some(Some(rule)) => reads(rule, &hit.path, &change.path),
        // A junctor or a bound on the number of keys looks at the object's own fields.
        Some(None) => {
            change.path.is_within(&hit.path)
                && change.path.depth() == hit.path.depth() + 1
                && change.class != Class::FieldRemoved
        }
        None => false,
    };
    is_read && is_about_what_is_stored(change) && change.impact <= Impact::Risky
}

fn reads(rule: &CelRule, holder: &FieldPath, field: &FieldPath) -> bool {
    cel::compile(rule).is_some_and(|program| {
        let mut mentioned = program.mentions.fields.iter();
        mentioned
            .any(|own| FieldPath::from_names([holder.names(), own.path.clone()].concat()) == *field)
    })
}
