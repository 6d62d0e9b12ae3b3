//! Searches for the largest bounds with which rules stay within the server's budget.

use std::collections::BTreeMap;

use crdbook_core::model::Keyword;
use crdbook_core::validate::Budget;
use crdbook_core::validate::cel::ServerVersion;
use crdbook_core::validate::cel::cost::{Bound, Bounds, Place};

use super::expressions::Expression;

/// The search for one version takes no more steps. A step is the estimate of one operator.
const MOST_STEPS: usize = 5_000_000;
/// No request holds more items or characters.
const LARGEST_BOUND: u64 = 3 * 1024 * 1024;

/// People can do with short lists sooner than with short strings, so these two are tried first.
const LENGTH_OF_A_NAME: u64 = 253;
const FEW_ITEMS: u64 = 8;

/// Some expressions, and what they may cost together.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub expressions: &'a [&'a Expression<'a>],
    pub limit: u64,
}

pub struct Remedy {
    /// The bounds to add or to lower.
    pub bounds: Bounds,
    pub server: ServerVersion,
    budget: Budget,
}

/// A bound that the search may add or lower.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    place: &'a Place,
    stated: Option<u64>,
    /// What is stated, or what an earlier search has made of it.
    so_far: Option<u64>,
    /// It gets at least this, whatever the others get.
    floor: u64,
}

impl Candidate<'_> {
    fn ceiling(self) -> u64 {
        self.so_far.unwrap_or(LARGEST_BOUND)
    }
}

impl Remedy {
    pub fn new(server: ServerVersion) -> Self {
        Self {
            bounds: Bounds::new(),
            server,
            budget: Budget::new(MOST_STEPS),
        }
    }

    pub fn has_reached(&self, goal: Goal<'_>) -> bool {
        self.is_within(goal, &self.bounds)
    }

    pub fn has_given_up(&self) -> bool {
        self.budget.is_spent()
    }

    /// Lists the bounds on which the cost of the goal may depend.
    pub fn consulted_for(&self, goal: Goal<'_>) -> BTreeMap<Place, Bound> {
        let estimates = goal.expressions.iter();
        let consulted = estimates.flat_map(|own| own.estimate(&self.bounds, self.server).consulted);
        consulted.collect()
    }

    /// Tightens the bounds until the goal is reached. Returns false if none can do that.
    ///
    /// Adding a missing bound comes before lowering one, and one change before several.
    pub fn reach(&mut self, goal: Goal<'_>) -> bool {
        let is_reached = self.has_reached(goal);
        if is_reached || self.has_given_up() {
            return is_reached;
        }

        let consulted = self.consulted_for(goal);
        let all = Vec::from_iter(consulted.iter().map(|(place, bound)| Candidate {
            place,
            stated: bound.stated,
            so_far: self.bounds.get(place).copied().or(bound.stated),
            floor: 1,
        }));
        let mut missing = all.clone();
        missing.retain(|candidate| candidate.stated.is_none());

        let with_long_strings = Vec::from_iter(missing.iter().map(|own| Candidate {
            floor: if consulted[own.place].keyword == Keyword::MaxLength {
                LENGTH_OF_A_NAME
            } else {
                FEW_ITEMS
            },
            ..*own
        }));

        let found = self
            .by_all_of(goal, with_long_strings)
            .or_else(|| self.by_all_of(goal, missing))
            .or_else(|| self.by_one_of(goal, &all))
            .or_else(|| self.by_all_of(goal, all.clone()));
        let Some(found) = found else {
            return false;
        };
        self.bounds.extend(found);
        true
    }

    /// Gives each bound the largest value with which all goals are reached, or takes it back.
    ///
    /// That can also be a smaller one, since a bound on a list may raise the count of other rules' runs.
    pub fn settle(&mut self, goals: &[Goal<'_>]) {
        let consulted = Vec::from_iter(goals.iter().map(|goal| self.consulted_for(*goal)));
        for place in Vec::from_iter(self.bounds.keys().cloned()) {
            if self.has_given_up() {
                break;
            }
            let mut concerned = Vec::new();
            let mut stated = None;
            for (goal, bounds) in goals.iter().zip(&consulted) {
                if let Some(bound) = bounds.get(&place) {
                    concerned.push(*goal);
                    stated = bound.stated;
                }
            }

            let mut others = self.bounds.clone();
            others.remove(&place);
            let candidate = Candidate {
                place: &place,
                stated,
                so_far: stated,
                floor: 1,
            };
            if self.fits(&concerned, &others) {
                self.bounds = others;
            } else if let Some(value) = self.largest_for(&concerned, &[candidate]) {
                self.bounds.insert(place, value);
            }
        }
    }

    /// Lowers the one bound that loses the least of its value, unless that is most of it.
    fn by_one_of(&self, goal: Goal<'_>, candidates: &[Candidate<'_>]) -> Option<Bounds> {
        const LEAST_SHARE: f64 = 0.25;

        let lowered = candidates.iter().filter_map(|candidate| {
            let value = self.largest_for(&[goal], &[*candidate])?;
            let share = value as f64 / candidate.so_far? as f64;
            (share >= LEAST_SHARE).then_some((share, candidate.place, value))
        });
        let (_, place, value) = lowered.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Bounds::from([(place.clone(), value)]))
    }

    /// Gives all candidates one value, apart from those that hardly matter.
    fn by_all_of(&self, goal: Goal<'_>, mut candidates: Vec<Candidate<'_>>) -> Option<Bounds> {
        /// A further bound is not worth asking for, if the others can be this large without it.
        const AMPLE: u64 = 1000;

        let common = self.largest_for(&[goal], &candidates)?;
        let good_enough = (common / 2).clamp(1, AMPLE);
        for spared in candidates.clone() {
            if self.has_given_up() {
                return None;
            }
            let mut others = candidates.clone();
            others.retain(|other| other.place != spared.place);
            if self.fits(&[goal], &self.capped(&others, good_enough)) {
                candidates = others;
            }
        }

        let common = self.largest_for(&[goal], &candidates)?;
        Some(self.capped(&candidates, common))
    }

    /// Finds the largest value that fits, where all the candidates have it.
    fn largest_for(&self, goals: &[Goal<'_>], candidates: &[Candidate<'_>]) -> Option<u64> {
        let fits_with = |value| self.fits(goals, &self.capped(candidates, value));
        let mut high = candidates.iter().map(|own| own.ceiling()).max()?;
        let mut low = Some(1).filter(|least| fits_with(*least))?;
        while low < high {
            let middle = low + (high - low).div_ceil(2);
            if fits_with(middle) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Some(low).filter(|_| !self.has_given_up())
    }

    fn capped(&self, candidates: &[Candidate<'_>], value: u64) -> Bounds {
        self.budget.spend(self.bounds.len() + candidates.len());

        let mut bounds = self.bounds.clone();
        for candidate in candidates {
            bounds.insert(
                candidate.place.clone(),
                value.max(candidate.floor).min(candidate.ceiling()),
            );
        }
        bounds
    }

    fn fits(&self, goals: &[Goal<'_>], bounds: &Bounds) -> bool {
        !self.has_given_up() && goals.iter().all(|goal| self.is_within(*goal, bounds))
    }

    fn is_within(&self, goal: Goal<'_>, bounds: &Bounds) -> bool {
        let mut total: u64 = 0;
        for expression in goal.expressions {
            let estimate = expression.estimate(bounds, self.server);
            self.budget.spend(estimate.parts);
            total = total.saturating_add(estimate.cost);
        }
        total <= goal.limit
    }
}
