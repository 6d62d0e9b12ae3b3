//! Bounds on input, far above any real CRD, that keep a bad file from exhausting the machine.

use crate::diagnostic::Diagnostic;

pub const INPUT_BYTES: usize = 256 << 20;
pub const NESTING: usize = 200;
pub const ALIAS_NODES: usize = 1_000_000;
pub const FIELDS: usize = 200_000;
/// References let a small document have many kinds, each of them close to `FIELDS`.
pub const FIELDS_IN_A_DOCUMENT: usize = 1_000_000;
/// Every field repeats the path above it, so a long path multiplies the output.
pub const PATH_BYTES: usize = 4096;
/// Tera bounds all other nesting in a template, but parses each `elif` inside the one before.
pub const TEMPLATE_BRANCHES: usize = 1000;
/// Schemas are walked by recursion. A stack of this size has ample room for `NESTING` levels.
pub const STACK_BYTES: usize = 32 << 20;

pub fn input_too_large() -> Diagnostic {
    Diagnostic::error("the input is larger than the size limit of 256 MiB")
        .hint("split it into several files")
}

pub fn nested_too_deeply() -> Diagnostic {
    Diagnostic::error("the document is deeper than the nesting limit of 200 levels")
}

pub fn too_many_alias_nodes() -> Diagnostic {
    Diagnostic::error("aliases add more than the alias limit of 1,000,000 nodes to this document")
        .hint("look for aliases that refer to other aliases: each level multiplies the size")
}

pub fn too_much_alias_text() -> Diagnostic {
    Diagnostic::error("aliases expand this document past the size limit of 256 MiB")
}

pub fn path_too_long() -> Diagnostic {
    Diagnostic::error("this field's path is longer than the path limit of 4,096 bytes")
}

pub fn too_many_fields(subject: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "{subject} has more than the field limit of 200,000 fields"
    ))
}

pub fn too_many_fields_in_document() -> Diagnostic {
    Diagnostic::error("the kinds of this document have more than the limit of 1,000,000 fields")
}

pub fn too_much_referenced_text() -> Diagnostic {
    Diagnostic::error("references expand this document past the size limit of 256 MiB")
}

pub fn too_many_branches() -> Diagnostic {
    Diagnostic::error("the template has more than the branch limit of 1,000 `elif`s")
}
