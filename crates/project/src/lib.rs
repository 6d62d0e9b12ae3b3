//! The way from a config and the outside world to a loaded project, which is a plain value.
//!
//! Reading CRDs, Go code, samples and guides belongs here, with git, Helm, kubectl and downloads.
//! It writes nothing of the user's, and renders nothing: themes, pages, reports and output
//! belong in `crdbook`.

pub mod authorship;
pub mod config;
pub mod deployed;
pub mod discover;
pub mod guides;
pub mod lanes;
pub mod load;
pub mod loaded;
pub mod progress;
pub mod project;
pub mod samples;
pub mod source;
pub mod source_map;
pub mod watched;
