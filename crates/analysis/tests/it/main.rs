//! The analyses, called as functions. Each test compares a whole result.
//!
//! To accept a changed snapshot, run `cargo insta review`, or edit it by hand.

// Unlike the crate, its tests read files and the environment.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod budgets;
mod conformance;
mod diff;
mod examples;
mod fill;
mod go;
mod lint;
mod strip;
mod support;
