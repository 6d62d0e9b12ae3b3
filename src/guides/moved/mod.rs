//! Knows the addresses and the anchors of the site that crdbook's takes the place of.

mod addresses;
mod reference;
pub mod rules;

pub use addresses::{OldLayout, OldPlaces, key_of};
pub use reference::ReferenceAnchors;
