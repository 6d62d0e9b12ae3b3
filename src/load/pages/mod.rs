//! Lists the maintainer's pages, and reads each as CommonMark.

mod list;
mod text;

pub use list::{PageFiles, is_draft, left_out, not_excluded, to_publish};
pub use text::{PageText, read, read_for_code};
