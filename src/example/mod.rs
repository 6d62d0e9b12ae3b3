//! Generates the smallest useful manifest of a kind, and checks it with the validator.

mod builder;
mod edit;
mod full;
mod manifest;
mod matches;
mod names;
mod numbers;
mod proposals;
mod repair;
mod scalars;
mod strings;
mod vocabulary;
mod workshop;

pub use full::full;
pub use manifest::Example;
