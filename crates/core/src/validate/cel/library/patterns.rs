//! `matches`, `find` and `findAll`.

use std::sync::Arc;

use super::strings::limit;
use crate::validate::cel::function::{Function, function, method, product_of_weights};
use crate::validate::cel::stop::{Evaluated, Stop, error};
use crate::validate::cel::types::Type::{Bool, Int, Text};
use crate::validate::cel::types::list;
use crate::validate::cel::value::Value;
use crate::validate::pattern::{self, Matcher, Unusable};

/// The second argument of each of these is a pattern.
pub const TAKING_A_PATTERN: [&str; 3] = ["matches", "find", "findAll"];

pub fn functions() -> Vec<Function> {
    vec![
        function("matches", &[Text, Text], Bool, matches).taking(product_of_weights),
        method("matches", &[Text, Text], Bool, matches).taking(product_of_weights),
        method("find", &[Text, Text], Text, find).taking(steps_of_finding),
        method("findAll", &[Text, Text], list(Text), find_all).taking(steps_of_finding_all),
        method("findAll", &[Text, Text, Int], list(Text), find_all).taking(steps_of_finding_all),
    ]
}

fn matches(arguments: &[Value]) -> Evaluated {
    Ok(matcher(&arguments[1])?
        .is_match(arguments[0].text()?)
        .into())
}

fn find(arguments: &[Value]) -> Evaluated {
    let found = matcher(&arguments[1])?.find(arguments[0].text()?, 1);
    Ok(found.first().copied().unwrap_or_default().into())
}

fn find_all(arguments: &[Value]) -> Evaluated {
    let most = limit(arguments.get(2))?;
    let found = matcher(&arguments[1])?.find(arguments[0].text()?, most);
    Ok(found.into_iter().collect())
}

/// Finding also needs the offset of each character.
fn steps_of_finding(arguments: &[Value]) -> usize {
    product_of_weights(arguments).saturating_add(arguments[0].text().map_or(0, str::len))
}

/// Each character may be a match, and the search for each may read all of the text.
fn steps_of_finding_all(arguments: &[Value]) -> usize {
    let searches = arguments[0].weight().saturating_pow(2);
    steps_of_finding(arguments).saturating_add(searches)
}

fn matcher(source: &Value) -> Evaluated<Arc<Matcher>> {
    pattern::compile(source.text()?).map_err(|unusable| match unusable {
        Unusable::Invalid(reason) => error(format!("the pattern {reason}")),
        Unusable::Unsupported => Stop::Unsupported,
    })
}
