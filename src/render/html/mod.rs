//! The parts of HTML pages that templates receive ready-made.

mod breaks;
mod change_values;
pub mod changes;
pub mod details;
pub mod example;
pub mod fields;
pub mod guide;
pub mod linked_keys;
mod prose;
pub mod sample;

pub use breaks::with_breaks;
pub use prose::{blocks, escape, inlines};
