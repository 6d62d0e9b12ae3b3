//! What a rule reports.

use std::sync::Arc;

use crdbook_core::diagnostic::Position;
use crdbook_core::model::{FieldPath, KindKey};
use crdbook_core::util::fingerprint::Fingerprint;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Off,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Off => "off",
        }
    }
}

/// One fault at one place. The members are the keys of `lint --format json`.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The id of the rule.
    pub rule: &'static str,
    pub level: Level,
    pub file: Arc<str>,
    pub line: u32,
    pub column: u32,
    pub group: String,
    pub kind: String,
    /// The version is empty for a finding on the whole definition.
    pub version: String,
    pub path: FieldPath,
    pub message: String,
    pub help: String,
    /// How many fields this finding stands for.
    pub count: usize,
}

impl Finding {
    /// Narrows a finding on a kind to one of its fields, or with the root path to a version.
    pub(super) fn about(self, version: &str, path: &FieldPath) -> Self {
        Self {
            version: version.to_owned(),
            path: path.clone(),
            ..self
        }
    }

    pub fn position(&self) -> Position {
        Position {
            line: self.line,
            column: self.column,
        }
    }

    pub fn kind_key(&self) -> KindKey<'_> {
        KindKey {
            group: &self.group,
            name: &self.kind,
        }
    }

    /// Two copies of a definition have the same fault if this is equal.
    pub(super) fn apart_from_its_place(&self) -> Fingerprint {
        let subject = (&self.group, &self.kind, &self.version, self.path.as_str());
        Fingerprint::of(&(self.rule, subject, &self.message))
    }

    pub fn sort_key(&self) -> impl Ord {
        (self.level, &self.file, self.line, self.column)
    }
}
