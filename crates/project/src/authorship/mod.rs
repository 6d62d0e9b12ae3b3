//! How crdbook knows that a file is its own: by a checksum in it, or by a list beside it.

pub mod checksum;
pub mod file_list;
