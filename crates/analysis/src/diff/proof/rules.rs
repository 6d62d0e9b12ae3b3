//! Writes down what must be so if a CEL expression has a certain outcome.

use cel::common::ast::operators::{ADD, EQUALS, LOGICAL_NOT, NOT_EQUALS};
use crdbook_core::validate::cel::{Access, Call, Choice, Expr, Loop, LoopKind, Selection, Value};

use super::claim::Claim;
use super::formula::Formula;
use super::numbers::Number;
use super::place::Place;
use super::world::World;
use super::{cases, identity};
use crate::diff::comparison::{NumberComparison, is_comparison};
use crate::diff::uniqueness::Distinct;

/// The formula is true of every value for which the claim is. It may be true of others too.
pub fn may_be(expression: &Expr, claim: Claim, world: &mut World<'_>) -> Formula {
    world.budget.spend(1);
    if world.budget.is_spent() {
        return Formula::TRUE;
    }

    if let Some(formula) = of_ban_on_repeats(expression, claim, world) {
        return formula;
    }

    let by_structure = match expression {
        Expr::And(operands) => Some(of_operands(operands, claim.value, claim, world)),
        Expr::Or(operands) => Some(of_operands(operands, !claim.value, claim, world)),
        Expr::Choice(choice) => Some(of_choice(choice, claim, world)),
        Expr::Call(call) => of_call(call, claim, world),
        Expr::Loop(each) => of_loop(each, claim, world)
            .map(|formula| formula.and(claim.about(identity::of(expression, world)))),
        Expr::Field(field) => of_test_in_item(field, claim, world),
        _ => None,
    };
    by_structure.unwrap_or_else(|| cases::may_be(expression, claim, world))
}

/// Knows a rule against repeats in a list whose type has ruled them out.
fn of_ban_on_repeats(expression: &Expr, claim: Claim, world: &mut World<'_>) -> Option<Formula> {
    let (each, distinct) = Distinct::demanded_by(expression)?;
    let range = range_of(each, world)?;
    distinct.follows_from(range.unchanged_old()?).then(|| {
        let has_the_value = range.present.and(Formula::constant(claim.value));
        claim.met_by(has_the_value, range.absent)
    })
}

fn of_operands(operands: &[Expr], needs_all: bool, claim: Claim, world: &mut World<'_>) -> Formula {
    let parts = operands.iter().map(|operand| may_be(operand, claim, world));
    Formula::joined(needs_all, parts.collect())
}

fn of_choice(choice: &Choice, claim: Claim, world: &mut World<'_>) -> Formula {
    let condition = &choice.condition;
    let first = may_be(condition, Claim::TRUE, world).and(may_be(&choice.if_true, claim, world));
    let second = may_be(condition, Claim::FALSE, world).and(may_be(&choice.if_false, claim, world));
    claim.met_by(first.or(second), may_fail(condition, world))
}

/// Knows `has(self[0].a)`. Any other test is run case by case.
fn of_test_in_item(test: &Selection, claim: Claim, world: &mut World<'_>) -> Option<Formula> {
    if test.access != Access::Test || !matches!(test.object, Expr::Call(_)) {
        return None;
    }
    let item = world
        .place_of(&test.object)
        .filter(|item| item.old.is_some())?;
    let field = world.field(&item, &test.name);
    let has_the_value = match claim.value {
        true => field.present,
        false => item.present.and(field.absent),
    };
    Some(claim.met_by(has_the_value, item.absent))
}

fn may_fail(expression: &Expr, world: &mut World<'_>) -> Formula {
    may_be(expression, Claim::NOT_TRUE, world).and(may_be(expression, Claim::NOT_FALSE, world))
}

fn of_call(call: &Call, claim: Claim, world: &mut World<'_>) -> Option<Formula> {
    match (call.name.as_str(), &call.arguments[..]) {
        (LOGICAL_NOT, [operand]) => Some(may_be(operand, claim.negated(), world)),
        (EQUALS, [a, b]) if is_test(a) && is_test(b) => Some(of_equal_tests(a, b, claim, world)),
        (NOT_EQUALS, [a, b]) if is_test(a) && is_test(b) => {
            Some(of_equal_tests(a, b, claim.negated(), world))
        }
        _ => {
            let comparison = NumberComparison::of(call)?;
            let number = number_of(comparison.term, world)?;
            Some(number.may_compare(&comparison, claim))
        }
    }
}

/// Whether the form of an expression shows that its value is true or false.
fn is_test(expression: &Expr) -> bool {
    match expression {
        Expr::And(_) | Expr::Or(_) => true,
        Expr::Field(field) => field.access == Access::Test,
        Expr::Call(call) => is_comparison(call) || call.name == LOGICAL_NOT,
        Expr::Loop(each) => matches!(each.kind, LoopKind::All | LoopKind::Exists),
        _ => false,
    }
}

fn of_equal_tests(a: &Expr, b: &Expr, claim: Claim, world: &mut World<'_>) -> Formula {
    let mut ways = Vec::new();
    for first in [true, false] {
        let second = Claim::exactly(first == claim.value);
        ways.push(may_be(a, Claim::exactly(first), world).and(may_be(b, second, world)));
    }
    claim.met_by(
        Formula::Any(ways),
        may_fail(a, world).or(may_fail(b, world)),
    )
}

