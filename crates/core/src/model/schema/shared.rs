//! Equal schemas are one allocation, and comparing two is comparing their ids.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::Schema;
use crate::util::fingerprint::{ExactJson, Fingerprint};
use crate::util::memo::Memo;

impl Schema {
    /// Returns the one shared copy of this schema.
    pub fn share(self) -> Shared {
        static POOL: LazyLock<&Memo<Shared>> = LazyLock::new(Memo::global);

        let id = Fingerprint::of(&self);
        POOL.get_or(id, || Shared::new(id, self))
    }
}

impl Hash for Schema {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Naming every member makes the compiler point here when one is added.
        let Self {
            declared_type,
            description,
            properties,
            required,
            items,
            values,
            all_of,
            any_of,
            one_of,
            not,
            rules,
            keywords,
            named_type,
            go,
            order,
            channels,
            beyond_crd,
        } = self;

        // Rust can hash a tuple of only twelve members, so there are two.
        (
            declared_type,
            description,
            properties,
            required,
            items,
            values,
        )
            .hash(state);
        (all_of, any_of, one_of, not, rules).hash(state);
        (named_type, go, order, channels, beyond_crd).hash(state);

        keywords.len().hash(state);
        for (keyword, value) in keywords {
            (keyword, ExactJson(value)).hash(state);
        }
    }
}

/// A schema that is cheap to copy, to compare and to hash.
#[derive(Clone, Debug)]
pub struct Shared(Arc<Pooled>);

#[derive(Debug)]
struct Pooled {
    id: Fingerprint,
    field_count: usize,
    has_open_field: bool,
    schema: Schema,
}

impl Shared {
    fn new(id: Fingerprint, schema: Schema) -> Self {
        let field_count = match schema.element() {
            Some(element) => element.field_count(),
            None => schema
                .properties
                .iter()
                .map(|(_, field)| 1 + field.field_count())
                .sum(),
        };
        let has_open_field =
            schema.expectation().is_some() || schema.inner_schemas().any(Self::has_open_field);

        Self(Arc::new(Pooled {
            id,
            field_count,
            has_open_field,
            schema,
        }))
    }

    pub fn id(&self) -> Fingerprint {
        self.0.id
    }

    /// Counts the fields at any depth below this schema.
    pub fn field_count(&self) -> usize {
        self.0.field_count
    }

    /// Whether this schema, or one at any depth below it, has an expectation.
    pub fn has_open_field(&self) -> bool {
        self.0.has_open_field
    }

    /// Whether the value itself, or each of its items or values, has an expectation.
    pub fn is_open_field(&self) -> bool {
        self.has_open_field() && self.levels().any(|level| level.expectation().is_some())
    }

    /// Lists this schema, then that of its items or values, then that of theirs, and so on.
    pub fn levels(&self) -> impl Iterator<Item = &Shared> {
        std::iter::successors(Some(self), |schema| schema.element())
    }
}

impl Deref for Shared {
    type Target = Schema;

    fn deref(&self) -> &Schema {
        &self.0.schema
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}
