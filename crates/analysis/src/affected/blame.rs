//! Finds the change that has an effect on an object.

use std::cmp::Reverse;

use crdbook_core::model::Sample;
use crdbook_core::validate::{Cause, Violation};

use super::hit::{Effect, Hit};
use crate::diff::{Change, Class, Impact};

/// Takes the change that is nearest to the field, among those of a fitting class if there are any.
///
/// `changes` holds only those of the sample's kind.
pub fn change_behind<'a>(hit: &Hit, sample: &Sample, changes: &[&'a Change]) -> Option<&'a Change> {
    let of_version = changes
        .iter()
        .filter(|change| change.version.is_empty() || change.version == sample.version);
    let related = of_version.filter(|change| {
        let is_above = hit.path.is_within(&change.path);
        // A new default can make a rule or a junctor further out fail.
        let is_below = change.impact == Impact::Breaking && change.path.is_within(&hit.path);
        (is_above && has_fitting_class(change, hit)) || (is_below && hit.violation.is_some())
    });

    let likeliest = related.max_by_key(|change| {
        let is_named = hit.violation.as_ref().is_some_and(|own| names(own, change));
        let is_above = hit.path.is_within(&change.path);
        (
            is_above && has_fitting_class(change, hit),
            change.path.depth(),
            is_named,
            Reverse(change.impact),
        )
    });
    likeliest.copied()
}

fn has_fitting_class(change: &Change, hit: &Hit) -> bool {
    use Class::*;

    let classes: &[Class] = match (hit.effect, hit.violation.as_ref().map(|own| &own.cause)) {
        (Effect::Deprecated, _) => &[Deprecated],
        (Effect::Defaulted, _) => &[
            DefaultAdded,
            DefaultChanged,
            DefaultRemoved,
            FieldAdded,
            FieldRemoved,
            NullableChanged,
            SchemaAdded,
        ],
        (Effect::Pruned, _) => &[
            FieldRemoved,
            UnknownFieldsPruned,
            PruningStarted,
            ElementSchemaRemoved,
            EmbeddedResourceChanged,
            NullableChanged,
            SchemaAdded,
            TypeChanged,
        ],
        (_, None) => &[KindRemoved, VersionRemoved, VersionUnserved, ScopeChanged],
        (_, Some(Cause::Rule(rule)))
            if change.new == *rule.rule || change.new["rule"] == *rule.rule =>
        {
            &[RuleAdded, RuleChanged]
        }
        (_, Some(Cause::Rule(_) | Cause::Cost)) => {
            &[FieldAdded, ElementSchemaAdded, SchemaAdded, TypeChanged]
        }
        (_, Some(Cause::Repeat)) => &[ListTypeChanged, ListKeysChanged],
        (_, Some(Cause::WrongType)) => &[
            TypeChanged,
            NullableChanged,
            FieldAdded,
            ElementSchemaAdded,
            SchemaAdded,
        ],
        (_, Some(Cause::Absence)) if change.path == hit.path => &[
            RequiredAdded,
            DefaultRemoved,
            FieldAdded,
            BoundTightened,
            JunctorChanged,
        ],
        _ if change.path == hit.path => &[
            BoundTightened,
            EnumIntroduced,
            EnumValueRemoved,
            PatternAdded,
            PatternChanged,
            FormatChanged,
            JunctorChanged,
            FieldAdded,
            ElementSchemaAdded,
        ],
        _ => &[
            FieldAdded,
            ElementSchemaAdded,
            SchemaAdded,
            JunctorChanged,
            EmbeddedResourceChanged,
        ],
    };
    classes.contains(&change.class)
}

/// Whether the violation speaks of the change's value, which tells apart several changes to one field.
fn names(violation: &Violation, change: &Change) -> bool {
    let (words, value) = match change.class {
        Class::ListKeysChanged => return false,
        Class::EnumValueRemoved => (violation.found.as_deref().unwrap_or_default(), &change.old),
        _ => (violation.message.as_str(), &change.new),
    };
    let first = value.get(0).unwrap_or(value);
    match first.as_str() {
        Some(text) => words.contains(text),
        None => words.replace(',', "").contains(&first.to_string()),
    }
}
