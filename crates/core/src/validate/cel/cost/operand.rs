//! What the estimator knows about one part of a rule.

use super::trail::Trail;
use crate::validate::cel::types::Type;

/// How many characters, items or entries a value has.
#[derive(Clone, Copy)]
pub struct Size {
    pub least: u64,
    pub most: u64,
}

impl Size {
    pub const UNKNOWN: Self = Self::up_to(u64::MAX);

    pub const fn up_to(most: u64) -> Self {
        Self { least: 0, most }
    }

    pub const fn exactly(size: u64) -> Self {
        Self {
            least: size,
            most: size,
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }
}

/// The sizes inside a list or a map that the rule itself has made.
#[derive(Clone, Copy)]
pub struct Contents {
    pub is_list: bool,
    pub keys: Size,
    pub values: Size,
}

impl Contents {
    pub fn of_list(items: Size) -> Self {
        Self {
            is_list: true,
            keys: Size::exactly(1),
            values: items,
        }
    }

    /// Nothing is known of the whole unless it is known of both.
    pub fn of_either(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (first, second) = first.zip(second)?;
        Some(Self {
            is_list: first.is_list,
            keys: first.keys.or(second.keys),
            values: first.values.or(second.values),
        })
    }
}

#[derive(Clone, Default)]
pub struct Operand<'e> {
    /// The most that it can cost to compute.
    pub cost: u64,
    pub trail: Trail<'e>,
    /// A size that follows from the rule. It comes before that of the schema.
    pub size: Option<Size>,
    /// The size of a loop's variable, which counts only if the schema has none for its trail.
    pub size_as_variable: Option<Size>,
    pub contents: Option<Contents>,
}

impl Operand<'_> {
    pub fn costing(cost: u64) -> Self {
        Self {
            cost,
            ..Self::default()
        }
    }

    pub fn with_size(self, size: Size) -> Self {
        Self {
            size: Some(size),
            ..self
        }
    }
}

/// What a call is given.
pub struct Argument<'e> {
    pub of_type: &'e Type,
    pub size: Option<Size>,
    /// The size of its items, if it is a list whose schema is known.
    pub size_of_items: Option<Size>,
    /// Its value, if it is written as a number.
    pub number: Option<i64>,
}

impl Argument<'_> {
    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size::UNKNOWN)
    }

    pub fn most(&self) -> u64 {
        self.size().most
    }

    /// Returns its value as a count, if it is written as a number.
    pub fn count(&self) -> Option<u64> {
        self.number.map(|number| u64::try_from(number).unwrap_or(0))
    }
}

pub fn sum(costs: impl IntoIterator<Item = u64>) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}
