//! Finds the condition types and reasons that a package declares for a list of conditions.
//!
//! Kubernetes' `Condition` holds both as plain strings, so only their names tie the constants to
//! it. `RouteConditionReason` is for the conditions of `RouteParentStatus`, and `WidgetReady` is
//! not for a Gadget.

use super::constants::known_values;
use super::package::{Declared, Package, Packages};
use super::syntax::{Constant, TypeDeclaration, TypeExpression};
use crate::model::KnownValue;
use crate::text::words;

/// The two fields of a condition that have known values.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Type,
    Reason,
}

/// Where a list of conditions stands.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// The name of the struct that has the list.
    pub holder: &'a str,
    pub kind: &'a str,
    pub package: &'a Package,
}

struct Candidate<'a> {
    constant: Declared<'a, Constant>,
    /// What its type's name has before "Condition", such as `Route`. It may be empty.
    family: &'a str,
}

pub fn values<'a>(part: Part, owner: Owner<'a>, packages: &'a dyn Packages) -> Vec<KnownValue> {
    let all: Vec<Candidate<'a>> = owner
        .package
        .all_constants()
        .filter_map(|constant| candidate(constant, part))
        .collect();
    let family = longest_family_of(owner.holder, &all).or(longest_family_of(owner.kind, &all));
    let kinds: Vec<Vec<String>> = owner
        .package
        .all_types()
        .filter(|declared| is_kind(declared))
        .map(|declared| words(&declared.name))
        .collect();

    let fitting = all.iter().filter(|candidate| match candidate.family {
        "" => !is_for_another_kind(&candidate.constant.declaration.name, owner.kind, &kinds),
        own_family => Some(own_family) == family,
    });
    let mut values = known_values(fitting.map(|candidate| candidate.constant), packages);
    values.retain(|known| known.value.is_string());
    values
}

/// A constant counts by the name of its type or, if it is a plain string, by its own.
fn candidate(constant: Declared<'_, Constant>, part: Part) -> Option<Candidate<'_>> {
    let declaration = constant.declaration;
    let type_name = declaration
        .constant_type
        .as_ref()
        .map(|name| name.name.as_str());

    let family = match (type_name, part) {
        (None | Some("string"), _) => {
            (part_named_in(&declaration.name) == Some(part)).then_some("")?
        }
        (Some(name), Part::Type) => name
            .strip_suffix("ConditionType")
            .or(name.strip_suffix("Condition"))?,
        (Some("Reason"), Part::Reason) => "",
        (Some(name), Part::Reason) => name.strip_suffix("ConditionReason")?,
    };
    Some(Candidate { constant, family })
}

fn part_named_in(constant: &str) -> Option<Part> {
    let words = words(constant);
    let has_word = |wanted: &str| words.iter().any(|word| word == wanted);

    if has_word("message") || has_word("event") {
        None
    } else if has_word("reason") {
        Some(Part::Reason)
    } else if has_word("condition") && !has_word("status") {
        Some(Part::Type)
    } else {
        None
    }
}

/// `GatewayClassStatus` belongs to the family `GatewayClass`, and not to `Gateway`.
fn longest_family_of<'a>(name: &str, candidates: &[Candidate<'a>]) -> Option<&'a str> {
    let families = candidates.iter().map(|candidate| candidate.family);
    families
        .filter(|family| !family.is_empty() && name.contains(family))
        .max_by_key(|family| family.len())
}

/// Whether the longest name of a kind that the constant's name holds is not that of `own_kind`.
fn is_for_another_kind(constant: &str, own_kind: &str, kinds: &[Vec<String>]) -> bool {
    let constant = words(constant);
    let named = kinds.iter().filter(|kind| {
        !kind.is_empty()
            && constant
                .windows(kind.len())
                .any(|run| run == kind.as_slice())
    });
    named
        .max_by_key(|kind| kind.len())
        .is_some_and(|kind| *kind != words(own_kind))
}

fn is_kind(declaration: &TypeDeclaration) -> bool {
    let TypeExpression::Struct(fields) = &declaration.definition else {
        return false;
    };
    fields.iter().any(|field| matches!(&field.field_type, TypeExpression::Named { name, .. } if name.name == "TypeMeta"))
}
