//! What a rule reports.

use std::sync::Arc;

use crdbook_core::diagnostic::Position;
use crdbook_core::model::{FieldPath, KindKey, Sample, Step};
use crdbook_core::util::fingerprint::Fingerprint;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema,
)]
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
    /// Only a finding in a manifest has this.
    #[serde(flatten)]
    pub in_object: Option<InObject>,
}

/// The object that a finding is about, and the place in it.
#[derive(Clone, Debug, Serialize)]
pub struct InObject {
    /// Either is empty if the object states none.
    pub name: String,
    pub namespace: String,
    #[serde(flatten)]
    pub rendered_by: Option<Renderer>,
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// What was checked there, as [`Violation::check`](crdbook_core::validate::Violation::check) names it.
    #[serde(skip)]
    pub check: String,
}

/// What has made an object that stands in no file as it is deployed.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Renderer {
    Overlay(String),
    Chart(String),
}

impl InObject {
    pub fn of(sample: &Sample, steps: &[Step]) -> Self {
        Self {
            name: sample.metadata("name").to_owned(),
            namespace: sample.metadata("namespace").to_owned(),
            rendered_by: None,
            steps: steps.to_vec(),
            check: String::new(),
        }
    }

    /// Returns words such as "Widget shop/large, in the overlay apps/prod".
    pub fn in_words(&self, kind: &str) -> String {
        let object = match (self.namespace.as_str(), self.name.as_str()) {
            (_, "") => kind.to_owned(),
            ("", name) => format!("{kind} {name}"),
            (namespace, name) => format!("{kind} {namespace}/{name}"),
        };
        match &self.rendered_by {
            Some(Renderer::Overlay(folder)) => format!("{object}, in the overlay {folder}"),
            Some(Renderer::Chart(chart)) => format!("{object}, in the chart {chart}"),
            None => object,
        }
    }
}

impl Renderer {
    pub fn name(&self) -> &str {
        let (Self::Overlay(name) | Self::Chart(name)) = self;
        name
    }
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
