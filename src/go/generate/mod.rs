//! Makes a kind from its Go types alone, for an aggregated API or the type of a config file.

mod arguments;
mod external;
mod markers;
mod schema;

use std::sync::Arc;

use super::Annotator;
use super::members::Members;
use super::package::{Declared, Packages};
use super::resolve::Resolved;
use super::syntax::TypeDeclaration;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Format, Kind, KindKey, Origin, STANDARD_FIELDS, Scope, Shared, Version, version_priority,
};

pub use schema::IsListed;
use schema::Usage;

type Struct<'a> = Declared<'a, TypeDeclaration>;

/// `structs` are those of the kind's versions. There is at least one.
pub fn kind_from<'a>(
    key: KindKey<'_>,
    structs: &[Struct<'a>],
    annotator: &Annotator<'a>,
) -> Result<Kind, Diagnostic> {
    let mut versions = Vec::new();
    for declared in structs {
        let mut version =
            version_from(*declared, annotator.packages).map_err(|error| at(*declared, error))?;
        version.schema = annotator.annotate(&version, *declared);
        versions.push(version);
    }
    versions.sort_by_cached_key(|version| version_priority(&version.name));
    versions.dedup_by(|a, b| a.name == b.name);

    let first = structs[0];
    let singular = key.name.to_lowercase();
    Ok(Kind {
        group: key.group.to_owned(),
        name: key.name.to_owned(),
        plural: resource_option(first, "path").unwrap_or_else(|| format!("{singular}s")),
        singular,
        short_names: Vec::new(),
        categories: Vec::new(),
        scope: scope_of(first),
        versions,
        origin: Origin {
            file: Arc::clone(&first.file.name),
            position: first.declaration.position,
            format: Format::GoType,
            from_controller_gen: false,
            from_template: false,
            size: None,
            notes: Vec::new(),
        },
    })
}

/// Makes the schema of a type that is no kind.
pub fn type_from<'a>(
    declared: Struct<'a>,
    is_listed: IsListed<'_>,
    annotator: &Annotator<'a>,
) -> Result<Shared, Diagnostic> {
    let resolved = Resolved::of(declared, annotator.packages);
    let schema = schema::of_root(&resolved, Usage::Api, is_listed, annotator.packages)
        .map_err(|error| at(declared, error))?;
    Ok(annotator.annotate_type(&schema, declared))
}

fn at(declared: Struct<'_>, error: Diagnostic) -> Diagnostic {
    error
        .in_file(Arc::clone(&declared.file.name))
        .at(declared.declaration.position)
}

fn version_from<'a>(
    declared: Struct<'a>,
    packages: &'a dyn Packages,
) -> Result<Version, Diagnostic> {
    let resolved = Resolved::of(declared, packages);
    let package = declared.package;

    let name = package
        .version
        .clone()
        .unwrap_or_else(|| package.name.clone());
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
    let usage = if header.contains(&"metadata") {
        Usage::Api
    } else {
        Usage::ConfigFile
    };

    Ok(Version {
        name,
        served: true,
        storage: false,
        deprecated: declared
            .declaration
            .comment
            .marker("kubebuilder:deprecatedversion")
            .is_some(),
        deprecation_warning: None,
        schema: schema::of_root(&resolved, usage, &|_| false, packages)?,
        has_schema: true,
        header,
        keeps_unknown_fields: false,
        // As with a CRD, whoever creates the object does not write its status.
        status_subresource: true,
        scale_subresource: None,
        columns: Vec::new(),
        selectable_fields: Vec::new(),
        position: declared.declaration.position,
        field_positions: Arc::default(),
        other_types: Vec::new(),
        only_in: Vec::new(),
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

fn scope_of(declared: Struct<'_>) -> Scope {
    let is_cluster_wide = declared
        .declaration
        .comment
        .has_marker("genclient:nonNamespaced")
        || resource_option(declared, "scope").as_deref() == Some("Cluster");
    if is_cluster_wide {
        Scope::Cluster
    } else {
        Scope::Namespaced
    }
}

/// Reads one option of `+kubebuilder:resource:path=widgets,scope=Cluster`.
fn resource_option(declared: Struct<'_>, name: &str) -> Option<String> {
    let options = arguments::named(
        declared
            .declaration
            .comment
            .marker("kubebuilder:resource")?,
    );
    Some(options.get(name)?.as_str()?.to_owned())
}
