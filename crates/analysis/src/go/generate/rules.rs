//! Makes the rules and choices that markers ask for.

use crdbook_core::model::{CelRule, Schema, Shared};
use serde_json::Map;

use super::arguments;
use super::bad_markers::MarkerFault;

/// Reads the argument of `XValidation`.
pub fn written(argument: &str) -> Result<CelRule, MarkerFault> {
    let mut rule = None;
    let mut options = Map::new();
    for (name, text) in arguments::named(argument)? {
        match name {
            "rule" => rule = Some(arguments::string(text)?),
            "message" | "messageExpression" | "reason" | "fieldPath" => {
                options.insert(name.to_owned(), arguments::string(text)?.into());
            }
            "optionalOldSelf" => {
                options.insert(name.to_owned(), arguments::flag(text)?.into());
            }
            _ => return Err(MarkerFault::UnknownOption),
        }
    }

    let rule = rule.ok_or(MarkerFault::MissingOption("rule"))?;
    Ok(CelRule { rule, options })
}

pub fn immutable() -> CelRule {
    with_message("self == oldSelf".to_owned(), "cannot be changed".to_owned())
}

/// A field's own rule does not run once the field is gone, so its parent has to forbid that.
///
/// There is no such rule for a name that CEL would have to escape.
pub fn stays_set(field: &str) -> Option<CelRule> {
    let is_plain = field.chars().all(|letter| letter.is_ascii_alphanumeric());
    is_plain.then(|| {
        with_message(
            format!("has(self.{field}) || !has(oldSelf.{field})"),
            format!("{field} cannot be removed once it is set"),
        )
    })
}

pub fn exactly_one_of(argument: &str) -> Result<Shared, MarkerFault> {
    Ok(one_of(each_required(argument)?))
}

pub fn at_least_one_of(argument: &str) -> Result<Shared, MarkerFault> {
    let choice = Schema {
        any_of: each_required(argument)?.into(),
        ..Schema::default()
    };
    Ok(choice.share())
}

/// Exactly one must hold: one of the fields is set, or none is.
pub fn at_most_one_of(argument: &str) -> Result<Shared, MarkerFault> {
    let none = Schema {
        not: Some(at_least_one_of(argument)?),
        ..Schema::default()
    };
    let mut branches = each_required(argument)?;
    branches.push(none.share());
    Ok(one_of(branches))
}

fn with_message(rule: String, message: String) -> CelRule {
    let options = Map::from_iter([("message".to_owned(), message.into())]);
    CelRule { rule, options }
}

fn one_of(branches: Vec<Shared>) -> Shared {
    let choice = Schema {
        one_of: branches.into(),
        ..Schema::default()
    };
    choice.share()
}

/// Makes a branch for each of the named fields, which says that it is set.
fn each_required(argument: &str) -> Result<Vec<Shared>, MarkerFault> {
    let mut branches = Vec::new();
    for name in arguments::strings(argument)? {
        let branch = Schema {
            required: [name].into(),
            ..Schema::default()
        };
        branches.push(branch.share());
    }
    Ok(branches)
}
