//! Generates the smallest useful manifest of a kind, and checks it with the validator.

mod builder;
mod edit;
pub mod excerpts;
mod full;
mod hiding;
mod manifest;
mod matches;
mod names;
mod numbers;
mod proposals;
mod repair;
mod scalars;
mod setting;
mod strings;
mod value_maker;
mod vocabulary;
mod wanted;
mod wanted_keys;

pub use builder::Builder;
pub use edit::{Action, Edit, ValueChange};
pub use full::full;
pub use manifest::{Example, first_draft, reading_order};
pub use repair::Repair;
pub use scalars::candidates as scalar_candidates;
pub use strings::around as strings_around;
pub use value_maker::ValueMaker;
