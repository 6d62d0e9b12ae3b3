//! Reads the maintainer's pages: which files they are, and the text of each as CommonMark.
//!
//! `lint` and `validate` take the manifests from the same texts that a site shows.

pub mod commonmark;
mod drafts;
mod exclusions;
mod list;
pub mod names;
mod nav_file;
mod nav_in_folders;
mod old_references;
pub mod shortcodes;
mod sources;
mod text;
pub mod titles;

pub use drafts::is_draft;
pub use list::{Reason, Withheld, left_out, not_excluded};
pub use old_references::OldReference;
pub use sources::GuideSources;
pub use text::{PageReader, PageText, SITE_ALIAS};
