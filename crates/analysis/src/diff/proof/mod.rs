//! Proves that a rule or a junctor of a new schema holds for every value that the old one took.
//!
//! A proof assumes the opposite. It writes down what must be so if the constraint fails, adds what
//! the old schema demands, and finds that not all of this can be. Whatever it cannot express counts
//! as possible. So a proof may be missed, but none is wrong.

mod cases;
mod claim;
mod formula;
mod identity;
mod junctors;
mod numbers;
mod place;
mod premises;
mod reading;
mod rules;
mod world;

use crdbook_core::model::{CelRule, Schema};
use crdbook_core::validate::Budget;
use crdbook_core::validate::cel::{self, Expr, OLD_SELF, SELF};

use claim::Claim;
use formula::Formula;
use place::Place;
use reading::Reading;
use world::World;

pub use place::Upgrade;

const MOST_STEPS: usize = 1_000_000;

impl Upgrade<'_> {
    /// Whether every old value meets the rule.
    ///
    /// For a rule about updates, both the stored value and its successor are old ones.
    pub fn keeps_rule(self, rule: &CelRule) -> bool {
        let Some(program) = cel::compile(rule) else {
            return false;
        };
        let budget = Budget::new(MOST_STEPS);
        let mut world = World::new(&budget);
        let this = Place::top(SELF, self);
        let stored = if rule.has_optional_old_self() {
            Place::unknown(OLD_SELF)
        } else {
            Place::top(OLD_SELF, self)
        };

        world.bind(SELF, this.clone());
        world.bind(OLD_SELF, stored);
        let failure = rules::may_be(&program.expression, Claim::NOT_TRUE, &mut world);
        // Many proofs need none of the old rules, and stating them all is the larger part.
        if failure.is_impossible(&Budget::new(MOST_STEPS)) {
            return true;
        }

        let mut facts = vec![failure];
        if program.mentions.old_self && !rule.has_optional_old_self() {
            facts.push(old_rules_about_updates(&this, rule.message(), &mut world));
        }
        facts.push(what_the_old_schema_demands(rule.message(), &mut world));
        Formula::All(facts).is_impossible(&budget)
    }

    /// Whether every old value meets the constraint.
    ///
    /// That has what a junctor's branch may have, such as `required` or `oneOf`.
    pub fn keeps_constraint(self, constraint: &Schema) -> bool {
        let budget = Budget::new(MOST_STEPS);
        let mut world = World::new(&budget);
        let this = Place::top(SELF, self);
        world.meet(&this);

        let failure = junctors::may_fit(constraint, &this, false, &mut world);
        let facts = vec![failure, what_the_old_schema_demands(None, &mut world)];
        Formula::All(facts).is_impossible(&budget)
    }
}

fn old_rules_about_updates(this: &Place, message: Option<&str>, world: &mut World<'_>) -> Formula {
    let Some(old) = this.unchanged_old() else {
        return Formula::TRUE;
    };

    let mut facts = Vec::new();
    for rule in premises::choose(old, message, world.fields_met_in(this)) {
        if let Some(program) = cel::compile(rule)
            && program.mentions.old_self
            && !rule.has_optional_old_self()
        {
            facts.push(rules::may_be(&program.expression, Claim::TRUE, world));
        }
    }
    Formula::All(facts)
}

/// States the old rules and junctors of each place that has come up so far.
///
/// `message` is that of the rule which is to be proved.
fn what_the_old_schema_demands(message: Option<&str>, world: &mut World<'_>) -> Formula {
    let mut facts = Vec::new();
    for place in world.places_met() {
        let Some(old) = &place.old else {
            continue;
        };

        let is_unchanged = place.unchanged_old().is_some();
        let mut demands = Vec::new();
        if is_unchanged {
            demands.push(junctors::may_fit_junctors(old, &place, true, world));
        }
        world.bind(SELF, place.clone());
        let premises = premises::choose(old, message, world.fields_met_in(&place));
        for program in premises.into_iter().filter_map(cel::compile) {
            let still_holds =
                is_unchanged || reads_only_what_is_unchanged(&program.expression, &place);
            if still_holds && !program.mentions.old_self {
                demands.push(rules::may_be(&program.expression, Claim::TRUE, world));
            }
        }
        world.unbind();
        facts.push(place.absent.clone().or(Formula::All(demands)));
    }
    Formula::All(facts)
}

fn reads_only_what_is_unchanged(rule: &Expr, place: &Place) -> bool {
    let variables = Reading::of(rule);
    variables
        .parts
        .get(SELF)
        .is_some_and(|read| place.is_unchanged_in(read))
}
