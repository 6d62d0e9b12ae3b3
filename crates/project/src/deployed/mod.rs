//! Reads the objects of a repository as they are deployed: kustomizations and charts are rendered.
//!
//! `check` and `effects` judge them, and move each result to the line that someone can edit.

mod check;
mod effects;
mod kustomizations;
mod passed_over;
mod plan;
mod reader;
mod unit;

pub use check::{Checker, Tally, in_order, set_levels};
pub use effects::Effects;
pub use passed_over::PassedOver;
pub use plan::Plan;
pub use reader::{Objects, Reader};
pub use unit::Unit;
