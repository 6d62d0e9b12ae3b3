//! Each sort of file that a site has, with the variables of its templates.

pub mod changes;
pub mod coverage;
mod details;
pub mod guide;
pub mod hub;
pub mod kind;
pub mod listings;
pub mod llms;
pub mod named_type;
pub mod schemas;
pub mod small_files;
