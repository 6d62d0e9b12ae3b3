//! Functions of catalogs: what is wrong with one, what Go adds to it, and how two differ.
//!
//! It may work in parallel, but it touches no files or programs, and knows nothing of the config.
//! Its results are values. Reading the input belongs in `crdbook-project`, and showing the results
//! in `crdbook`.

#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types))]

pub mod affected;
pub mod diff;
pub mod find;
pub mod go;
pub mod history;
pub mod kubernetes_words;
pub mod lint;
pub mod open_fields;
pub mod rewrite;
mod shortfall;
