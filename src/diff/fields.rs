//! Judges a field that came or went, or that is now required or no longer is.

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Risky};
use super::difference::Difference;
use crate::model::{Keyword, Schema, Shared, Type};

/// One field as its parent has it, before or after the change.
#[derive(Clone, Copy, PartialEq)]
pub struct FieldState<'a> {
    /// A parent can require a field that it does not declare.
    pub schema: Option<&'a Shared>,
    pub is_required: bool,
    /// Whether it is `apiVersion`, `kind` or `metadata`, which no manifest can lack.
    pub is_standard: bool,
}

impl FieldState<'_> {
    fn has_default(self) -> bool {
        self.schema
            .is_some_and(|schema| schema.has(&Keyword::Default))
    }

    fn must_be_written(self) -> bool {
        self.is_required && !self.is_standard && !self.has_default()
    }
}

pub fn removed(schema: &Schema) -> Difference {
    Difference::new(Class::FieldRemoved, Breaking, "field removed").was(type_name(schema))
}

pub fn added(schema: &Schema, state: FieldState<'_>, old_parent: &Schema) -> Difference {
    let difference = if state.must_be_written() {
        Difference::new(Class::FieldAdded, Breaking, "required field added")
    } else if old_parent.takes_any_key() {
        Difference::new(
            Class::FieldAdded,
            Risky,
            "field added where any value was allowed",
        )
    } else {
        Difference::new(Class::FieldAdded, Compatible, "field added")
    };
    difference.now(type_name(schema))
}

/// Reports a change in whether a manifest must set the field.
///
/// A required field that loses its default counts as newly required, from `false` to `true`.
pub fn compare_need(old: FieldState<'_>, new: FieldState<'_>) -> Option<Difference> {
    let (class, impact, words) = match (old.is_required, new.is_required) {
        (false, true) if new.must_be_written() => (Class::RequiredAdded, Breaking, "now required"),
        (false, true) => (
            Class::RequiredAdded,
            Compatible,
            "now required, but filled in when absent",
        ),
        (true, true) if old.has_default() && new.must_be_written() => (
            Class::RequiredAdded,
            Breaking,
            "required, and no longer filled in when absent",
        ),
        (true, false) => (Class::RequiredRemoved, Compatible, "no longer required"),
        _ => return None,
    };
    Some(Difference::of_flag(class, impact, words, new.is_required))
}

fn type_name(schema: &Schema) -> &'static str {
    schema.effective_type().map_or("any", Type::name)
}
