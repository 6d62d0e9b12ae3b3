//! `semver()` and what can be done with a version.

use std::sync::Arc;

use semver::Version;

use super::comparisons;
use super::conversions::parsed;
use crate::validate::cel::function::{Function, function, method};
use crate::validate::cel::stop::Evaluated;
use crate::validate::cel::types::Type::{Bool, Int, Semver, Text};
use crate::validate::cel::value::Value;

pub fn functions() -> Vec<Function> {
    let mut functions = vec![
        function("semver", &[Text], Semver, to_version),
        function("semver", &[Text, Bool], Semver, to_version),
        function("isSemver", &[Text], Bool, is_version),
        function("isSemver", &[Text, Bool], Bool, is_version),
        method("major", &[Semver], Int, |a| {
            Ok(Value::Int(a[0].semver()?.major as i64))
        }),
        method("minor", &[Semver], Int, |a| {
            Ok(Value::Int(a[0].semver()?.minor as i64))
        }),
        method("patch", &[Semver], Int, |a| {
            Ok(Value::Int(a[0].semver()?.patch as i64))
        }),
    ];
    functions.extend(comparisons::methods_of(&Semver));
    functions
}

/// A second argument of `true` also takes such forms as `v1.02`.
fn to_version(arguments: &[Value]) -> Evaluated {
    let is_lenient = arguments.get(1).map_or(Ok(false), Value::flag)?;
    parsed(&arguments[0], "a semantic version", |text| {
        let version = if is_lenient {
            Version::parse(&normalised(text))
        } else {
            Version::parse(text)
        };
        version.ok().map(Arc::new).map(Value::Semver)
    })
}

fn is_version(arguments: &[Value]) -> Evaluated {
    Ok(to_version(arguments).is_ok().into())
}

/// Drops a leading `v` and leading zeros, and adds the numbers that are missing.
fn normalised(text: &str) -> String {
    let numbers = text.strip_prefix('v').unwrap_or(text);
    let mut parts: Vec<String> = numbers.splitn(3, '.').map(without_leading_zeros).collect();
    parts.resize(3, "0".to_owned());
    parts.join(".")
}

fn without_leading_zeros(part: &str) -> String {
    let rest = part.trim_start_matches('0');
    if part.len() <= 1 {
        part.to_owned()
    } else if rest.starts_with(|c: char| c.is_ascii_digit()) {
        rest.to_owned()
    } else {
        format!("0{rest}")
    }
}
