//! Dates, times and durations as Go and Kubernetes read them. A duration counts nanoseconds.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveTime};
use regex::regex;

pub const MILLISECOND: i64 = 1_000_000;
pub const SECOND: i64 = 1000 * MILLISECOND;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

pub type Timestamp = DateTime<FixedOffset>;

/// Reads `2024-02-29`.
pub fn date(text: &str) -> Option<NaiveDate> {
    let form = regex!("^[0-9]{4}-[0-9]{2}-[0-9]{2}$");
    text.parse().ok().filter(|_| form.is_match(text))
}

/// Whether the text has the format `date-time`, which is looser than [`timestamp`].
pub fn is_date_time(text: &str) -> bool {
    let time_of_day =
        regex!("^([01][0-9]|2[0-3])(:[0-5][0-9]){2}(.[0-9]+)?([Zz]|[+-][0-9]{2}:[0-9]{2})$");
    let mut parts = text.split(['T', 't']);
    parts.next().and_then(date).is_some()
        && parts.next().is_some_and(|time| time_of_day.is_match(time))
}

/// Reads a time of RFC 3339 as Go does, which takes an hour of one digit and a decimal comma.
pub fn timestamp(text: &str) -> Option<Timestamp> {
    let time_of_day =
        regex!("^([0-9]{1,2}(?::[0-5][0-9]){2}(?:[.,][0-9]+)?)(Z|[+-][0-9]{2}:[0-9]{2})$");
    let (day, rest) = text.split_once('T')?;
    let (_, [time, zone]) = time_of_day.captures(rest)?.extract();
    let time: NaiveTime = time.replace(',', ".").parse().ok()?;
    let offset: FixedOffset = zone.replace('Z', "+00:00").parse().ok()?;
    date(day)?
        .and_time(time)
        .and_local_timezone(offset)
        .single()
}

/// Reads a duration as Go does, such as `1h30m` or `-1.5s`.
pub fn duration(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if unsigned == "0" {
        return Some(0);
    }
    if unsigned.is_empty() {
        return None;
    }

    let mut total: i128 = 0;
    let mut rest = unsigned;
    while !rest.is_empty() {
        let (number, after_number) = rest.split_at(rest.find(|c| !is_part_of_number(c))?);
        let end_of_unit = after_number.find(is_part_of_number);
        let (unit, after_unit) = after_number.split_at(end_of_unit.unwrap_or(after_number.len()));
        total += nanoseconds_of(number, go_unit(unit)?)?;
        rest = after_unit;
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    i64::try_from(sign * total).ok()
}

fn is_part_of_number(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}

fn nanoseconds_of(number: &str, unit: i64) -> Option<i128> {
    // This refuses a lone point, and a second one.
    number.parse::<f64>().ok()?;

    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let whole: u64 = format!("0{whole}").parse().ok()?;
    // Further digits could not add a nanosecond.
    let fraction = &fraction[..fraction.len().min(18)];
    let numerator: i128 = format!("0{fraction}").parse().ok()?;

    let unit = i128::from(unit);
    Some(i128::from(whole) * unit + numerator * unit / 10_i128.pow(fraction.len() as u32))
}

fn go_unit(unit: &str) -> Option<i64> {
    match unit {
        "ns" => Some(1),
        "us" | "\u{b5}s" | "\u{3bc}s" => Some(1000),
        "ms" => Some(MILLISECOND),
        "s" => Some(SECOND),
        "m" => Some(MINUTE),
        "h" => Some(HOUR),
        _ => None,
    }
}

/// Reads the format `duration`. It also takes any text in which a number has a unit, as `3 days`.
pub fn lenient_duration(text: &str) -> Option<i64> {
    let number_with_unit = regex!("([0-9]+)[\t\n\x0c\r ]*([A-Za-z\u{b5}]+)");

    if let Some(exact) = duration(text) {
        return Some(exact);
    }
    let mut total: Option<i64> = None;
    for amount in number_with_unit.captures_iter(text) {
        let number: i64 = amount[1].parse().ok()?;
        if let Some(unit) = spoken_unit(&amount[2].to_lowercase()) {
            total = Some(total.unwrap_or(0).wrapping_add(number.wrapping_mul(unit)));
        }
    }
    total
}

fn spoken_unit(word: &str) -> Option<i64> {
    const STEMS: [(&str, i64); 8] = [
        ("nano", 1),
        ("micro", 1000),
        ("milli", MILLISECOND),
        ("sec", SECOND),
        ("min", MINUTE),
        ("hour", HOUR),
        ("day", DAY),
        ("week", 7 * DAY),
    ];

    let by_stem = STEMS.iter().find(|(stem, _)| word.starts_with(stem));
    match word {
        "hr" => Some(HOUR),
        "d" => Some(DAY),
        "w" | "wk" => Some(7 * DAY),
        _ => go_unit(word).or(by_stem.map(|(_, unit)| *unit)),
    }
}
