//! Runs an expression for each way in which the fields that it reads can be set.
//!
//! A field is absent, has one of a few values, or has a value that is not known. Often the
//! expression does not need that value, and then its outcome is certain.

use crdbook_core::validate::cel::{self, Expr, Map, Stop, Value};

use super::claim::Claim;
use super::formula::Formula;
use super::identity;
use super::place::Place;
use super::reading::Reading;
use super::world::World;
use crate::diff::comparison::is_comparison;

const MOST_CASES: usize = 2048;
const STEPS_PER_CASE: usize = 20;

pub fn may_be(expression: &Expr, claim: Claim, world: &mut World<'_>) -> Formula {
    let identity = identity::of(expression, world);
    let variables = Reading::of(expression);
    let Some(cases) = cases_of_variables(&variables, world) else {
        return claim.about(identity);
    };

    let mut ways = Vec::new();
    for case in cases {
        let outcome = cel::evaluate_with(expression, case.values, world.budget).outcome;
        let meets_claim = match outcome.and_then(|value| value.flag()) {
            Ok(value) => Formula::constant(value == claim.value),
            Err(Stop::Error(_)) => Formula::constant(claim.or_fails),
            Err(Stop::Unsupported) if !case.may_fail && never_fails(expression) => {
                Claim::exactly(claim.value).about(identity)
            }
            Err(_) => claim.about(identity),
        };
        ways.push(meets_claim.and(Formula::All(case.facts)));
    }
    Formula::Any(ways)
}

/// One way in which some variables, or some fields of an object, can be set.
#[derive(Clone, Default)]
struct Case<'e> {
    facts: Vec<Formula>,
    values: Vec<(&'e str, Value)>,
    /// Whether something that the expression reads is absent or of any type, so that it may fail.
    may_fail: bool,
}

impl<'e> Case<'e> {
    fn of_value(name: &'e str, value: Value, fact: Formula) -> Self {
        Self {
            facts: vec![fact],
            values: vec![(name, value)],
            may_fail: false,
        }
    }

    fn with(&self, other: &Self) -> Self {
        Self {
            facts: [&self.facts[..], &other.facts].concat(),
            values: [&self.values[..], &other.values].concat(),
            may_fail: self.may_fail || other.may_fail,
        }
    }

    /// Gathers the values into an object of that name.
    fn into_object(self, name: &'e str) -> Self {
        let fields = self.values.into_iter();
        let fields = fields.map(|(field, value)| (field.into(), value));
        Self {
            values: vec![(name, Map::object(fields.collect()).into())],
            ..self
        }
    }
}

/// This and the functions below return `None` if there are too many cases.
fn cases_of_variables<'e>(reading: &Reading<'e>, world: &mut World<'_>) -> Option<Vec<Case<'e>>> {
    let mut cases = vec![Case::default()];
    for (name, part) in &reading.parts {
        // Any other name is that of a type, or is bound inside the expression.
        if let Some(place) = world.variable(name).cloned() {
            let own = cases_if_present(name, &place, part, world)?;
            cases = combined(&cases, &own, world)?;
        }
    }
    Some(cases)
}

fn cases_if_present<'e>(
    name: &'e str,
    place: &Place,
    reading: &Reading<'e>,
    world: &mut World<'_>,
) -> Option<Vec<Case<'e>>> {
    if let Some(values) = place
        .values()
        .filter(|_| reading.is_whole || place.is_fixed())
    {
        let convert = |value| cel::convert(place.new.as_deref(), &value);
        let cases = values.into_iter();
        let cases = cases.map(|(fact, value)| Case::of_value(name, convert(value), fact));
        return Some(cases.collect());
    }
    if reading.is_whole {
        let mut case = Case::of_value(name, Value::Unknown, Formula::TRUE);
        case.may_fail = !reading.parts.is_empty() || !place.has_one_type();
        return Some(vec![case]);
    }

    let mut cases = vec![Case::default()];
    for (field_name, part) in &reading.parts {
        let field = world.field(place, field_name);
        let own = cases_of_field(field_name, &field, part, world)?;
        cases = combined(&cases, &own, world)?;
    }
    Some(
        cases
            .into_iter()
            .map(|case| case.into_object(name))
            .collect(),
    )
}

fn cases_of_field<'e>(
    name: &'e str,
    field: &Place,
    reading: &Reading<'e>,
    world: &mut World<'_>,
) -> Option<Vec<Case<'e>>> {
    let mut cases = Vec::new();
    if !field.present.is_impossible(world.budget) {
        cases = cases_if_present(name, field, reading, world)?;
        for case in &mut cases {
            case.facts.push(field.present.clone());
        }
    }
    if !field.absent.is_impossible(world.budget) {
        cases.push(Case {
            facts: vec![field.absent.clone()],
            values: Vec::new(),
            may_fail: reading.is_whole || !reading.parts.is_empty(),
        });
    }
    Some(cases)
}

fn combined<'e>(
    these: &[Case<'e>],
    those: &[Case<'e>],
    world: &World<'_>,
) -> Option<Vec<Case<'e>>> {
    let count = these.len() * those.len();
    if count > MOST_CASES || world.budget.is_spent() {
        return None;
    }
    world.budget.spend(STEPS_PER_CASE * count);

    let pairs = these
        .iter()
        .flat_map(|this| those.iter().map(|that| this.with(that)));
    Some(pairs.collect())
}

/// Whether the expression has a value whenever the fields that it reads are set.
fn never_fails(expression: &Expr) -> bool {
    const SAFE_FUNCTIONS: [&str; 5] = ["contains", "endsWith", "lowerAscii", "size", "startsWith"];
    let is_safe = match expression {
        Expr::Literal(_) | Expr::Variable(_) | Expr::List(_) => true,
        Expr::Field(field) => matches!(field.object, Expr::Variable(_) | Expr::Field(_)),
        Expr::Call(call) if call.name == "matches" => {
            call.pattern().and_then(Expr::as_text).is_some()
        }
        Expr::Call(call) => is_comparison(call) || SAFE_FUNCTIONS.contains(&call.name.as_str()),
        _ => false,
    };
    is_safe && expression.parts().into_iter().all(never_fails)
}
