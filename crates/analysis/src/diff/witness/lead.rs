//! Where a change may refuse an old manifest, and why.

use crdbook_core::model::{CelRule, Shared};

#[derive(Clone)]
pub struct Lead {
    /// The way from the root to the value.
    pub way: Vec<Hop>,
    pub aim: Aim,
}

#[derive(Clone, PartialEq)]
pub enum Hop {
    Field(String),
    /// An item of a list, or a value of a map.
    Element,
}

/// What the value must be like to show the change.
#[derive(Clone, Hash)]
pub enum Aim {
    /// It does not fit this constraint, which has what a junctor's branch may have.
    Misfit(Shared),
    Breach(CelRule),
    /// It is enough that it is there.
    Presence,
    /// It has a key that the old schema took without declaring it.
    FreeKey,
    Null,
    /// It lacks this field, and the field's new default makes it invalid.
    Default(String),
}

impl Lead {
    pub fn is_inside(&self, top_field: &str) -> bool {
        matches!(self.way.first(), Some(Hop::Field(name)) if name == top_field)
    }
}
