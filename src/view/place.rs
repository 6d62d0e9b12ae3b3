//! What is true of a field because of where it stands, and not because of its schema.

use crdbook_analysis::history::{Age, Stay, Timeline};
use crdbook_core::known_types;
use crdbook_core::model::{FieldPath, Shared, Version};
use serde::Serialize;

use super::row::{Need, Row};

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
    /// Where the field was before `since`, if it graduated from a channel.
    pub graduated_from: Option<Stay<'a>>,
    /// The last release that changed the field.
    pub changed: Option<&'a str>,
    /// Whether it lies inside a field that the API server does not check.
    pub in_unchecked: bool,
    /// The channels that have the nearest field above it that the main set lacks.
    pub parent_only_in: &'a [String],
}

/// The root or a field, with what it passes on to the fields below it.
pub struct Place<'a> {
    pub facts: PathFacts<'a>,
    timeline: &'a Timeline<'a>,
    age: Age<'a>,
    /// Whether the main set lacks it.
    is_in_channels: bool,
    /// The channels that have it, if it or a field above it has such a mark.
    only_in: &'a [String],
    /// Whether the API server checks none of the fields below it.
    is_unchecked: bool,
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
    pub fn root(version: &Version, timeline: &'a Timeline<'a>) -> Self {
        let is_in_channels = !version.only_in.is_empty();
        let age = if is_in_channels {
            timeline.age_in_channels(&FieldPath::default())
        } else {
            timeline.age_of_kind()
        };
        Self {
            facts: dates(age),
            timeline,
            age,
            is_in_channels,
            only_in: &[],
            is_unchecked: false,
            opens: Opens::Content,
        }
    }

    /// Returns the place of one of this place's fields, which has the given path.
    pub fn of_field(&self, row: Row<'a>, path: &FieldPath) -> Self {
        let is_in_channels = self.is_in_channels || !row.schema.only_in().is_empty();
        let age = if is_in_channels {
            self.timeline.age_in_channels(path)
        } else {
            self.timeline.age_of_field(path.as_str(), self.age)
        };
        let opens = self.opens.inside(row);

        let newer_than_parent = age.since() != self.age.since();
        let facts = PathFacts {
            open: opens.is_some(),
            in_unchecked: self.is_unchecked,
            parent_only_in: self.only_in,
            newer_than_parent,
            graduated_from: age.graduated_from().filter(|_| newer_than_parent),
            ..dates(age)
        };
        Self {
            facts,
            timeline: self.timeline,
            age,
            is_in_channels,
            only_in: match row.schema.only_in() {
                [] => self.only_in,
                own => own,
            },
            is_unchecked: self.is_unchecked || row.is_unchecked(),
            opens: opens.unwrap_or(Opens::Nothing),
        }
    }
}

fn dates(age: Age<'_>) -> PathFacts<'_> {
    PathFacts {
        since: age.since(),
        since_in_version: age.since_in_version(),
        graduated_from: age.graduated_from(),
        changed: age.changed(),
        ..PathFacts::default()
    }
}

impl Opens {
    /// Says which fields inside this field start open. Returns `None` if it is folded itself.
    fn inside(self, row: Row<'_>) -> Option<Self> {
        if !row.has_fields() || row.schema.added_by().is_some() {
            return None;
        }

        match self {
            Self::Content if is_content(row) => {
                let is_small = count_own_fields(row.schema) <= SMALL_SPEC;
                Some(if is_small { Self::All } else { Self::Required })
            }
            _ if row.kubernetes_type().is_some() => None,
            Self::All => Some(Self::All),
            Self::Required if row.need >= Need::ByRule => Some(Self::Nothing),
            _ => None,
        }
    }
}

fn is_content(row: Row<'_>) -> bool {
    row.name == "spec"
        || (!row.is_standard && row.name != "status" && row.kubernetes_type().is_none())
}

/// Counts the fields at any depth, apart from those of Kubernetes' own types and of a tool.
fn count_own_fields(schema: &Shared) -> usize {
    if schema.added_by().is_some() || known_types::recognise(schema).is_some() {
        return 0;
    }
    schema
        .fields()
        .iter()
        .map(|(_, field)| 1 + count_own_fields(field))
        .sum()
}
