//! The parts of HTML pages that templates receive ready-made.

pub mod changes;
pub mod example;
pub mod guide;
mod prose;
pub mod rows;

pub use prose::{escape, inlines};
