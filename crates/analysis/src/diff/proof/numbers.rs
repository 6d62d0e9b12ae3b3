//! What is known of a whole number that a rule compares with a constant.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::RangeInclusive;

use crdbook_core::model::{Keyword, Type};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::validate::whole_numbers_of;

use super::claim::Claim;
use super::formula::Formula;
use super::place::Place;
use crate::diff::comparison::NumberComparison;

/// A whole number that a rule reads or computes.
pub struct Number {
    pub variable: Fingerprint,
    pub range: RangeInclusive<i64>,
    /// What is so if the rule gets the number, and what is so if it fails to.
    pub has_value: Formula,
    pub fails: Formula,
}

impl Number {
    /// Returns `None` for a place with few values, since those are tried one by one.
    pub fn of_integer(place: &Place) -> Option<Self> {
        let old = place.old.as_ref().filter(|_| place.values().is_none())?;
        let variable = Fingerprint::of(&("number", place.id));
        let is_integer = old.declared_type == Some(Type::Integer);
        is_integer.then(|| Self::at(place, variable, whole_numbers_of(old)))
    }

    pub fn size_of(place: &Place) -> Option<Self> {
        let old = place.old.as_ref().filter(|_| place.values().is_none())?;
        let (least, most) = match old.declared_type? {
            Type::Array => (Keyword::MinItems, Keyword::MaxItems),
            Type::Object => (Keyword::MinProperties, Keyword::MaxProperties),
            // A rule gets the bytes that such a string encodes.
            Type::String if old.text(&Keyword::Format) == Some("byte") => return None,
            Type::String => (Keyword::MinLength, Keyword::MaxLength),
            _ => return None,
        };

        let bound = |keyword| old.get(keyword)?.as_i64();
        let sizes = bound(&least).unwrap_or(0)..=bound(&most).unwrap_or(i64::MAX);
        Some(Self::at(place, place.size_variable(), sizes))
    }

    /// Makes a number of which only the range is known, and what is so if there is none.
    pub fn within(variable: Fingerprint, range: RangeInclusive<i64>, fails: Formula) -> Self {
        Self {
            variable,
            has_value: Formula::Within(variable, range.clone()),
            range,
            fails,
        }
    }

    pub fn may_compare(self, comparison: &NumberComparison<'_>, claim: Claim) -> Formula {
        let constant = comparison.constant;
        let ranges = [
            (Less, i64::MIN..=constant.saturating_sub(1)),
            (Equal, constant..=constant),
            (Greater, constant.saturating_add(1)..=i64::MAX),
        ];
        let with_the_value = ranges
            .into_iter()
            .filter(|(order, _)| comparison.true_for.contains(order) == claim.value)
            .map(|(_, range)| Formula::Within(self.variable, range));
        let has_the_value = self.has_value.and(Formula::Any(with_the_value.collect()));
        claim.met_by(has_the_value, self.fails)
    }

    fn at(place: &Place, variable: Fingerprint, range: RangeInclusive<i64>) -> Self {
        let number = Self::within(variable, range, place.absent.clone());
        Self {
            has_value: place.present.clone().and(number.has_value),
            ..number
        }
    }
}
