//! The changes that a project knows of, and lets pass the gate.

use crdbook_core::diagnostic::Position;
use crdbook_core::model::{FieldPattern, KindPattern};
use crdbook_core::util::text::one_line;
use schemars::JsonSchema;
use serde::Deserialize;

use super::change::Change;
use super::class::{Class, Impact};

/// One entry of `diff.accept`. A change must match each key that the entry has.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a mapping with `reason`, and `kind`, `field` or `change`"
)]
pub struct Acceptance {
    /// The channel that has the change.
    channel: Option<String>,
    /// A pattern for the kind.
    kind: Option<KindPattern>,
    /// The API version, such as `v1`.
    version: Option<String>,
    /// A pattern for the field. It covers the fields below it too.
    field: Option<FieldPattern>,
    /// The class of the change, such as `field-removed`.
    change: Option<Class>,
    /// Why the change is fine. Reports show it.
    reason: String,
    /// Where the entry stands in the config.
    #[serde(skip)]
    pub position: Position,
}

impl Acceptance {
    /// Says what the entry lacks, if anything.
    pub fn problem(&self) -> Option<&'static str> {
        let is_empty = self.channel.is_none()
            && self.kind.is_none()
            && self.version.is_none()
            && self.field.is_none()
            && self.change.is_none();
        if is_empty {
            Some("must name a `kind`, `version`, `field` or `change`, or a `channel`")
        } else if self.reason.trim().is_empty() {
            Some("must give a `reason`")
        } else {
            None
        }
    }

    /// Gives its reason to each change that it names, and returns whether there is one.
    pub fn apply(&self, changes: &mut [Change]) -> bool {
        let mut has_matched = false;
        for change in changes.iter_mut().filter(|change| self.matches(change)) {
            change
                .accepted
                .get_or_insert_with(|| one_line(&self.reason));
            has_matched = true;
        }
        has_matched
    }

    fn matches(&self, change: &Change) -> bool {
        let kind = change.kind_key();
        let can_stop_a_gate =
            change.impact <= Impact::Risky || change.class == Class::DescriptionLost;
        let covers = |field: &FieldPattern| field.covers_field_of(kind, &change.path);

        can_stop_a_gate
            && (self.channel.is_none() || self.channel == change.channel)
            && self.kind.iter().all(|pattern| pattern.matches_key(kind))
            && self.version.iter().all(|name| *name == change.version)
            && self.field.iter().all(covers)
            && self.change.iter().all(|class| *class == change.class)
    }
}
