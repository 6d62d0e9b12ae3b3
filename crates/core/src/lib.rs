//! What a schema is, and what it allows: the model, its parsers, the validator and the examples.
//!
//! Everything here is a function of text and values. It touches no files, programs or threads, and
//! knows nothing of the config or the command line. Whatever judges or compares whole catalogs
//! belongs in `crdbook-analysis`.

#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types))]

pub mod decode;
pub mod definition;
pub mod diagnostic;
pub mod example;
pub mod known_types;
pub mod limits;
pub mod markdown;
pub mod model;
pub mod toml;
pub mod util;
pub mod validate;
pub mod yaml;
