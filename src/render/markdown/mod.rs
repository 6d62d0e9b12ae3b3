//! Writes `api.md`, its split form, and the Markdown twin of each HTML page.

mod blocks;
mod cell;
mod document;
mod escape;
mod opening;
mod section;
mod table;
mod writer;

pub use document::Markdown;
pub use table::RowCache;
pub use writer::Writer;
