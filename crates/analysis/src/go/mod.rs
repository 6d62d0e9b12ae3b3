//! Reads Go types by their syntax alone, and lays what they say over the schemas of kinds.
//!
//! A file is parsed into its declarations (`syntax`), and the files of a folder make a `Package`.
//! `resolve` follows names from package to package. `annotate` walks a struct beside a CRD's
//! schema, and `generate` makes a schema for a kind that has no CRD.

mod annotate;
mod comment;
mod conditions;
mod constants;
mod find;
mod generate;
mod marker;
mod members;
mod open_fields;
mod other_types;
mod package;
mod parse;
mod resolve;
mod strings;
mod syntax;

pub use annotate::Annotator;
pub use find::{struct_of_version, structs_of_version, structs_without_crd};
pub use generate::{BadMarkers, kind_from};
pub use open_fields::with_open_fields;
pub use other_types::Reached;
pub use package::{Declared, Package, Packages};
pub use parse::parse;
pub use syntax::{File, TypeDeclaration};
