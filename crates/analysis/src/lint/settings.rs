//! The `lint` section of the config.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use crdbook_core::model::FieldPattern;
use crdbook_core::yaml::one_or_many;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer};

use super::finding::Level;
use super::rules::{self, RULES};

static RULE_IDS: LazyLock<Vec<&str>> = LazyLock::new(|| RULES.iter().map(|rule| rule.id).collect());

#[derive(Clone, Debug, Default, serde::Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of lint settings, such as `rules`"
)]
pub struct Settings {
    /// The percentage of described fields below which `lint` fails.
    #[schemars(range(min = 0, max = 100))]
    pub min_coverage: Option<f64>,
    /// The level of each rule: `error`, `warning` or `off`. See lint.md#rules.
    pub rules: BTreeMap<RuleId, Level>,
    /// Fields that `lint` neither reports nor counts.
    #[serde(deserialize_with = "one_or_many")]
    pub ignore: Vec<FieldPattern>,
}

impl Settings {
    pub(super) fn level_of(&self, id: &'static str) -> Level {
        let configured = self.rules.get(&RuleId(id)).copied();
        let usual = rules::named(id).map(|rule| rule.level);
        configured.or(usual).unwrap_or(Level::Off)
    }
}

/// The id of a rule that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(&'static str);

impl JsonSchema for RuleId {
    fn schema_name() -> Cow<'static, str> {
        "RuleId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": *RULE_IDS})
    }
}

impl<'de> Deserialize<'de> for RuleId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Only an error from inside a visitor gets the line of the misspelt id.
        deserializer.deserialize_str(RuleIdVisitor)
    }
}

struct RuleIdVisitor;

impl de::Visitor<'_> for RuleIdVisitor {
    type Value = RuleId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a rule")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<RuleId, E> {
        match rules::named(text) {
            Some(rule) => Ok(RuleId(rule.id)),
            None => Err(E::unknown_variant(text, &RULE_IDS)),
        }
    }
}
