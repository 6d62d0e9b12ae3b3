//! Lists the maintainer's pages, and reads each as CommonMark.

pub mod commonmark;
mod drafts;
mod list;
mod text;

pub use drafts::is_draft;
pub use list::{PageFiles, Reason, Withheld, left_out, not_excluded, to_publish};
pub use text::{PageText, read, read_for_code};
