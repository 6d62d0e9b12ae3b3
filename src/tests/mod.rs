//! What the page and api.md must both say. Only tests that span several modules stand here.
//!
//! Most read a file of `tests/cases`, which states its right result at its top.

mod choices;
mod descriptions;
mod escaping;
mod names;
mod outputs;
mod outside_types;
mod schemas;
