//! One change, with all that a report needs to say where it is.

use crdbook_core::model::{FieldPath, Keyword, KindKey};
use serde::Serialize;
use serde_json::Value;

use super::class::{Class, Impact};
use super::difference::Difference;
use super::evidence::Evidence;
use super::message::Message;

/// The members are the keys of `diff --format json`.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub group: String,
    pub kind: String,
    /// The version is empty for a change to the whole kind.
    pub version: String,
    pub path: FieldPath,
    #[serde(rename = "change")]
    pub class: Class,
    /// The keyword that changed. It tells apart the bounds, which share their classes.
    #[serde(skip)]
    pub keyword: Option<Keyword>,
    pub impact: Impact,
    pub message: Message,
    /// Either value is null where there was none, or is none.
    pub old: Value,
    pub new: Value,
    #[serde(flatten)]
    pub evidence: Evidence,
    /// The channel, for a change that the main set does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// The reason that the config gives for accepting it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<String>,
}

impl Change {
    pub(super) fn new(kind: KindKey<'_>, difference: Difference, evidence: Evidence) -> Self {
        let impact = match evidence {
            Evidence::Found(_) => Impact::Breaking,
            Evidence::None | Evidence::Missing => difference.impact,
        };
        Self {
            group: kind.group.to_owned(),
            kind: kind.name.to_owned(),
            version: difference.version,
            path: FieldPath::from_names(difference.names),
            class: difference.class,
            keyword: difference.keyword,
            impact,
            message: difference.message,
            old: difference.old,
            new: difference.new,
            evidence,
            channel: None,
            accepted: None,
        }
    }

    /// Lists what a report says beside the message.
    pub fn remarks(&self) -> Vec<String> {
        let note = self.evidence.note().map(str::to_owned);
        let reason = self
            .accepted
            .iter()
            .map(|reason| format!("accepted: {reason}"));
        let channel = self.channel.iter();
        let channel = channel.map(|name| format!("in the {name} channel"));
        channel.chain(note).chain(reason).collect()
    }

    pub fn kind_key(&self) -> KindKey<'_> {
        KindKey {
            group: &self.group,
            name: &self.kind,
        }
    }
}
