//! Finds the struct of a kind.

use crdbook_core::model::{Kind, KindKey, Schema, Version};

use super::annotate::fits;
use super::members::Members;
use super::package::{Declared, Package, Packages};
use super::resolve::{Resolved, Shape};
use super::syntax::TypeDeclaration;

/// Enough to tell a struct from a namesake: the kind's own fields, and those of its `spec`.
const LEVELS_TO_COMPARE: usize = 2;

/// What speaks for a struct. The first member weighs most.
#[derive(Default, PartialEq, PartialOrd)]
struct Merit {
    states_the_group: bool,
    shared_fields: usize,
    states_the_version: bool,
}

/// Finds the struct for one version of a kind, if there is one that fits its schema.
pub fn struct_of_version<'a>(
    kind: &Kind,
    version: &Version,
    packages: &'a dyn Packages,
) -> Option<Declared<'a, TypeDeclaration>> {
    structs_of_version(kind, version, packages).first().copied()
}

/// Lists the structs that fit the schema best. There are several if nothing tells them apart.
pub fn structs_of_version<'a>(
    kind: &Kind,
    version: &Version,
    packages: &'a dyn Packages,
) -> Vec<Declared<'a, TypeDeclaration>> {
    // Nearly every package is in a folder that is named after its version.
    let likely = packages.in_folders_named(&version.name);
    let best = best_among(likely, kind, version, packages);
    if !best.is_empty() {
        return best;
    }
    best_among(packages.declaring(&kind.name), kind, version, packages)
}

fn best_among<'a>(
    candidates: Vec<&'a Package>,
    kind: &Kind,
    version: &Version,
    packages: &'a dyn Packages,
) -> Vec<Declared<'a, TypeDeclaration>> {
    let mut best = Vec::new();
    let mut best_merit = Merit::default();
    for package in candidates {
        let Some(declared) = package.type_named(&kind.name) else {
            continue;
        };
        if states_another_api(package, kind, version) {
            continue;
        }

        let resolved = Resolved::of(declared, packages);
        let Some(shared_fields) =
            count_shared_fields(&version.schema, &resolved, LEVELS_TO_COMPARE, packages)
        else {
            continue;
        };
        if shared_fields == 0 && package.group.is_none() {
            continue;
        }

        let merit = Merit {
            states_the_group: package.group.is_some(),
            shared_fields,
            states_the_version: package.version.is_some(),
        };
        if merit > best_merit {
            best = vec![declared];
            best_merit = merit;
        } else if merit == best_merit {
            best.push(declared);
        }
    }
    best
}

fn states_another_api(package: &Package, kind: &Kind, version: &Version) -> bool {
    let group = package.group.as_ref();
    let own_version = package.version.as_ref();
    group.is_some_and(|group| *group != kind.group)
        || own_version.is_some_and(|name| *name != version.name)
}

/// Returns `None` if the type is no struct, or does not fit.
fn count_shared_fields<'a>(
    schema: &Schema,
    resolved: &Resolved<'a>,
    levels: usize,
    packages: &'a dyn Packages,
) -> Option<usize> {
    let members = Members::of(&resolved.shape, packages);
    if levels == 0
        || !matches!(resolved.shape, Shape::Struct { .. })
        || !fits(schema, &resolved.shape, &members)
    {
        return None;
    }

    let mut shared = 0;
    for (name, field) in members.fields_by_name() {
        if let Some(inner) = schema.property(name) {
            let below = count_shared_fields(
                inner,
                &field.field_type.resolve(packages),
                levels - 1,
                packages,
            );
            shared += 1 + below.unwrap_or(0);
        }
    }
    Some(shared)
}

/// Finds the struct of each version of a kind that has no CRD.
///
/// A package that states no group counts only if none states this one.
pub fn structs_without_crd<'a>(
    kind: KindKey<'_>,
    packages: &'a dyn Packages,
) -> Vec<Declared<'a, TypeDeclaration>> {
    let mut structs: Vec<_> = packages
        .declaring(kind.name)
        .into_iter()
        .filter_map(|package| package.type_named(kind.name))
        .collect();
    structs.retain(|declared| {
        matches!(
            Resolved::of(*declared, packages).shape,
            Shape::Struct { .. }
        )
    });

    let states_the_group = structs
        .iter()
        .any(|declared| declared.package.group.as_deref() == Some(kind.group));
    let wanted_group = states_the_group.then_some(kind.group);
    structs.retain(|declared| declared.package.group.as_deref() == wanted_group);

    // A group's internal types are in a package without a version, and are not what users write.
    if structs
        .iter()
        .any(|declared| declared.package.version.is_some())
    {
        structs.retain(|declared| declared.package.version.is_some());
    }
    structs
}
