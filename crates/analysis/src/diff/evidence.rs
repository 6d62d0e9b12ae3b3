//! Follows the lead of a difference, to find a manifest that proves it breaking.

use crdbook_core::model::Kind;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::class::{Class, Impact};
use super::difference::Difference;
use super::witness::{self, Aim, Lead, Side, Witness};

#[derive(Clone, Debug, Default)]
pub enum Evidence {
    /// No manifest can show the change, or none was sought.
    #[default]
    None,
    /// A search was in vain.
    Missing,
    Found(Box<Witness>),
}

impl Evidence {
    /// The new kind is missing if it was removed.
    pub(super) fn of(difference: &Difference, old: &Kind, new: Option<&Kind>) -> Self {
        let old = match difference.class {
            Class::KindRemoved => old.versions.iter().find(|version| version.served),
            _ => old.version(&difference.version),
        }
        .filter(|version| version.served)
        .map(|version| Side { kind: old, version });
        let new = new.and_then(|kind| {
            let version = kind.version(&difference.version)?;
            Some(Side { kind, version })
        });

        match (difference.class, old, new) {
            (
                Class::KindRemoved | Class::VersionRemoved | Class::VersionUnserved,
                Some(old),
                ..,
            ) => witness::against_removal(old).map_or(Self::None, Self::found),
            (_, Some(old), Some(new)) => Self::between(difference, old, new),
            _ => Self::None,
        }
    }

    pub(super) fn between(difference: &Difference, old: Side<'_>, new: Side<'_>) -> Self {
        // The server ignores such a status in a manifest. Only the controller writes it.
        let is_out_of_reach =
            |lead: &&Lead| lead.is_inside("status") && new.version.status_subresource;
        let Some(lead) = difference
            .lead
            .as_ref()
            .filter(|lead| !is_out_of_reach(lead))
        else {
            return Self::None;
        };

        let is_constraint = matches!(lead.aim, Aim::Misfit(_) | Aim::Breach(_));
        match witness::find(old, new, lead) {
            Some(witness) => Self::found(witness),
            None if is_constraint || difference.impact == Impact::Breaking => Self::Missing,
            // A new default, for one, is a risk whether or not a manifest fails.
            None => Self::None,
        }
    }

    fn found(witness: Witness) -> Self {
        Self::Found(Box::new(witness))
    }

    pub fn witness(&self) -> Option<&Witness> {
        match self {
            Self::Found(witness) => Some(witness),
            Self::None | Self::Missing => None,
        }
    }

    /// Returns what a report says beside the change.
    pub fn note(&self) -> Option<&'static str> {
        matches!(self, Self::Missing).then_some("no failing manifest was found")
    }
}

impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        if let Some(note) = self.note() {
            keys.serialize_entry("note", note)?;
        }
        if let Some(witness) = self.witness() {
            match &witness.stored {
                None => keys.serialize_entry("witness", &witness.manifest)?,
                Some(stored) => {
                    let update = json!({"from": stored, "to": witness.manifest});
                    keys.serialize_entry("witness_update", &update)?;
                }
            }
            keys.serialize_entry("witness_fault", &witness.fault)?;
        }
        keys.end()
    }
}
