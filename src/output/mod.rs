//! Writes files so that nothing is ever half-written, and nothing of anyone else's is lost.

pub mod check;
mod file;
mod folder;
pub mod guard;
mod journal;
mod ownership;
pub mod part;
mod staging;

pub use file::{Saved, write_file};
pub use folder::{Folder, Written};
