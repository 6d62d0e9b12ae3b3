//! The parts of HTML pages that templates receive ready-made.

mod change_values;
pub mod changes;
pub mod details;
pub mod example;
pub mod fields;
pub mod guide;
mod prose;

pub use prose::{blocks, escape, inlines};