fn of_loop(each: &Loop, claim: Claim, world: &mut World<'_>) -> Option<Formula> {
    let range = range_of(each, world)?;
    let is_about_every_member = match each.kind {
        LoopKind::All => claim.value,
        LoopKind::Exists => !claim.value,
        // If no member passes the test, the result is false.
        LoopKind::ExistsOne if claim.value || claim.or_fails => {
            let has_one = of_some_member(each, &range, &each.body, Claim::NOT_FALSE, world);
            let has_the_value = has_one.or(Formula::constant(!claim.value));
            return Some(claim.met_by(has_the_value, range.absent));
        }
        _ => return None,
    };

    let of_members = if is_about_every_member {
        let mut parts = vec![range.present.clone()];
        for member in world.members_of(&range) {
            let in_round = of_round(each, &member, &each.body, claim, world);
            parts.push(member.absent.or(in_round));
        }
        Formula::All(parts)
    } else {
        of_some_member(each, &range, &each.body, claim, world)
    };
    Some(claim.met_by(of_members, range.absent))
}

/// A loop over a value that is known is better run than reasoned about.
fn range_of(each: &Loop, world: &mut World<'_>) -> Option<Place> {
    world
        .place_of(&each.range)
        .filter(|range| !range.is_fixed())
}

fn of_some_member(
    each: &Loop,
    range: &Place,
    test: &Expr,
    claim: Claim,
    world: &mut World<'_>,
) -> Formula {
    let member = world.some_member(range);
    let in_round = of_round(each, &member, test, claim, world);
    member.present.and(in_round)
}

fn of_round(
    each: &Loop,
    member: &Place,
    test: &Expr,
    claim: Claim,
    world: &mut World<'_>,
) -> Formula {
    let range = world.place_of(&each.range);
    let is_list = range.is_some_and(|range| range.is_list());
    let key = Place::unknown(("key", member.id));

    let variables = match &each.second {
        Some(second) => vec![(&each.first, key), (second, member.clone())],
        None if is_list => vec![(&each.first, member.clone())],
        None => vec![(&each.first, key)],
    };
    for (name, place) in &variables {
        world.bind(name, place.clone());
    }
    let formula = may_be(test, claim, world);
    for _ in &variables {
        world.unbind();
    }
    formula
}

/// Knows a field that is an integer, the size of a field or a filtered list, and sums of those.
fn number_of(term: &Expr, world: &mut World<'_>) -> Option<Number> {
    match term {
        Expr::Literal(Value::Int(constant)) => {
            let variable = identity::of(term, world);
            Some(Number::within(
                variable,
                *constant..=*constant,
                Formula::FALSE,
            ))
        }
        Expr::Choice(choice) => either_number(term, choice, world),
        Expr::Call(call) => match (call.name.as_str(), &call.arguments[..]) {
            ("size", [counted @ Expr::Loop(each)]) => count_of(counted, each, world),
            ("size", [measured]) => Number::size_of(&world.place_of(measured)?),
            (ADD, [a, b]) => sum_of(term, number_of(a, world)?, number_of(b, world)?, world),
            _ => None,
        },
        _ => Number::of_integer(&world.place_of(term)?),
    }
}

/// Returns `None` if the sum could overflow.
fn sum_of(sum: &Expr, a: Number, b: Number, world: &World<'_>) -> Option<Number> {
    let least = a.range.start().checked_add(*b.range.start())?;
    let most = a.range.end().checked_add(*b.range.end())?;
    let variable = identity::of(sum, world);
    Some(Number::within(variable, least..=most, a.fails.or(b.fails)))
}

fn either_number(term: &Expr, choice: &Choice, world: &mut World<'_>) -> Option<Number> {
    let a = number_of(&choice.if_true, world)?;
    let b = number_of(&choice.if_false, world)?;
    let least = *a.range.start().min(b.range.start());
    let most = *a.range.end().max(b.range.end());

    let condition = &choice.condition;
    let fails = Formula::Any(vec![
        may_be(condition, Claim::TRUE, world).and(a.fails),
        may_be(condition, Claim::FALSE, world).and(b.fails),
        may_fail(condition, world),
    ]);
    Some(Number::within(
        identity::of(term, world),
        least..=most,
        fails,
    ))
}

fn count_of(counted: &Expr, each: &Loop, world: &mut World<'_>) -> Option<Number> {
    let only_filters = each.kind == LoopKind::ToList && each.body.is_variable(&each.first);
    let test = each.filter.as_ref().filter(|_| only_filters)?;
    let range = range_of(each, world)?;

    let variable = identity::of(counted, world);
    let one_passes = of_some_member(each, &range, test, Claim::TRUE, world);
    let is_positive = Formula::Within(variable, 1..=i64::MAX).and(one_passes);

    let member = world.some_member(&range);
    let one_fails = Formula::All(vec![
        of_round(each, &member, test, Claim::NOT_TRUE, world),
        of_round(each, &member, test, Claim::NOT_FALSE, world),
        member.present,
    ]);
    let most = Number::size_of(&range).map_or(i64::MAX, |size| *size.range.end());
    Some(Number {
        variable,
        range: 0..=most,
        has_value: range
            .present
            .and(Formula::equals(variable, 0).or(is_positive)),
        // No count is negative, so this tells a failure from every result.
        fails: Formula::equals(variable, -1).and(range.absent.or(one_fails)),
    })
}
