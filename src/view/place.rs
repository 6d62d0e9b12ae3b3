//! What is true of a field because of where it stands, and not because of its schema.

use serde::Serialize;

use super::row::{Need, Row};
use crate::history::{Age, Timeline};
use crate::model::{FieldPath, Shared};
use crate::shapes;

/// A `spec` with at most this many fields starts open all the way down.
const SMALL_SPEC: usize = 60;

/// The facts that belong to one path. Templates see them under these names.
#[derive(Clone, Copy, Default, Hash, Serialize)]
pub struct PathFacts<'a> {
    /// Whether the fields below it are unfolded when the page loads.
    pub open: bool,
    /// The release that added the field, unless the oldest one had it.
    pub since: Option<&'a str>,
    /// This API version, if `since` speaks only of it.
    pub since_in_version: Option<&'a str>,
    pub newer_than_parent: bool,
    /// The last release that changed the field.
    pub changed: Option<&'a str>,
}

/// The root or a field, with what it passes on to the fields below it.
pub struct Place<'a> {
    pub facts: PathFacts<'a>,
    timeline: &'a Timeline<'a>,
    age: Age<'a>,
    opens: Opens,
}

/// Which of an object's fields start open.
#[derive(Clone, Copy)]
enum Opens {
    /// This is for the root, where `spec` and its like are open and `status` is not.
    Content,
    All,
    Required,
    Nothing,
}

impl<'a> Place<'a> {
    pub fn root(timeline: &'a Timeline<'a>) -> Self {
        Self {
            facts: PathFacts::default(),
            timeline,
            age: timeline.age_of_kind(),
            opens: Opens::Content,
        }
    }

    /// Returns the place of one of this place's fields, which has the given path.
    pub fn of_field(&self, row: Row<'_>, path: &FieldPath) -> Self {
        let age = self.timeline.age_of_field(path.as_str(), self.age);
        let opens = self.opens.inside(row);

        let facts = PathFacts {
            open: opens.is_some(),
            since: age.since(),
            since_in_version: age.since_in_version(),
            newer_than_parent: age.since() != self.age.since(),
            changed: age.changed(),
        };
        Self {
            facts,
            timeline: self.timeline,
            age,
            opens: opens.unwrap_or(Opens::Nothing),
        }
    }
}

impl Opens {
    /// Says which fields inside this field start open. Returns `None` if it is folded itself.
    fn inside(self, row: Row<'_>) -> Option<Self> {
        if !row.has_fields() {
            return None;
        }

        match self {
            Self::Content if is_content(row) => {
                let is_small = count_own_fields(row.schema) <= SMALL_SPEC;
                Some(if is_small { Self::All } else { Self::Required })
            }
            _ if row.kubernetes_type().is_some() => None,
            Self::All => Some(Self::All),
            Self::Required if row.need != Need::Optional => Some(Self::Nothing),
            _ => None,
        }
    }
}

fn is_content(row: Row<'_>) -> bool {
    row.name == "spec"
        || (!row.is_standard && row.name != "status" && row.kubernetes_type().is_none())
}

/// Counts the fields at any depth, apart from those of Kubernetes' own types.
fn count_own_fields(schema: &Shared) -> usize {
    if shapes::recognise(schema).is_some() {
        return 0;
    }
    schema
        .fields()
        .iter()
        .map(|(_, field)| 1 + count_own_fields(field))
        .sum()
}
