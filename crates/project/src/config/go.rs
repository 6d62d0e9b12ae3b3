//! The `go` section of the config.

use std::path::PathBuf;

use crdbook_core::model::KindKey;
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Hash, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping of Go settings, such as `sources`"
)]
pub struct Go {
    /// The folders in which to look for the kinds' structs.
    #[serde(deserialize_with = "one_or_many")]
    pub sources: Vec<PathBuf>,
    /// Kinds that have no CRD, as `GROUP/Kind`. See go.md#kinds-without-a-crd.
    #[serde(deserialize_with = "one_or_many")]
    pub kinds: Vec<GoKind>,
}

#[derive(Clone, Debug, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct GoKind {
    pub group: String,
    pub name: String,
}

impl GoKind {
    pub fn key(&self) -> KindKey<'_> {
        KindKey {
            group: &self.group,
            name: &self.name,
        }
    }
}

impl TryFrom<String> for GoKind {
    type Error = String;

    /// Both parts name folders of the output, so they must be plain.
    fn try_from(text: String) -> Result<Self, String> {
        let (group, name) = text.split_once('/').unwrap_or_default();
        let is_group = group.starts_with(|c: char| c.is_ascii_alphanumeric())
            && group
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-".contains(c));
        let is_name =
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');

        if !is_group || !is_name {
            return Err(format!(
                "{text:?} must be GROUP/Kind, such as example.com/Widget"
            ));
        }
        Ok(Self {
            group: group.to_owned(),
            name: name.to_owned(),
        })
    }
}
