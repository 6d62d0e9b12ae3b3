//! Reads Markdown: descriptions, code fences and front matter.

mod front_matter;
pub mod prose;

pub use front_matter::FrontMatter;
