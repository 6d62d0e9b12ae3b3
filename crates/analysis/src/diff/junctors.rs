//! Compares the branches of `allOf`, `anyOf`, `oneOf` and `not`.

use crdbook_core::model::{Junctor, Schema, Shared};
use serde_json::Value;

use super::class::Class;
use super::class::Impact::{self, Breaking, Compatible, Risky};
use super::difference::Difference;
use super::witness::Aim;

pub fn compare(old: &Schema, new: &Schema) -> Vec<Difference> {
    let junctors = Junctor::ALL.into_iter();
    junctors
        .filter_map(|junctor| compare_branches(junctor, old, new))
        .collect()
}

fn compare_branches(junctor: Junctor, old: &Schema, new: &Schema) -> Option<Difference> {
    let before = old.branches_of(junctor);
    let after = new.branches_of(junctor);
    let impact = impact_of_branches(junctor, before, after)?;

    let difference = Difference::of_values(
        Class::JunctorChanged,
        impact,
        junctor.name(),
        as_json(before),
        as_json(after),
    );
    Some(match impact {
        Compatible => difference,
        _ => difference.suspecting(Aim::Misfit(with_only(junctor, after))),
    })
}

fn with_only(junctor: Junctor, branches: &[Shared]) -> Shared {
    let mut schema = Schema::default();
    match junctor {
        Junctor::AllOf => schema.all_of = branches.into(),
        Junctor::AnyOf => schema.any_of = branches.into(),
        Junctor::OneOf => schema.one_of = branches.into(),
        Junctor::Not => schema.not = branches.first().cloned(),
    }
    schema.share()
}

/// Returns `None` if the branches are the same, in whatever order.
fn impact_of_branches(junctor: Junctor, before: &[Shared], after: &[Shared]) -> Option<Impact> {
    let has_lost_some = before.iter().any(|branch| !after.contains(branch));
    let has_gained_some = after.iter().any(|branch| !before.contains(branch));
    if !has_lost_some && !has_gained_some {
        // No value fits exactly one of two equal branches.
        let times_in = |branches: &[Shared], one| branches.iter().filter(|own| *own == one).count();
        let repeats_differ = after
            .iter()
            .any(|one| times_in(before, one) != times_in(after, one));
        return (junctor == Junctor::OneOf && repeats_differ).then_some(Risky);
    }

    Some(match junctor {
        _ if before.is_empty() => Breaking,
        _ if after.is_empty() => Compatible,
        _ if has_lost_some && has_gained_some => Risky,
        Junctor::AllOf if has_gained_some => Breaking,
        Junctor::AllOf => Compatible,
        Junctor::AnyOf | Junctor::OneOf if has_lost_some => Breaking,
        Junctor::AnyOf => Compatible,
        // A value that fitted exactly one branch may now fit two.
        Junctor::OneOf | Junctor::Not => Risky,
    })
}

fn as_json(branches: &[Shared]) -> Option<Value> {
    if branches.is_empty() {
        return None;
    }
    Some(branches.iter().map(|branch| branch.to_json()).collect())
}
