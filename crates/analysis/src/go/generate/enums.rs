//! Makes an enum of the constants of a type that is marked with `+enum`.

use crdbook_core::model::{Keyword, Schema, Type};
use foldhash::HashSet;
use serde_json::Value;

use super::bad_markers::MarkerFault;
use crate::go::comment::Comment;
use crate::go::constants;
use crate::go::marker::Marker;
use crate::go::package::{Declared, Packages};
use crate::go::resolve::Resolved;
use crate::go::syntax::{ConstantValue, TypeDeclaration};

/// Finds the marker that asks for the constants. A marker that lists the values wins over it.
pub fn marker_in(comment: &Comment) -> Option<&Marker> {
    if comment.has_marker("kubebuilder:validation:Enum") {
        return None;
    }
    let mut markers = comment.markers.iter();
    markers.find(|marker| {
        let argument = marker.argument("enum").or(marker.argument("k8s:enum"));
        argument.is_some_and(|argument| argument != "false")
    })
}

/// An enum that lacks a value would refuse valid manifests. So in any doubt, the type stays open.
pub fn allow_only_constants<'a>(
    resolved: &Resolved<'a>,
    packages: &'a dyn Packages,
    schema: &mut Schema,
) -> Result<(), MarkerFault> {
    let mut values = Vec::new();
    for declared in &resolved.declarations {
        if may_have_further_constants(*declared) {
            return Err(MarkerFault::UnreadableEnum);
        }
        for constant in declared
            .package
            .constants_of_type(&declared.declaration.name)
        {
            if !constant.declaration.comment.has_marker("k8s:enumExclude") {
                let value = constants::value_of(constant, packages);
                let value = value.filter(|value| is_as_in_json(value, schema));
                values.push(value.ok_or(MarkerFault::UnreadableEnum)?);
            }
        }
    }
    if values.is_empty() {
        return Err(MarkerFault::UnreadableEnum);
    }

    let mut seen = HashSet::default();
    values.retain(|value| seen.insert(value.clone()));
    schema.set(Keyword::Enum, values.into());
    Ok(())
}

/// `const Faster = Fast + "er"` has the type of `Fast`, without saying so.
fn may_have_further_constants(declared: Declared<'_, TypeDeclaration>) -> bool {
    let Declared {
        declaration,
        package,
        ..
    } = declared;
    let brings_the_type = |name: &String| {
        let constant = package.constant_named(name);
        let its_type = constant.and_then(|known| known.declaration.constant_type.as_ref());
        *its_type.map_or(name, |own| &own.name) == declaration.name
    };

    let all = package.all_constants().map(|constant| constant.declaration);
    let mut untyped = all.filter(|constant| constant.constant_type.is_none());
    package.is_incomplete
        || untyped.any(|constant| match &constant.value {
            ConstantValue::Unknown { summands } => summands.iter().any(brings_the_type),
            _ => false,
        })
}

/// A type with a `MarshalText` method writes its numbers as words, which only running it would tell.
fn is_as_in_json(value: &Value, schema: &Schema) -> bool {
    schema.declared_type != Some(Type::String) || value.is_string()
}
