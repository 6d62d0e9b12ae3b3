//! The config, the loader and the readers of samples and guides, called as a library.

mod cases;
mod config;
mod guide_markdown;
mod limits;
mod samples;
mod sources;
mod support;
mod typos;
mod validate;
mod validate_markdown;
