//! Reads the markers that are about a whole kind or version, such as `+kubebuilder:resource`.

use crdbook_core::model::{Column, Kind, Scope, Version};

use super::arguments;
use super::bad_markers::{BadMarkers, MarkerFault};
use crate::go::marker::Marker;
use crate::go::package::Declared;
use crate::go::syntax::TypeDeclaration;

pub fn apply_to_kind(
    declared: Declared<'_, TypeDeclaration>,
    kind: &mut Kind,
    bad_markers: &mut BadMarkers,
) {
    let comment = &declared.declaration.comment;
    if comment.has_marker("genclient:nonNamespaced") {
        kind.scope = Scope::Cluster;
    }
    for marker in &comment.markers {
        if let Some(argument) = marker.argument("kubebuilder:resource") {
            bad_markers.note(marker, declared.file, set_names(argument, kind));
        }
    }
}

pub fn apply_to_version(
    declared: Declared<'_, TypeDeclaration>,
    version: &mut Version,
    bad_markers: &mut BadMarkers,
) {
    for marker in &declared.declaration.comment.markers {
        bad_markers.note(marker, declared.file, set_state(marker, version));
    }
}

fn set_names(argument: &str, kind: &mut Kind) -> Result<(), MarkerFault> {
    for (name, text) in arguments::named(argument)? {
        match name {
            "path" => kind.plural = arguments::string(text)?,
            "singular" => kind.singular = arguments::string(text)?,
            "shortName" => kind.short_names = arguments::strings(text)?,
            "categories" => kind.categories = arguments::strings(text)?,
            "scope" => kind.scope = scope_named(&arguments::string(text)?)?,
            _ => return Err(MarkerFault::UnknownOption),
        }
    }
    Ok(())
}

fn scope_named(name: &str) -> Result<Scope, MarkerFault> {
    let mut scopes = [Scope::Namespaced, Scope::Cluster].into_iter();
    let scope = scopes.find(|scope| scope.name() == name);
    scope.ok_or(MarkerFault::MustBe("`scope=Namespaced` or `scope=Cluster`"))
}

fn set_state(marker: &Marker, version: &mut Version) -> Result<(), MarkerFault> {
    if marker.argument("kubebuilder:unservedversion").is_some() {
        version.served = false;
    } else if let Some(argument) = marker.argument("kubebuilder:printcolumn") {
        version.columns.push(column(argument)?);
    } else if let Some(argument) = marker.argument("kubebuilder:deprecatedversion") {
        version.deprecated = true;
        version.deprecation_warning = match arguments::named(argument)?[..] {
            [] => None,
            [("warning", text)] => Some(arguments::string(text)?),
            _ => return Err(MarkerFault::UnknownOption),
        };
    }
    Ok(())
}

fn column(argument: &str) -> Result<Column, MarkerFault> {
    let mut column = Column::default();
    for (name, text) in arguments::named(argument)? {
        match name {
            "name" => column.name = arguments::string(text)?,
            "type" => column.value_type = arguments::string(text)?,
            "JSONPath" => column.json_path = arguments::string(text)?,
            "description" => column.description = arguments::string(text)?,
            "format" => column.format = arguments::string(text)?,
            "priority" => {
                let priority = arguments::number(text)?.as_i64();
                column.priority = priority.ok_or(MarkerFault::MustBe("a whole number"))?;
            }
            _ => return Err(MarkerFault::UnknownOption),
        }
    }

    if column.name.is_empty() {
        return Err(MarkerFault::MissingOption("name"));
    }
    Ok(column)
}
