//! Reads Markdown: descriptions, code fences and front matter.

pub mod fences;
mod front_matter;
pub mod prose;

pub use front_matter::FrontMatter;
