//! What `diff`, `lint`, `validate` and `explain` print, in each of their formats.

pub mod diff;
pub mod explain;
pub mod findings;
