//! The parsers, the validator and the examples, called as a library.

mod cases;
mod examples;
mod limits;
mod lookup;
mod saved_files;
mod support;
mod validate;
