//! A CRD can be too large in two ways, and descriptions are usually most of it.

use crdbook_core::model::{Kind, Size};
use crdbook_core::util::text::thousands;

use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Linted, Rule};

pub static FOR_APPLY: Rule = Rule {
    id: "too-large-for-apply",
    level: Level::Warning,
    summary: "Client-side kubectl apply refuses the CRD for its size",
    check: Check::Loaded(|subject| each_kind(subject, check_applied_size)),
};

pub static TO_STORE: Rule = Rule {
    id: "too-large-to-store",
    level: Level::Error,
    summary: "The CRD is past etcd's default request size",
    check: Check::Loaded(|subject| each_kind(subject, check_stored_size)),
};

fn each_kind(subject: &Linted<'_>, check: fn(&Kind, Size) -> Option<Finding>) -> Vec<Finding> {
    subject
        .kinds()
        .filter_map(|kind| check(kind, kind.origin.size?))
        .collect()
}

fn check_applied_size(kind: &Kind, size: Size) -> Option<Finding> {
    if size.applied <= Size::APPLY_LIMIT {
        return None;
    }

    let limit = format!(
        "client-side `kubectl apply` allows {}",
        thousands(Size::APPLY_LIMIT)
    );
    let message = message(kind, size.applied, &limit, size);

    let mut help = "install it with `kubectl apply --server-side` or `kubectl create`".to_owned();
    if size.applied.saturating_sub(size.descriptions) <= Size::APPLY_LIMIT {
        help += ", or ship the output of `crdbook strip --fit`";
    } else {
        help += "; it is too large even without descriptions";
    }
    Some(FOR_APPLY.finding(kind, kind.origin.position, message, help))
}

fn check_stored_size(kind: &Kind, size: Size) -> Option<Finding> {
    if size.stored <= Size::STORE_LIMIT {
        return None;
    }

    let limit = format!("etcd by default stores {}", thousands(Size::STORE_LIMIT));
    let message = message(kind, size.stored, &limit, size);
    let help = "ship the output of `crdbook strip --keep-depth 3`, retire old versions, \
        or make large embedded types free-form";
    Some(TO_STORE.finding(kind, kind.origin.position, message, help.to_owned()))
}

fn message(kind: &Kind, bytes: usize, limit: &str, size: Size) -> String {
    let share = size.descriptions * 100 / size.applied.max(bytes);
    format!(
        "{} takes {} bytes, but {limit}; descriptions are {share}% of it",
        kind.name,
        thousands(bytes)
    )
}
