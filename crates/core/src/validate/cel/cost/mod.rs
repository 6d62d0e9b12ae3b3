//! What rules cost, in the units of the API server.
//!
//! The server counts twice. When a CRD is installed, it estimates the worst case from the bounds in
//! the schema. When an object arrives, it counts what the rules really do. Its two price lists
//! differ, and each has oddities. They are kept here, since the verdicts depend on them.

pub(super) mod actual;
mod call_estimates;
mod estimate;
mod loop_estimates;
mod operand;
mod schema_sizes;
mod sizes;
mod trail;

use super::expr::LoopKind;

pub use estimate::Estimate;
pub(super) use estimate::estimate;
pub use schema_sizes::Setting;
pub use sizes::{Bound, Bounds, Part, Place, most_in_one_request};

/// The estimate of one rule, times how often it can run, may reach this.
pub const ESTIMATE_LIMIT: u64 = 10_000_000;
/// The estimates of all rules of one version may add up to this.
pub const TOTAL_ESTIMATE_LIMIT: u64 = 100_000_000;
/// One rule may really cost this much on one value.
pub const RUN_LIMIT: u64 = 1_000_000;
/// All rules of one object may really cost this much.
pub const TOTAL_RUN_LIMIT: u64 = 10_000_000;

pub(super) const NEW_LIST: u64 = 10;
pub(super) const NEW_MAP: u64 = 30;
/// A call that makes a list costs this, beside its work on the items.
const CALL_WITH_NEW_LIST: u64 = 1 + NEW_LIST;

/// The server multiplies as floats and rounds up, so 30 characters cost 3, and 31 cost 4.
fn scaled(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

/// Returns the cost of reading a string once.
fn reading(length: u64) -> u64 {
    scaled(length, 0.1)
}

fn reading_twice(length: u64) -> u64 {
    scaled(length, 0.2)
}

fn matching(text_length: u64, pattern_length: u64) -> u64 {
    reading(text_length.saturating_add(1)).saturating_mul(scaled(pattern_length, 0.25))
}

/// Returns the cost of comparing one pair of items, when a list is sorted.
fn per_pair(is_of_strings: bool) -> f64 {
    if is_of_strings { 2.1 } else { 2.0 }
}

/// Returns what a round of a macro costs, beside its filter and its body.
pub(super) fn per_round(kind: LoopKind) -> u64 {
    match kind {
        LoopKind::OptionalMap | LoopKind::OptionalFlatMap => 0,
        LoopKind::ExistsOne | LoopKind::ToEntries => 2,
        LoopKind::All | LoopKind::ToMap => 3,
        LoopKind::Exists => 4,
        LoopKind::ToList | LoopKind::SortBy => 2 + NEW_LIST,
    }
}
