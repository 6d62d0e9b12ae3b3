//! Turns sources into a catalog, in parallel, and without reading again what has not changed.

mod batch;
mod channels;
pub(crate) mod checkout;
pub(crate) mod copies;
mod file;
pub(crate) mod go_code;
mod go_rivals;
mod go_types;
mod incomplete;
mod kubernetes;
mod loader;
mod merge;
mod one_kind;
mod open_fields;
pub mod past;
pub mod releases;
mod revision;
mod tags;
mod texts;

pub use batch::LoadedSources;
pub use channels::all_sets;
pub(crate) use file::FileText;
pub use loader::Loader;
pub use one_kind::load_for_one_kind;
pub use open_fields::fingerprint as fingerprint_of_open_fields;
pub use texts::load_with_texts;
