//! Uses the Go types to say where a finding is to be mended.

use std::sync::Arc;

use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, DefinedBy, GoDeclaration, Kind, Schema, Shared};

use super::fields::LintedField;
use super::finding::Finding;

/// Moves a finding on a generated schema to the Go declaration that it was generated from.
pub fn move_to_declaration(finding: &mut Finding, catalog: &Catalog) {
    if let Some(declaration) = declaration_behind(finding, catalog) {
        finding.file = Arc::clone(&declaration.file);
        finding.line = declaration.position.line;
        finding.column = declaration.position.column;
    }
}

fn declaration_behind<'a>(finding: &Finding, catalog: &'a Catalog) -> Option<&'a GoDeclaration> {
    let kind = catalog
        .get(finding.kind_key())
        .filter(|kind| kind.origin.is_written_in_go() && kind.origin.file == finding.file)?;
    let schema = kind
        .version(&finding.version)?
        .schema
        .field_at(&finding.path.names())?;

    // If Go has the comment already, there is nothing to edit there.
    declaration_of(schema).filter(|_| !lacks_only_the_copy(schema))
}

/// Whether a kind that comes from Go alone has the field from another module, where nobody here
/// can edit it.
pub fn is_from_other_module(field: &LintedField<'_>) -> bool {
    field.kind.origin.defined_by == DefinedBy::GoStruct && declaration_of(field.schema).is_none()
}

/// Adds to the finding that a schema has no description what its Go declaration shows.
pub fn advise(mut finding: Finding, kind: &Kind, schema: &Shared) -> Finding {
    if has_comment(schema) {
        finding.message += ", though its Go type has a comment for it";
        finding.help = fill_hint(kind);
    } else if kind.origin.is_written_in_go()
        && let Some(declaration) = declaration_of(schema)
    {
        finding.help = format!("put a doc comment directly above `{}`", declaration.name);
        if kind.origin.from_controller_gen {
            finding.help += ", and generate the CRD again";
        }
    } else if kind.origin.from_controller_gen && has_its_structs(kind) {
        finding.help = "crdbook found no Go declaration of this field; for one of Kubernetes' types, run \
                        `crdbook fill --kubernetes VERSION`, and for another module's, list it under `lint.ignore`"
            .to_owned();
    }
    finding
}

fn declaration_of(schema: &Schema) -> Option<&GoDeclaration> {
    schema.go.as_ref()?.declaration.as_ref()
}

fn has_its_structs(kind: &Kind) -> bool {
    let mut versions = kind.versions.iter();
    versions.all(|version| declaration_of(&version.schema).is_some())
}

pub fn fill_hint(kind: &Kind) -> String {
    let fill = "run `crdbook fill` to copy the Go comments into the CRD";
    if kind.origin.from_controller_gen {
        format!("{fill}, or generate it again without `maxDescLen=0`")
    } else {
        fill.to_owned()
    }
}

/// Whether any field at any depth has a Go comment.
pub fn has_commented_field(schema: &Schema) -> bool {
    schema
        .fields()
        .iter()
        .any(|(_, field)| has_comment(field) || has_commented_field(field))
}

fn has_comment(schema: &Shared) -> bool {
    schema.levels().any(|level| lacks_only_the_copy(level))
}

/// Whether the schema has no description to speak of, but a Go comment that could be one.
fn lacks_only_the_copy(schema: &Schema) -> bool {
    schema.has_name_in_place_of_comment()
        || (!prose::has_words(&schema.description) && prose::has_words(schema.comment()))
}
