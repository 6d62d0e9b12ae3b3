//! What `diff`, `lint`, `validate` and `explain` print, in each of their formats.

pub mod affected;
pub mod diff;
pub mod explain;
pub mod findings;
pub mod hits;
pub mod tally;
