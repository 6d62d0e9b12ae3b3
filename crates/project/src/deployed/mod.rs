//! Reads the objects of a repository as they are deployed: kustomizations and charts are rendered.

mod kustomizations;
mod reader;
mod units;

pub use reader::{Objects, Reader};
pub use units::{Plan, Unit};
