//! Tells whether what the new side holds against an object was wrong with it before.

use crdbook_core::model::Step;
use crdbook_core::validate::{Cause, Violation};
use foldhash::HashSet;

type Way<'a> = &'a [Step];

#[derive(Default)]
pub struct OldFaults<'a> {
    /// Each check that failed, and those of them that certainly did.
    failed: HashSet<(Way<'a>, String)>,
    certainly_failed: HashSet<(Way<'a>, String)>,
    /// The values that were unknown or of the wrong type, so that nothing inside was judged.
    unusable: HashSet<Way<'a>>,
    /// The ways to the faults that are gone, and to the values around those.
    ///
    /// A constraint may only have been put in other words, as when a rule replaces a set.
    gone: HashSet<Way<'a>>,
    around_gone: HashSet<Way<'a>>,
    gone_rules: HashSet<Way<'a>>,
}

impl<'a> OldFaults<'a> {
    pub fn of(old: &'a [Violation], new: &[Violation]) -> Self {
        let still_failing = HashSet::from_iter(new.iter().map(|own| (&own.steps[..], own.check())));

        let mut faults = Self::default();
        for violation in old.iter().filter(|own| !own.is_tolerated) {
            let way = &violation.steps[..];
            faults.failed.insert((way, violation.check()));
            if violation.is_certain {
                faults.certainly_failed.insert((way, violation.check()));
            }

            if matches!(
                violation.cause,
                Cause::UnknownField { .. } | Cause::WrongType
            ) {
                faults.unusable.insert(way);
            } else if violation.is_certain && !still_failing.contains(&(way, violation.check())) {
                faults.gone.insert(way);
                faults.around_gone.extend(Step::ways_along(way));
                if violation.rule().is_some() {
                    faults.gone_rules.insert(way);
                }
            }
        }
        faults
    }

    pub fn account_for(&self, later: &Violation) -> bool {
        let way = &later.steps[..];
        // What only may have failed before does not excuse what now certainly does.
        let failed = if later.is_certain {
            &self.certainly_failed
        } else {
            &self.failed
        };
        let has_failed = failed.contains(&(way, later.check()));
        let is_within =
            |ways: &HashSet<Way<'_>>| Step::ways_along(way).any(|own| ways.contains(own));

        let is_reworded = match later.cause {
            Cause::UnknownField { .. } => false,
            Cause::Rule(_) => self.around_gone.contains(way) || is_within(&self.gone_rules),
            _ => self.gone.contains(way) || is_within(&self.gone_rules),
        };
        has_failed || is_within(&self.unusable) || is_reworded
    }
}
