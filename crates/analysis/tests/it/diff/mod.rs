//! The changes between two catalogs.

mod fields;
mod generated;
mod keywords;
mod kinds;
mod proofs;
mod properties;
