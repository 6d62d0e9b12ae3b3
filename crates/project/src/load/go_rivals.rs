//! Tells the user when two packages declare one version of a kind.

use std::sync::Arc;

use crdbook_analysis::go::{Declared, TypeDeclaration};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Schema;

type Struct<'a> = Declared<'a, TypeDeclaration>;

/// Makes the warning that `rival` could be the struct of a version as well as `chosen`.
pub fn warning(version: &str, chosen: Struct<'_>, rival: Struct<'_>) -> Diagnostic {
    let message = format!(
        "two Go packages declare {} {version}: {} and {}",
        chosen.declaration.name,
        place_of(chosen),
        place_of(rival)
    );
    Diagnostic::warning(message)
        .in_file(Arc::clone(&chosen.file.name))
        .at(chosen.declaration.position)
        .hint("name only the folder that you mean, with --go or under `go.sources`")
}

/// Whether two structs gave one schema the same comments, as an alias or a plain copy does.
pub fn have_same_comments(a: &Schema, b: &Schema) -> bool {
    let mut fields = a.properties.iter().zip(&b.properties);
    let mut elements = a.element().into_iter().zip(b.element());

    a.comment() == b.comment()
        && fields.all(|((_, a), (_, b))| have_same_comments(a, b))
        && elements.all(|(a, b)| have_same_comments(a, b))
}

fn place_of(declared: Struct<'_>) -> String {
    let line = declared.declaration.position.line;
    format!("{}:{line}", declared.file.name)
}
