//! The parts of HTML pages that templates receive ready-made.

mod breaks;
mod highlight;
pub mod linked_keys;
mod prose;
mod trusted;

pub use breaks::with_breaks;
pub use prose::{blocks, escape, inlines, push_escaped};
pub use trusted::Html;
