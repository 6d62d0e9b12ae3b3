//! What the tests of several crates share: small CRDs, the files under `tests/`, and readers of
//! what crdbook writes.
//!
//! Only tests depend on this crate, and it is not published. A helper that the tests of one crate
//! alone need stays with them.

mod crds;
mod files;
pub mod generated;
mod go;
pub mod manual;
mod nested;
pub mod openapi;
pub mod output;
mod plain_text;
mod reading;

pub use crds::{
    crd_of, gadget, label_selector, object, parse_yaml, plain_widget, root_schema, spec_schema,
    undescribed, widget, with_field, with_rule, yaml,
};
pub use files::{files_in, project, read};
pub use go::{GO_FILE, go_file, with_backticks};
pub use nested::nested_widget;
pub use plain_text::{messages, outline};
pub use reading::{catalog_of, read_definitions};
