//! The share of fields that have a description.

use crdbook_core::model::{FieldPattern, Kind};

use super::fields::{self, Next};

#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub fields: usize,
    pub described: usize,
}

impl Coverage {
    /// Counts the fields of all versions.
    pub fn of(kind: &Kind, ignored: &[FieldPattern]) -> Self {
        let mut coverage = Self::default();
        fields::walk(kind, ignored, |field| {
            coverage.fields += 1;
            if field.is_described() {
                coverage.described += 1;
            }
            Next::IntoItsFields
        });
        coverage
    }

    /// The result is rounded down to a tenth, so that 100 means all.
    pub fn percent(self) -> f64 {
        if self.fields == 0 {
            return 100.0;
        }
        let tenths = self.described * 1000 / self.fields;
        tenths as f64 / 10.0
    }

    /// Compares exactly, without the rounding of `percent`.
    pub fn is_below(self, percent: f64) -> bool {
        (self.described as f64) * 100.0 < percent * self.fields as f64
    }
}

impl std::iter::Sum for Coverage {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.fields += part.fields;
            total.described += part.described;
        }
        total
    }
}
