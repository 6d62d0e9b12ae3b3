//! CRDs that are too large to apply or to store.

use super::Finding;
use crate::model::{Format, Kind, LintRule, Size};
use crate::text::thousands;

pub fn check(kind: &Kind) -> Vec<Finding> {
    let Size {
        applied,
        stored,
        descriptions,
    } = kind.origin.size.expect("lint loads with sizes");
    let mut findings = Vec::new();
    let mut report = |rule, size: usize, limit: usize, limited: &str, help: String| {
        if size > limit && !matches!(kind.origin.format, Format::Claim(_)) {
            let share = descriptions * 100 / applied.max(size);
            let message = format!(
                "{} takes {} bytes, but {limited} {}; descriptions are {share}% of it",
                kind.name,
                thousands(size),
                thousands(limit)
            );
            findings.push(Finding::new(
                rule,
                kind,
                kind.origin.position,
                message,
                help,
            ));
        }
    };
    let ways_out = if applied - descriptions.min(applied) <= Size::APPLY_LIMIT {
        "install it with `kubectl apply --server-side` or `kubectl create`, or ship the output of `crdbook strip --fit`"
    } else {
        "install it with `kubectl apply --server-side` or `kubectl create`; it is too large even without descriptions"
    };
    report(
        LintRule::TooLargeForApply,
        applied,
        Size::APPLY_LIMIT,
        "client-side `kubectl apply` allows",
        ways_out.to_owned(),
    );
    let help = "ship the output of `crdbook strip --keep-depth 3`, retire old versions, or make large embedded types free-form";
    report(
        LintRule::TooLargeToStore,
        stored,
        Size::STORE_LIMIT,
        "etcd by default stores",
        help.to_owned(),
    );
    findings
}
