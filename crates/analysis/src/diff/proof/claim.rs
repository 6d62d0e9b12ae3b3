//! What a proof may suppose of an expression. In CEL it is true, false, or fails.

use crdbook_core::util::fingerprint::Fingerprint;

use super::formula::Formula;

/// The values of a variable that stands for an outcome. In this order, each claim is one range.
const IS_FALSE: i64 = 0;
const FAILS: i64 = 1;
const IS_TRUE: i64 = 2;

#[derive(Clone, Copy)]
pub struct Claim {
    pub value: bool,
    /// Whether the claim is also met if the expression fails.
    pub or_fails: bool,
}

impl Claim {
    pub const TRUE: Self = Self::exactly(true);
    pub const FALSE: Self = Self::exactly(false);
    pub const NOT_TRUE: Self = Self::anything_but(true);
    pub const NOT_FALSE: Self = Self::anything_but(false);

    pub const fn exactly(value: bool) -> Self {
        Self {
            value,
            or_fails: false,
        }
    }

    const fn anything_but(value: bool) -> Self {
        Self {
            value: !value,
            or_fails: true,
        }
    }

    /// Returns what the claim about `!a` says of `a`.
    pub fn negated(self) -> Self {
        Self {
            value: !self.value,
            ..self
        }
    }

    /// Joins the two ways in which the claim can be met.
    pub fn met_by(self, has_the_value: Formula, fails: Formula) -> Formula {
        if self.or_fails {
            has_the_value.or(fails)
        } else {
            has_the_value
        }
    }

    /// Makes the claim of an expression of which nothing is known but that it has one outcome.
    pub fn about(self, expression: Fingerprint) -> Formula {
        let range = match (self.value, self.or_fails) {
            (true, false) => IS_TRUE..=IS_TRUE,
            (true, true) => FAILS..=IS_TRUE,
            (false, true) => IS_FALSE..=FAILS,
            (false, false) => IS_FALSE..=IS_FALSE,
        };
        Formula::Within(expression, range)
    }
}
