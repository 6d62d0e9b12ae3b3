//! Finds the condition types and reasons that a package declares for a list of conditions.
//!
//! Kubernetes' `Condition` holds both as plain strings, so only their names tie the constants to
//! it. `RouteConditionReason` is for the conditions of `RouteParentStatus`, and `WidgetReady` is
//! not for a Gadget.

use crdbook_core::model::KnownValue;
use crdbook_core::util::text::words;

use super::constants::known_values;
use super::members::Members;
use super::package::{Declared, Package, Packages};
use super::resolve::Resolved;
use super::syntax::{Constant, StructField, TypeDeclaration, TypeExpression};

/// The two fields of a condition that have known values.
#[derive(Clone, Copy, PartialEq)]
pub enum ConditionField {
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
    /// What its type's name has before "Condition", such as `Route`, if it has anything.
    family: Option<&'a str>,
}

pub fn values<'a>(
    field: ConditionField,
    owner: Owner<'a>,
    packages: &'a dyn Packages,
) -> Vec<KnownValue> {
    let all: Vec<Candidate<'a>> = owner
        .package
        .all_constants()
        .filter_map(|constant| candidate(constant, field))
        .collect();
    let family = longest_family_of(owner.holder, &all).or(longest_family_of(owner.kind, &all));
    let kinds: Vec<&str> = owner
        .package
        .all_types()
        .filter(|declared| is_kind_with_conditions(*declared, packages))
        .map(|declared| declared.declaration.name.as_str())
        .collect();

    let fitting = all.iter().filter(|candidate| match candidate.family {
        Some(_) => candidate.family == family,
        None => !is_for_another_kind(candidate.constant, owner.kind, &kinds),
    });
    let mut values = known_values(fitting.map(|candidate| candidate.constant), packages);
    values.retain(|known| known.value.is_string());
    values
}

/// A constant counts by the name of its type or, if it is a plain string, by its own.
fn candidate(constant: Declared<'_, Constant>, field: ConditionField) -> Option<Candidate<'_>> {
    let declaration = constant.declaration;
    let type_name = declaration
        .constant_type
        .as_ref()
        .map(|name| name.name.as_str());

    let prefix = match (type_name, field) {
        (None | Some("string"), _) if field_named_in(&declaration.name) == Some(field) => None,
        (None | Some("string"), _) => return None,
        (Some("Reason"), ConditionField::Reason) => None,
        (Some(name), ConditionField::Reason) => Some(name.strip_suffix("ConditionReason")?),
        (Some(name), ConditionField::Type) => {
            let without_type = name.strip_suffix("Type").unwrap_or(name);
            Some(without_type.strip_suffix("Condition")?)
        }
    };
    let family = prefix.filter(|prefix| !prefix.is_empty());
    Some(Candidate { constant, family })
}

fn field_named_in(constant: &str) -> Option<ConditionField> {
    let words = words(constant);
    let has_word = |wanted: &str| words.iter().any(|word| word == wanted);

    if has_word("message") || has_word("event") {
        None
    } else if has_word("reason") {
        Some(ConditionField::Reason)
    } else if has_word("condition") && !has_word("status") {
        Some(ConditionField::Type)
    } else {
        None
    }
}

/// `GatewayClassStatus` belongs to the family `GatewayClass`, and not to `Gateway`.
fn longest_family_of<'a>(name: &str, candidates: &[Candidate<'a>]) -> Option<&'a str> {
    let families = candidates.iter().filter_map(|candidate| candidate.family);
    families
        .filter(|family| name.contains(family))
        .max_by_key(|family| family.len())
}

/// The longest name of a kind in the constant's own name decides. Without one, the kinds in its
/// comment do, or else those that its file declares.
fn is_for_another_kind(declared: Declared<'_, Constant>, own_kind: &str, kinds: &[&str]) -> bool {
    let constant = declared.declaration;
    let name = words(&constant.name);
    let in_name = kinds.iter().filter(|kind| holds_run(&name, &words(kind)));
    if let Some(longest) = in_name.clone().map(|kind| kind.len()).max() {
        return !in_name
            .filter(|kind| kind.len() == longest)
            .any(|kind| *kind == own_kind);
    }

    let comment = &constant.comment.text;
    let in_comment: Vec<&str> = comment
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| kinds.contains(word))
        .collect();
    if !in_comment.is_empty() {
        return !in_comment.contains(&own_kind);
    }

    let types = declared.file.types.iter().map(|own| own.name.as_str());
    let in_file: Vec<&str> = types.filter(|name| kinds.contains(name)).collect();
    !in_file.is_empty() && !in_file.contains(&own_kind)
}

fn holds_run(words: &[String], run: &[String]) -> bool {
    !run.is_empty() && words.windows(run.len()).any(|window| window == run)
}

/// A kind without conditions can claim no constant: `BackupFailed` may well be a Cluster's.
fn is_kind_with_conditions<'a>(
    declared: Declared<'a, TypeDeclaration>,
    packages: &'a dyn Packages,
) -> bool {
    let TypeExpression::Struct(fields) = &declared.declaration.definition else {
        return false;
    };
    if !fields.iter().any(is_type_meta) {
        return false;
    }

    let members = Members::of(&Resolved::of(declared, packages).shape, packages);
    members.fields_by_name().values().any(|section| {
        let inner = Members::of(&section.field_type.resolve(packages).shape, packages);
        inner.fields_by_name().contains_key("conditions")
    })
}

fn is_type_meta(field: &StructField) -> bool {
    matches!(&field.field_type, TypeExpression::Named { name, .. } if name.name == "TypeMeta")
}
