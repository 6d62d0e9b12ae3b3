//! Searches for the few edits that make a value satisfy its rules and junctors.
//!
//! An edit that lowers the number of faults is taken at once. Others are kept as stepping stones,
//! because some rules need two or three edits together.

use std::collections::VecDeque;

use foldhash::HashSet;
use serde_json::Value;

use super::proposals::Proposals;
use super::value_maker::ValueMaker;
use crate::model::Schema;
use crate::util::fingerprint::{ExactJson, Fingerprint};
use crate::validate::{Violation, size_of};

/// The budget bounds all searches together. This keeps one hopeless search from using it up.
const MOST_TRIALS: usize = 1500;
const MOST_EDITS_WITHOUT_GAIN: usize = 3;
/// With more faults than this, mending them one by one would judge the value too often.
const MANY_FAULTS: usize = 16;

pub struct Repair<'a> {
    pub maker: &'a dyn ValueMaker,
    pub schema: &'a Schema,
    /// The name of the field that holds the value.
    pub name: &'a str,
    /// Finds what is wrong with a value, and pays for that from the maker's budget.
    pub judge: &'a dyn Fn(&Value) -> Vec<Violation>,
}

/// A value, and what is certainly wrong with it.
#[derive(Clone)]
struct Trial {
    value: Value,
    faults: Vec<Violation>,
    edits_since_gain: usize,
}

/// The state of one search.
struct Search {
    best: Trial,
    waiting: VecDeque<Trial>,
    seen: HashSet<Fingerprint>,
}

impl Repair<'_> {
    /// Returns the value with the fewest faults that was found.
    pub fn run(&self, start: Value) -> Value {
        let Some(mut best) = self.trial(start.clone()) else {
            return start;
        };
        while best.faults.len() > MANY_FAULTS
            && let Some(better) = self.mend_all_at_once(&best)
        {
            best = better;
        }

        let mut search = Search {
            waiting: VecDeque::from([best.clone()]),
            best,
            seen: HashSet::default(),
        };
        while !search.best.faults.is_empty()
            && !self.must_stop(&search)
            && let Some(current) = search.waiting.pop_front()
        {
            self.explore(&current, &mut search);
        }
        search.best.value
    }

    /// Makes the first useful edit for every fault, and returns the result if it is a gain.
    fn mend_all_at_once(&self, current: &Trial) -> Option<Trial> {
        let mut value = current.value.clone();
        for fault in &current.faults {
            let Some(proposals) = self.proposals(&current.value, fault) else {
                continue;
            };
            if let Some(edit) = proposals.edits().next() {
                edit.apply(self.schema, &mut value, self.maker);
            }
        }
        self.trial(value)
            .filter(|trial| trial.faults.len() < current.faults.len())
    }

    /// Tries each edit of one value, until one is a gain.
    fn explore(&self, current: &Trial, search: &mut Search) {
        for fault in &current.faults {
            let Some(proposals) = self.proposals(&current.value, fault) else {
                continue;
            };
            for edit in proposals.edits() {
                if self.must_stop(search) {
                    return;
                }

                let mut value = current.value.clone();
                self.maker.budget().spend(size_of(&value));
                edit.apply(self.schema, &mut value, self.maker);
                if value == current.value
                    || !search.seen.insert(Fingerprint::of(&ExactJson(&value)))
                {
                    continue;
                }

                let Some(trial) = self.trial(value) else {
                    return;
                };
                if trial.faults.len() < search.best.faults.len() {
                    search.waiting = VecDeque::from([trial.clone()]);
                    search.best = trial;
                    return;
                }
                search.keep_if_promising(Trial {
                    edits_since_gain: current.edits_since_gain + 1,
                    ..trial
                });
            }
        }
    }

    fn proposals<'a>(&'a self, value: &Value, fault: &'a Violation) -> Option<Proposals<'a>> {
        Proposals::new(self.maker, self.schema, value, self.name, fault)
    }

    /// Returns `None` if the budget ran out, because unchecked rules would look mended.
    fn trial(&self, value: Value) -> Option<Trial> {
        if self.maker.budget().is_spent() {
            return None;
        }
        let mut faults = (self.judge)(&value);
        faults.retain(|violation| violation.is_certain);
        (!self.maker.budget().is_spent()).then_some(Trial {
            value,
            faults,
            edits_since_gain: 0,
        })
    }

    fn must_stop(&self, search: &Search) -> bool {
        search.seen.len() >= MOST_TRIALS || self.maker.budget().is_spent()
    }
}

impl Search {
    fn keep_if_promising(&mut self, trial: Trial) {
        if trial.edits_since_gain < MOST_EDITS_WITHOUT_GAIN
            && trial.faults.len() <= self.best.faults.len() + 1
        {
            self.waiting.push_back(trial);
        }
    }
}
