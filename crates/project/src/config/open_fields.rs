//! The `openFields` section of the config, which has schemas for what a CRD leaves free-form.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crdbook_core::diagnostic::Position;
use crdbook_core::model::FieldPattern;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a mapping with `field`, and with `schema` or with `by` and `schemas`"
)]
pub struct OpenField {
    /// A pattern for the open field, such as `Widget:spec.config`.
    pub field: FieldPattern,
    /// The file with its JSON Schema.
    pub schema: Option<SchemaFile>,
    /// The field beside this one whose value chooses among `schemas`.
    pub by: Option<String>,
    /// The file with the JSON Schema for each value of `by`.
    #[serde(default)]
    pub schemas: BTreeMap<String, SchemaFile>,
    #[serde(skip)]
    pub position: Position,
}

/// A file with a JSON Schema, as in `scalers.json#/definitions/kafka`.
#[derive(Clone, Debug, Hash, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct SchemaFile {
    pub path: PathBuf,
    /// Where the schema stands in the file. This is empty for the whole file.
    pub pointer: String,
}

impl From<String> for SchemaFile {
    fn from(text: String) -> Self {
        let (path, pointer) = text.split_once('#').unwrap_or((&text, ""));
        Self {
            path: path.into(),
            pointer: pointer.to_owned(),
        }
    }
}

impl OpenField {
    /// Whether it has either one schema, or a sibling and a schema for some of its values.
    pub(super) fn is_whole(&self) -> bool {
        let has_cases = !self.schemas.is_empty();
        self.by.is_some() == has_cases && self.schema.is_some() != has_cases
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let all = self.schema.iter().chain(self.schemas.values());
        all.map(|file| &file.path)
    }

    pub(super) fn files_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let all = self.schema.iter_mut().chain(self.schemas.values_mut());
        all.map(|file| &mut file.path)
    }
}
