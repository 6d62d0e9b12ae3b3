//! Finds the types of an API's packages that no kind leads to, such as the payload of a webhook.

use std::ptr;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{NamedType, Shared};
use foldhash::HashSet;

use super::Annotator;
use super::generate::{self, BadMarkers, IsListed};
use super::members::{Member, Members};
use super::package::{Declared, Package, Packages};
use super::resolve::{Resolved, Shape};
use super::syntax::{TypeDeclaration, is_exported};

/// The types that some object leads to, be that a documented kind or not.
pub struct Reached(HashSet<*const TypeDeclaration>);

impl Reached {
    pub fn from_objects_in<'a>(homes: &[&'a Package], packages: &'a dyn Packages) -> Self {
        let mut waiting: Vec<Resolved<'a>> = homes
            .iter()
            .flat_map(|package| package.all_types())
            .map(|declared| Resolved::of(declared, packages))
            .filter(|resolved| is_object(resolved, packages))
            .collect();

        let mut reached = HashSet::default();
        while let Some(resolved) = waiting.pop() {
            let mut is_new = resolved.declarations.is_empty();
            for declared in &resolved.declarations {
                is_new |= reached.insert(ptr::from_ref(declared.declaration));
            }
            if is_new {
                waiting.extend(types_inside(&resolved, packages));
            }
        }
        Self(reached)
    }

    /// Makes a schema for each other type of the package that JSON can hold, sorted by name.
    pub fn others_in<'a>(
        &self,
        package: &'a Package,
        annotator: &Annotator<'a>,
        bad_markers: &mut BadMarkers,
    ) -> Vec<Result<Shared, Diagnostic>> {
        let mut others = self.unreached_in(package);
        others.retain(|declared| is_data(&Resolved::of(*declared, annotator.packages)));

        let listed: HashSet<*const TypeDeclaration> = others
            .iter()
            .map(|declared| ptr::from_ref(declared.declaration))
            .collect();
        let is_listed: IsListed<'_> = &|declaration| listed.contains(&ptr::from_ref(declaration));
        others
            .into_iter()
            .map(|declared| generate::type_from(declared, is_listed, annotator, bad_markers))
            .collect()
    }

    /// Lists the other types of the package that JSON cannot hold, sorted by name.
    pub fn go_only_in<'a>(
        &self,
        package: &'a Package,
        packages: &'a dyn Packages,
    ) -> Vec<NamedType> {
        let unreached = self.unreached_in(package).into_iter();
        unreached
            .map(|declared| Resolved::of(declared, packages))
            .filter(|resolved| !is_data(resolved))
            .filter_map(|resolved| resolved.named_type())
            .collect()
    }

    fn unreached_in<'a>(&self, package: &'a Package) -> Vec<Declared<'a, TypeDeclaration>> {
        let mut others: Vec<Declared<'a, TypeDeclaration>> = package
            .all_types()
            .filter(|declared| !self.0.contains(&ptr::from_ref(declared.declaration)))
            .filter(|declared| is_exported(&declared.declaration.name))
            .filter(|declared| !declared.declaration.is_alias)
            .collect();
        others.sort_by_key(|declared| &declared.declaration.name);
        others
    }
}

fn is_object<'a>(resolved: &Resolved<'a>, packages: &'a dyn Packages) -> bool {
    let members = Members::of(&resolved.shape, packages);
    members.inlined().any(Resolved::is_type_meta)
}

fn types_inside<'a>(resolved: &Resolved<'a>, packages: &'a dyn Packages) -> Vec<Resolved<'a>> {
    if let Shape::List(inner) | Shape::Map(inner) = &resolved.shape {
        return vec![inner.resolve(packages)];
    }

    let mut inside = Vec::new();
    for member in Members::of(&resolved.shape, packages).all() {
        match member {
            Member::Field(field) => inside.push(field.field_type.resolve(packages)),
            Member::Inline(inlined) => {
                let declared = inlined.declarations.first();
                inside.extend(declared.map(|declared| Resolved::of(*declared, packages)));
            }
        }
    }
    inside
}

/// An interface, or a struct without JSON tags, is only for Go programs.
fn is_data(resolved: &Resolved<'_>) -> bool {
    match &resolved.shape {
        Shape::Struct { fields, .. } => fields.iter().any(|field| field.tag.contains("json:")),
        Shape::List(_) | Shape::Map(_) | Shape::Scalar { .. } => true,
        Shape::External { .. } | Shape::Unknown => false,
    }
}
