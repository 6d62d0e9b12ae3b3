//! Finds the rules whose estimate is over the server's budget, alone or together.

use std::collections::BTreeMap;
use std::slice;

use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{count, thousands};
use crdbook_core::validate::cel::cost::{Bounds, ESTIMATE_LIMIT, TOTAL_ESTIMATE_LIMIT};

use super::expressions::Expression;
use super::remedy::{Goal, Remedy};
use super::{Installed, remedy_words};
use crate::lint::finding::Finding;
use crate::lint::rules::cel::TOO_COSTLY;

/// A version that the server refuses for what its rules cost.
pub struct Overspent<'a> {
    installed: &'a Installed<'a>,
    /// The expressions that are over the limit by themselves, and what each costs.
    too_costly: Vec<(&'a Expression<'a>, u64)>,
    /// The dearest expression and the total, if mending those would not be enough.
    total: Option<(&'a Expression<'a>, u64)>,
    /// All expressions that some bounds let fit.
    mendable: Vec<&'a Expression<'a>>,
    /// One set of bounds mends all, so that no two findings ask for different ones.
    remedy: Remedy,
}

impl<'a> Overspent<'a> {
    pub fn of(installed: &'a Installed<'a>) -> Option<Self> {
        let server = installed.server.version();
        let all = installed.expressions.iter();
        let mut costs =
            Vec::from_iter(all.map(|own| (own, own.estimate(&Bounds::new(), server).cost)));
        let total = costs
            .iter()
            .fold(0, |sum: u64, (_, cost)| sum.saturating_add(*cost));
        let (dearest, highest) = *costs.iter().max_by_key(|(_, cost)| *cost)?;
        if highest <= ESTIMATE_LIMIT && total <= TOTAL_ESTIMATE_LIMIT {
            return None;
        }

        let mut remedy = Remedy::new(server);
        let mut mendable = Vec::new();
        for (expression, cost) in &costs {
            if *cost <= ESTIMATE_LIMIT || remedy.reach(alone(expression)) {
                mendable.push(*expression);
            }
        }
        let is_total_at_fault =
            total > TOTAL_ESTIMATE_LIMIT && !remedy.has_reached(together(&mendable));
        if is_total_at_fault {
            remedy.reach(together(&mendable));
        }
        remedy.settle(&Vec::from_iter(
            mendable.iter().map(alone).chain([together(&mendable)]),
        ));

        costs.retain(|(_, cost)| *cost > ESTIMATE_LIMIT);
        Some(Self {
            installed,
            too_costly: costs,
            total: is_total_at_fault.then_some((dearest, total)),
            mendable,
            remedy,
        })
    }

    /// Rules at one field that the same bounds mend share a finding.
    pub fn findings(&self) -> Vec<Finding> {
        let help = |goal| remedy_words::help(self.installed, &self.remedy, goal);
        let advised = self
            .too_costly
            .iter()
            .map(|(own, cost)| (*own, *cost, help(alone(own))));

        let mut findings = Vec::new();
        for same in group_by(advised, |(own, _, help)| (own.path(), help.clone())) {
            let (expression, cost, help) = &same[0];
            let mut predicate = too_costly(expression, *cost);
            if same.len() > 1 {
                predicate += &format!(" (and {} there)", count(same.len() - 1, "more rule"));
            }
            findings.push(self.installed.finding(
                &TOO_COSTLY,
                expression,
                &predicate,
                help.clone(),
            ));
        }

        if let Some((dearest, total)) = self.total {
            let excess = over_budget(total, TOTAL_ESTIMATE_LIMIT);
            let predicate = format!("costs most; together the rules of this version have {excess}");
            let help = help(together(&self.mendable));
            findings.push(
                self.installed
                    .finding(&TOO_COSTLY, dearest, &predicate, help),
            );
        }
        findings
    }
}

/// One Go field has one marker, however many kinds use it. So each gets its smallest value.
pub fn agree_on_markers(all: &mut [Overspent<'_>]) {
    let mut smallest = BTreeMap::new();
    for own in all.iter() {
        for (place, value) in &own.remedy.bounds {
            if let Some(marker) = remedy_words::marker_at(own.installed, place) {
                let so_far = smallest.entry(marker).or_insert(*value);
                *so_far = (*value).min(*so_far);
            }
        }
    }

    for own in all {
        for (place, value) in &mut own.remedy.bounds {
            if let Some(marker) = remedy_words::marker_at(own.installed, place) {
                *value = smallest[&marker];
            }
        }
    }
}

fn together<'a>(expressions: &'a [&'a Expression<'a>]) -> Goal<'a> {
    Goal {
        expressions,
        limit: TOTAL_ESTIMATE_LIMIT,
    }
}

fn alone<'a>(expression: &'a &'a Expression<'a>) -> Goal<'a> {
    Goal {
        expressions: slice::from_ref(expression),
        limit: ESTIMATE_LIMIT,
    }
}

fn too_costly(expression: &Expression<'_>, cost: u64) -> String {
    let excess = over_budget(cost, ESTIMATE_LIMIT);
    match expression.runs(&Bounds::new()) {
        runs if runs > 1 && !expression.is_message => {
            format!("can run {} times, and so has {excess}", written(runs))
        }
        _ => format!("has {excess}"),
    }
}

fn over_budget(cost: u64, limit: u64) -> String {
    /// An estimate above this says nothing more.
    const LARGEST_SHOWN: u64 = 1_000_000_000_000_000;

    let limit = written(limit);
    if cost > LARGEST_SHOWN {
        format!("an estimated cost far over the server's limit of {limit}")
    } else {
        format!(
            "an estimated cost of {}, over the server's limit of {limit}",
            written(cost)
        )
    }
}

fn written(number: u64) -> String {
    thousands(usize::try_from(number).unwrap_or(usize::MAX))
}
