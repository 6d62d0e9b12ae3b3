//! Follows a trail into the schema, and notes the bounds that it finds there.

use std::collections::BTreeMap;

use super::operand::Size;
use super::sizes::{Bound, Bounds, Part, Place, largest_size};
use super::trail::{Trail, Turn};
use crate::model::{Keyword, Schema, Shared, Type};
use crate::validate::cel::names;
use crate::validate::cel::server::ServerVersion;
use crate::validate::cel::types::with_standard_fields;

/// From this version on, the server knows that a name is short.
const KNOWS_LENGTH_OF_NAMES: ServerVersion = ServerVersion::new(37);

/// What an estimate depends on, beside the expression.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The schema of `self`, and where that stands.
    pub schema: &'a Shared,
    pub place: &'a Place,
    pub assumed: &'a Bounds,
    pub server: ServerVersion,
}

pub struct SchemaSizes<'a> {
    pub setting: Setting<'a>,
    pub consulted: BTreeMap<Place, Bound>,
}

impl SchemaSizes<'_> {
    /// The server takes the first turn of any trail for `self`, whatever it is.
    pub fn at(&mut self, trail: &Trail<'_>) -> Option<Size> {
        let mut schema = self.setting.schema.clone();
        let mut place = self.setting.place.clone();
        for turn in trail.turns().get(1..)? {
            let is_map = schema.values.is_some();
            let (part, inner) = match *turn {
                // The keys of a map count as empty.
                Turn::Key if is_map => return Some(Size::up_to(0)),
                Turn::Element if is_map => (Part::Values, schema.values.clone()?),
                Turn::Element => (Part::Items, schema.items.clone()?),
                Turn::Name(identifier) if !is_map => self.field(&schema, &place, identifier)?,
                _ => return None,
            };
            place.push(part);
            schema = inner;
        }

        let bound = Bound::of(&schema);
        let stated = bound.as_ref().and_then(|bound| bound.stated);
        let size = largest_size(
            &schema,
            self.setting.assumed.get(&place).copied().or(stated),
        );
        if let Some(bound) = bound {
            self.consulted.insert(place, bound);
        }
        Some(Size::up_to(size))
    }

    fn field(&self, holder: &Shared, place: &Place, identifier: &str) -> Option<(Part, Shared)> {
        // A rule may write `namespace` for `__namespace__`, but the estimator does not know that.
        let name = names::unescape(identifier);
        if names::escape(&name) != identifier {
            return None;
        }

        let is_resource = place.is_empty() || holder.flag(&Keyword::EmbeddedResource);
        let field = match is_resource.then(|| with_standard_fields(holder)).flatten() {
            Some(_) if name == "metadata" && self.setting.server >= KNOWS_LENGTH_OF_NAMES => {
                metadata_with_short_names(holder)
            }
            Some(resource) => resource.property(&name)?.clone(),
            None => holder.property(&name)?.clone(),
        };
        Some((Part::Field(name), field))
    }
}

fn metadata_with_short_names(resource: &Schema) -> Shared {
    let mut metadata = Schema::of_type(Type::Object);
    for (name, longest) in [("name", 253), ("generateName", 252)] {
        let declared = resource.field_at(&["metadata", name]);
        let stated = declared.and_then(|field| field.count(&Keyword::MaxLength));
        let length = stated.map_or(longest, |stated| stated.min(longest));
        let text = Schema::of_type(Type::String).with(Keyword::MaxLength, length);
        metadata.set_property(name, text.share());
    }
    metadata.share()
}
