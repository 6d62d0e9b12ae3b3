//! Reads the objects of a repository as they are deployed: kustomizations and charts are rendered.

mod kustomizations;
mod plan;
mod reader;
mod unit;

pub use plan::Plan;
pub use reader::{Objects, Reader};
pub use unit::Unit;
