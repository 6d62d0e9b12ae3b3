//! Finds the rules whose estimate is over the server's budget, alone or together.

use std::slice;

use crdbook_core::util::text::thousands;
use crdbook_core::validate::cel::cost::{Bounds, ESTIMATE_LIMIT, TOTAL_ESTIMATE_LIMIT};

use super::expressions::Expression;
use super::remedy::{Goal, Remedy};
use super::{Installed, remedy_words};
use crate::lint::finding::Finding;
use crate::lint::rules::cel::TOO_COSTLY;

pub fn check(installed: &Installed<'_>) -> Vec<Finding> {
    let server = installed.server.version();
    let all = Vec::from_iter(&installed.expressions);
    let estimates = all.iter().map(|own| own.estimate(&Bounds::new(), server));
    let costs = Vec::from_iter(estimates.map(|estimate| estimate.cost));
    let total = costs.iter().copied().fold(0, u64::saturating_add);
    if total <= ESTIMATE_LIMIT {
        return Vec::new();
    }

    // One set of bounds mends all rules, so that no two findings ask for different ones.
    let mut remedy = Remedy::new(server);
    let mut mendable = Vec::new();
    for (expression, cost) in all.iter().zip(&costs) {
        if *cost <= ESTIMATE_LIMIT || remedy.reach(alone(expression)) {
            mendable.push(*expression);
        }
    }
    let together = Goal {
        expressions: &mendable,
        limit: TOTAL_ESTIMATE_LIMIT,
    };
    let is_total_at_fault = total > TOTAL_ESTIMATE_LIMIT && !remedy.has_reached(together);
    if is_total_at_fault {
        remedy.reach(together);
    }
    remedy.settle(&Vec::from_iter(
        mendable.iter().map(alone).chain([together]),
    ));

    let mut findings = Vec::new();
    let mut report = |expression, predicate: String, goal| {
        let help = remedy_words::help(installed, &remedy, goal);
        findings.push(installed.finding(&TOO_COSTLY, expression, &predicate, help));
    };
    for (expression, cost) in all.iter().zip(&costs) {
        if *cost > ESTIMATE_LIMIT {
            report(expression, too_costly(expression, *cost), alone(expression));
        }
    }
    let dearest = all.iter().zip(&costs).max_by_key(|(_, cost)| **cost);
    if let Some((dearest, _)) = dearest.filter(|_| is_total_at_fault) {
        let excess = over_budget(total, TOTAL_ESTIMATE_LIMIT);
        report(
            dearest,
            format!("costs most; together the rules of this version have {excess}"),
            together,
        );
    }
    findings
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
