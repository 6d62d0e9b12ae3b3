//! The changes between two catalogs.

mod fields;
mod keywords;
mod kinds;
mod proofs;
mod properties;
