//! Reads the maintainer's Markdown: a home page, guides, and notes on kinds.

mod anchors;
mod configured;
mod files;
mod gathered;
mod guide;
mod keys;
mod links;
mod names;
mod nav;
mod outcome;
mod page;
mod read;
mod targets;
pub mod titles;

pub use gathered::Guides;
pub use guide::Guide;
pub use nav::Navigation;
pub use outcome::Address;
pub use read::read;
