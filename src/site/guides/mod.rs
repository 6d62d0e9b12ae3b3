//! Reads the maintainer's Markdown: a home page, guides, and notes on kinds.

mod anchors;
mod configured;
mod files;
mod gathered;
mod guide;
pub mod html;
mod keys;
mod links;
mod names;
mod nav;
mod page;
mod read;
mod resolution;
mod targets;
pub mod titles;

pub use gathered::Guides;
pub use guide::Guide;
pub use nav::Navigation;
pub use read::read;
pub use resolution::Address;
