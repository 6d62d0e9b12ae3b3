//! Statements about whole numbers, and a search that tells whether one can be true.

use std::ops::RangeInclusive;

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::validate::Budget;
use foldhash::HashMap;

/// The search recurses once for each choice that it makes.
const MOST_CHOICES_IN_A_ROW: usize = 500;

#[derive(Clone)]
pub enum Formula {
    /// The variable that has this fingerprint is in the range.
    Within(Fingerprint, RangeInclusive<i64>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    pub const TRUE: Self = Self::All(Vec::new());
    pub const FALSE: Self = Self::Any(Vec::new());

    pub fn constant(is_true: bool) -> Self {
        if is_true { Self::TRUE } else { Self::FALSE }
    }

    pub fn equals(variable: Fingerprint, value: i64) -> Self {
        Self::Within(variable, value..=value)
    }

    /// Makes `All` if `needs_all`, and otherwise `Any`.
    pub fn joined(needs_all: bool, parts: Vec<Self>) -> Self {
        if needs_all {
            Self::All(parts)
        } else {
            Self::Any(parts)
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::All(vec![self, other])
    }

    pub fn or(self, other: Self) -> Self {
        Self::Any(vec![self, other])
    }

    /// Returns false if the budget does not suffice to be sure.
    pub fn is_impossible(&self, budget: &Budget) -> bool {
        let search = CaseSearch {
            ranges: HashMap::default(),
            choices: Vec::new(),
            depth: 0,
            budget,
        };
        !search.may_succeed_with(self)
    }
}

/// What is assumed on one way through the choices.
#[derive(Clone)]
struct CaseSearch<'a> {
    ranges: HashMap<Fingerprint, RangeInclusive<i64>>,
    /// The options of each `Any` that is still to be decided.
    choices: Vec<&'a [Formula]>,
    depth: usize,
    budget: &'a Budget,
}

impl<'a> CaseSearch<'a> {
    fn may_succeed_with(mut self, formula: &'a Formula) -> bool {
        self.budget.spend(1 + self.ranges.len() / 4);
        self.depth += 1;
        if self.budget.is_spent() || self.depth > MOST_CHOICES_IN_A_ROW {
            return true;
        }

        // The parts of the latest formula are decided first, since they belong together.
        let earlier_choices = std::mem::take(&mut self.choices);
        if !self.assume(formula) {
            return false;
        }
        self.choices.extend(earlier_choices);

        let Some(options) = self.take_next_choice() else {
            return true;
        };
        options
            .into_iter()
            .any(|option| self.clone().may_succeed_with(option))
    }

    /// Returns false if the formula contradicts what is assumed already.
    fn assume(&mut self, formula: &'a Formula) -> bool {
        match formula {
            Formula::Within(variable, range) => {
                let narrowed = overlap(range, &self.range_of(*variable));
                self.ranges.insert(*variable, narrowed.clone());
                !narrowed.is_empty()
            }
            Formula::All(parts) => parts.iter().all(|part| self.assume(part)),
            Formula::Any(options) => {
                self.choices.push(options);
                true
            }
        }
    }

    /// Returns the open options of the first choice that has at most one, or else of the first.
    fn take_next_choice(&mut self) -> Option<Vec<&'a Formula>> {
        let mut choices = std::mem::take(&mut self.choices);
        choices.retain(|options| self.truth_of_any(options) != Some(true));
        if choices.is_empty() {
            return None;
        }

        let forced = choices
            .iter()
            .position(|options| self.open_ones(options).len() <= 1);
        let options = choices.remove(forced.unwrap_or(0));
        self.choices = choices;
        Some(self.open_ones(options))
    }

    fn open_ones(&self, options: &'a [Formula]) -> Vec<&'a Formula> {
        let is_open = |option: &&Formula| self.truth_of(option) != Some(false);
        options.iter().filter(is_open).collect()
    }

    /// Returns `None` if what is assumed does not settle it.
    fn truth_of(&self, formula: &Formula) -> Option<bool> {
        self.budget.spend(1);
        match formula {
            Formula::Within(variable, range) => {
                let known = self.range_of(*variable);
                let common = overlap(range, &known);
                (common.is_empty() || common == known).then_some(!common.is_empty())
            }
            Formula::All(parts) => self.truth_of_parts(parts, false),
            Formula::Any(options) => self.truth_of_any(options),
        }
    }

    fn truth_of_any(&self, options: &[Formula]) -> Option<bool> {
        self.truth_of_parts(options, true)
    }

    /// One part with the `decisive` truth settles the whole.
    fn truth_of_parts(&self, parts: &[Formula], decisive: bool) -> Option<bool> {
        let mut whole = Some(!decisive);
        for part in parts {
            match self.truth_of(part) {
                Some(truth) if truth == decisive => return Some(decisive),
                Some(_) => {}
                None => whole = None,
            }
        }
        whole
    }

    fn range_of(&self, variable: Fingerprint) -> RangeInclusive<i64> {
        let known = self.ranges.get(&variable).cloned();
        known.unwrap_or(i64::MIN..=i64::MAX)
    }
}

fn overlap(a: &RangeInclusive<i64>, b: &RangeInclusive<i64>) -> RangeInclusive<i64> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}
