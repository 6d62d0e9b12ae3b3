//! Judges a schema for a list's items, or for a map's values, that came or went.

use crdbook_core::model::{Schema, Shared};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible};
use super::difference::Difference;
use super::owner::Owner;
use super::pruning;
use super::witness::{Aim, Hop};

/// The two sorts of schema that a field path passes through without a mark.
#[derive(Clone, Copy)]
pub enum Element {
    ListItem,
    MapValue,
}

impl Element {
    pub fn schema_in(self, parent: &Schema) -> Option<&Shared> {
        match self {
            Self::ListItem => parent.items.as_ref(),
            Self::MapValue => parent.values.as_ref(),
        }
    }

    pub fn seen_from_parent(self, mut difference: Difference) -> Difference {
        // The path does not show that it is about the elements, so the words must.
        if difference.is_at_top() {
            let prefix = format!("each {}: ", self.noun());
            difference.message.words_mut().insert_str(0, &prefix);
        }
        difference.after(Hop::Element)
    }

    pub fn compare_declaration(
        self,
        old: &Schema,
        new: &Schema,
        owner: Owner<'_>,
    ) -> Option<Difference> {
        match (self.schema_in(old), self.schema_in(new)) {
            (Some(before), None) => Some(self.removed(before, new)),
            (None, Some(after)) => Some(self.added(after, old, owner)),
            _ => None,
        }
    }

    fn removed(self, schema: &Schema, new_parent: &Schema) -> Difference {
        let words = format!("schema of its {}s removed", self.noun());
        let difference = |impact| {
            Difference::new(Class::ElementSchemaRemoved, impact, &words).was(schema.to_json())
        };
        match self {
            _ if pruning::keeps_undeclared(new_parent, schema) => difference(Compatible),
            Self::ListItem if !pruning::can_hold_keys(schema) => difference(Compatible),
            Self::ListItem => difference(Breaking).suspecting(Aim::Presence),
            Self::MapValue => difference(Breaking).suspecting(Aim::FreeKey),
        }
    }

    fn added(self, schema: &Shared, old_parent: &Schema, owner: Owner<'_>) -> Difference {
        let words = format!("schema of its {}s added", self.noun());
        let difference = |impact| {
            Difference::new(Class::ElementSchemaAdded, impact, &words).now(schema.to_json())
        };
        match self {
            Self::ListItem => difference(Breaking).suspecting(Aim::Presence),
            Self::MapValue if owner.took_any_key(old_parent) => {
                difference(Breaking).suspecting(Aim::FreeKey)
            }
            Self::MapValue => difference(Compatible),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::ListItem => "item",
            Self::MapValue => "value",
        }
    }
}
