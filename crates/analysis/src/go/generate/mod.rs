//! Makes a kind from its Go types alone, for an aggregated API or the type of a config file.

mod arguments;
mod bad_markers;
mod enums;
mod external;
mod keywords;
mod markers;
mod resource;
mod rules;
mod schema;
mod vocabulary;

use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{
    DefinedBy, Kind, KindKey, Origin, STANDARD_FIELDS, Scope, Shared, Version, usual_plural,
    version_priority,
};

use super::Annotator;
use super::members::Members;
use super::package::{Declared, Packages};
use super::resolve::Resolved;
use super::syntax::TypeDeclaration;

use schema::TypePurpose;

pub use bad_markers::BadMarkers;
pub use schema::IsListed;

type Struct<'a> = Declared<'a, TypeDeclaration>;

/// `structs` are those of the kind's versions, one for each. There is at least one.
pub fn kind_from<'a>(
    key: KindKey<'_>,
    structs: &[Struct<'a>],
    annotator: &Annotator<'a>,
    bad_markers: &mut BadMarkers,
) -> Result<Kind, Diagnostic> {
    let mut versions = Vec::new();
    for declared in structs {
        let mut version = version_from(*declared, annotator.packages, bad_markers)
            .map_err(|error| at(*declared, error))?;
        version.schema = annotator.annotate(&version, *declared);
        resource::apply_to_version(*declared, &mut version, bad_markers);
        versions.push(version);
    }
    versions.sort_by_cached_key(|version| version_priority(&version.name));

    let first = structs[0];
    let singular = key.name.to_lowercase();
    let mut kind = Kind {
        group: key.group.to_owned(),
        name: key.name.to_owned(),
        plural: usual_plural(&singular),
        singular,
        short_names: Vec::new(),
        categories: Vec::new(),
        scope: Scope::Namespaced,
        versions,
        origin: Origin::new(
            &first.file.name,
            first.declaration.position,
            DefinedBy::GoStruct,
        ),
    };
    resource::apply_to_kind(first, &mut kind, bad_markers);
    Ok(kind)
}

/// Makes the schema of a type that is no kind.
pub fn type_from<'a>(
    declared: Struct<'a>,
    is_listed: IsListed<'_>,
    annotator: &Annotator<'a>,
    bad_markers: &mut BadMarkers,
) -> Result<Shared, Diagnostic> {
    let resolved = Resolved::of(declared, annotator.packages);
    let schema = schema::of_root(
        &resolved,
        TypePurpose::Api,
        is_listed,
        annotator.packages,
        bad_markers,
    )
    .map_err(|error| at(declared, error))?;
    Ok(annotator.annotate_type(&schema, declared))
}

/// Makes the schema of what an operator decodes an open field into.
pub fn content_of_open_field<'a>(
    resolved: &Resolved<'a>,
    packages: &'a dyn Packages,
) -> Result<Shared, Diagnostic> {
    // The CRD was generated from the same markers, so their faults are known already.
    let bad_markers = &mut BadMarkers::default();
    schema::of_root(
        resolved,
        TypePurpose::OpenField,
        &|_| false,
        packages,
        bad_markers,
    )
}

fn at(declared: Struct<'_>, error: Diagnostic) -> Diagnostic {
    error
        .in_file(Arc::clone(&declared.file.name))
        .at(declared.declaration.position)
}

fn version_from<'a>(
    declared: Struct<'a>,
    packages: &'a dyn Packages,
    bad_markers: &mut BadMarkers,
) -> Result<Version, Diagnostic> {
    let resolved = Resolved::of(declared, packages);

    let name = declared.package.version_or_name().to_owned();
    if !name
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || letter == '-' || letter == '_')
        || name.is_empty()
    {
        return Err(Diagnostic::error(format!(
            "{name:?} is not a valid name for a version"
        )));
    }

    let header = header_of(&resolved, packages);
    let purpose = if header.contains(&"metadata") {
        TypePurpose::Api
    } else {
        TypePurpose::ConfigFile
    };

    let schema = schema::of_root(&resolved, purpose, &|_| false, packages, bad_markers)?;
    Ok(Version {
        header,
        // As with a CRD, whoever creates the object does not write its status.
        status_subresource: true,
        ..Version::new(name, schema, declared.declaration.position)
    })
}

/// The type of a config file often has no `metadata`, and may lack `apiVersion` and `kind` too.
fn header_of<'a>(root: &Resolved<'a>, packages: &'a dyn Packages) -> &'static [&'static str] {
    let members = Members::of(&root.shape, packages);
    let fields = members.fields_by_name();
    let has_type_meta = members.inlined().any(Resolved::is_type_meta)
        || (fields.contains_key("apiVersion") && fields.contains_key("kind"));

    match (has_type_meta, fields.contains_key("metadata")) {
        (true, true) => &STANDARD_FIELDS,
        (true, false) => &["apiVersion", "kind"],
        (false, _) => &[],
    }
}
