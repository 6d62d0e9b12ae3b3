//! Turns sources into a catalog, in parallel, and without reading again what has not changed.

mod batch;
pub mod bisect;
mod channels;
pub(crate) mod copies;
mod current;
mod file;
pub(crate) mod go_code;
mod go_rivals;
mod go_types;
mod incomplete;
mod known_documents;
mod kubernetes;
mod loader;
mod merge;
mod one_kind;
mod open_fields;
mod owners;
pub mod past;
pub mod releases;
mod revision;
pub mod shared_kinds;
mod texts;
mod two_releases;

pub use batch::LoadedSources;
pub use channels::all_sets;
pub use current::{PROJECTS_LOADED_AT_ONCE, current, each, joined, of_all_projects, try_each};
pub(crate) use file::FileText;
pub use loader::Loader;
pub use one_kind::load_for_one_kind;
pub use owners::Owners;
pub use texts::load_with_texts;
pub use two_releases::{TwoReleases, two_releases};
