//! Finds the values that a package declares for a type.

use crdbook_core::model::KnownValue;
use foldhash::HashSet;
use serde_json::Value;

use super::package::{Declared, Packages};
use super::resolve::{Home, NameScope, Resolved};
use super::syntax::{Constant, ConstantValue, is_exported};

/// `const A = B` and `const B = A` would lead on for ever.
const MOST_NAMES_IN_A_ROW: usize = 16;

/// Lists the exported constants of a type, and of those that it was defined from.
pub fn of_type<'a>(resolved: &Resolved<'a>, packages: &'a dyn Packages) -> Vec<KnownValue> {
    let declarations = resolved.declarations.iter();
    let constants = declarations.flat_map(|declared| {
        declared
            .package
            .constants_of_type(&declared.declaration.name)
    });
    known_values(
        constants.filter(|constant| is_exported(&constant.declaration.name)),
        packages,
    )
}

/// Gives each value once. Of two constants with one value, one with a comment is preferred.
pub fn known_values<'a>(
    constants: impl Iterator<Item = Declared<'a, Constant>>,
    packages: &'a dyn Packages,
) -> Vec<KnownValue> {
    let mut values = Vec::new();
    for constant in constants {
        if let Some(value) = value_of(constant, packages) {
            values.push(KnownValue {
                value,
                comment: constant.declaration.comment.text.clone(),
            });
        }
    }

    let commented = values.iter().filter(|known| !known.comment.is_empty());
    let commented: HashSet<Value> = commented.map(|known| known.value.clone()).collect();
    values.retain(|known| !known.comment.is_empty() || !commented.contains(&known.value));

    let mut seen = HashSet::default();
    values.retain(|known| seen.insert(known.value.clone()));
    values
}

/// Returns `None` for a value that only a compiler could work out, or that is in another module.
pub fn value_of<'a>(
    mut constant: Declared<'a, Constant>,
    packages: &'a dyn Packages,
) -> Option<Value> {
    for _ in 0..MOST_NAMES_IN_A_ROW {
        let other = match &constant.declaration.value {
            ConstantValue::Literal(value) => return Some(value.clone()),
            ConstantValue::Same(other) => other,
            ConstantValue::Unknown { .. } => return None,
        };

        let home = match &other.qualifier {
            Some(qualifier) => NameScope::of(constant).home_of(qualifier, packages),
            None => Home::Package(constant.package),
        };
        let Home::Package(package) = home else {
            return None;
        };
        constant = package.constant_named(&other.name)?;
    }
    None
}
