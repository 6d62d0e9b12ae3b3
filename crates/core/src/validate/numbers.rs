//! Checks the bounds of a number, and what it must be a multiple of.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde_json::{Number, Value};

use super::violation::Violation;
use crate::model::{Keyword, Schema};

pub const TOO_WIDE: &str = "must fit in 32 bits";

/// The share by which a quotient of floats may miss a whole number.
const TOLERANCE: f64 = 1e-9;
/// Up to here, a float holds every whole number.
const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;

pub fn check(schema: &Schema, value: &Number) -> Vec<Violation> {
    let checks = [
        (Keyword::Minimum, check_minimum(schema, value)),
        (Keyword::Maximum, check_maximum(schema, value)),
        (Keyword::MultipleOf, check_multiple(schema, value)),
    ];
    let failed = checks
        .into_iter()
        .filter_map(|(keyword, message)| Some(Violation::certain(message?).of(keyword)));

    let mut violations = Vec::from_iter(failed);
    if is_past_32_bits(value) && schema.text(&Keyword::Format) == Some("int32") {
        violations.push(Violation::only_in_later_versions(TOO_WIDE));
    }
    violations
}

pub fn is_past_32_bits(value: &Number) -> bool {
    value
        .as_i64()
        .is_some_and(|whole| i32::try_from(whole).is_err())
}

fn check_minimum(schema: &Schema, value: &Number) -> Option<String> {
    let stated = schema.get(&Keyword::Minimum)?;
    let least = limit_for(value, stated)?;
    let order = compare(value, &least);
    match schema.flag(&Keyword::ExclusiveMinimum) {
        true if order.is_le() => Some(format!("must be greater than {least}")),
        false if order.is_lt() => Some(format!("must be at least {stated}")),
        _ => None,
    }
}

fn check_maximum(schema: &Schema, value: &Number) -> Option<String> {
    let stated = schema.get(&Keyword::Maximum)?;
    if value.is_i64() && overflows_as_maximum(stated) {
        return Some(format!(
            "cannot be a whole number, since `maximum: {stated}` overflows on an x86 server"
        ));
    }

    let most = limit_for(value, stated)?;
    let order = compare(value, &most);
    match schema.flag(&Keyword::ExclusiveMaximum) {
        true if order.is_ge() => Some(format!("must be less than {most}")),
        false if order.is_gt() => Some(format!("must be at most {stated}")),
        _ => None,
    }
}

/// The server holds a bound as a float, and the largest integer rounds up to one that is none.
pub fn overflows_as_maximum(stated: &Value) -> bool {
    stated.as_f64() >= Some(i64::MAX as f64)
}

/// Returns the whole numbers that a schema's bounds and format allow.
pub fn whole_numbers_of(schema: &Schema) -> RangeInclusive<i64> {
    let limit = |keyword| {
        let stated = schema.get(keyword)?;
        stated
            .as_i64()
            .or(stated.as_f64().map(|limit| limit as i64))
    };
    let least = limit(&Keyword::Minimum).map_or(i64::MIN, |least| {
        least.saturating_add(schema.flag(&Keyword::ExclusiveMinimum).into())
    });
    let most = limit(&Keyword::Maximum).map_or(i64::MAX, |most| {
        most.saturating_sub(schema.flag(&Keyword::ExclusiveMaximum).into())
    });

    if schema.text(&Keyword::Format) == Some("int32") {
        least.max(i32::MIN.into())..=most.min(i32::MAX.into())
    } else {
        least..=most
    }
}

/// Before the server compares a whole number with a limit, it cuts off the limit's fraction.
fn limit_for(value: &Number, stated: &Value) -> Option<Number> {
    let stated = stated.as_number()?;
    match stated.as_f64() {
        Some(limit) if value.is_i64() && limit.fract() != 0.0 => Some((limit as i64).into()),
        _ => Some(stated.clone()),
    }
}

fn check_multiple(schema: &Schema, value: &Number) -> Option<String> {
    let stated = schema.get(&Keyword::MultipleOf)?;
    let step = limit_for(value, stated)?;
    let fits = match (value.as_i64(), step.as_i64()) {
        (Some(_), Some(0)) if *stated != 0 => {
            return Some(format!(
                "cannot be a whole number, since the server then takes `multipleOf: {stated}` for 0"
            ));
        }
        (Some(value), Some(step)) => step > 0 && value % step == 0,
        _ => is_multiple_to_the_server(value.as_f64()?, step.as_f64()?),
    };
    (!fits).then(|| format!("must be a multiple of {step}"))
}

/// The server forgives a quotient that is a little above a whole number, but none below it.
fn is_multiple_to_the_server(value: f64, step: f64) -> bool {
    let quotient = if step < 1.0 {
        1.0 / step * value
    } else {
        value / step
    };
    let is_nearly_whole = quotient.fract() == 0.0
        || (quotient >= 1.0 && quotient.fract() / (quotient + quotient.trunc()) < TOLERANCE);
    step > 0.0 && quotient.abs() <= LARGEST_EXACT && is_nearly_whole
}

/// Exact for whole numbers, however large.
pub fn compare(a: &Number, b: &Number) -> Ordering {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => a
            .as_f64()
            .partial_cmp(&b.as_f64())
            .unwrap_or(Ordering::Equal),
    }
}

/// Whether one number is a multiple of the other on paper.
pub fn is_multiple(value: &Number, step: &Number) -> bool {
    if let (Some(value), Some(step)) = (value.as_i128(), step.as_i128()) {
        return value.checked_rem(step) == Some(0);
    }
    let ratio = value.as_f64().unwrap_or_default() / step.as_f64().unwrap_or_default();
    (ratio - ratio.round()).abs() < TOLERANCE
}
