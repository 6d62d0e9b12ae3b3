//! Turns the maintainer's pages into HTML with checked links: a home page, guides, and notes on kinds.
//!
//! This is the last step before a site begins, and the last that looks at the disk: a link may lead
//! to any file of the repository.

mod anchors;
mod configured;
mod files;
mod folding;
mod gathered;
mod guide;
mod html;
mod links;
mod moved;
mod names;
mod nav;
mod page;
mod redirects;
mod render;
mod resolution;
mod resolver;
mod targets;

pub use configured::{Footer, HeaderLink};
pub use gathered::Guides;
pub use guide::Guide;
pub use html::{ContentsEntry, Section};
pub use nav::Navigation;
pub use redirects::TakenPaths;
pub use render::{render, render_despite_errors};
pub use resolution::{LinkAddress, Redirect};
