//! The `validate` and `diff` sections of the config, which say what makes those commands fail.

use std::path::PathBuf;

use clap::ValueEnum;
use crdbook_analysis::diff::{Acceptance, Change};
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of settings for `validate`, such as `failOn`"
)]
pub struct Validate {
    /// Pass even if there is nothing to check.
    pub allow_empty: bool,
    /// Only warn of a manifest that crdbook cannot judge.
    pub allow_unchecked: bool,
    /// What else makes it fail.
    #[serde(deserialize_with = "one_or_many")]
    pub fail_on: Vec<ValidateGate>,
    /// The file of known errors, which pass. See validate.md#starting-with-old-errors.
    pub baseline: Option<PathBuf>,
}

/// A further reason for `validate` to fail.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum ValidateGate {
    MissingSchemas,
    Deprecated,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a mapping with `accept`")]
pub struct Diff {
    /// Known changes that pass `diff --fail-on`, each with its reason. See
    /// diff.md#accepting-a-change.
    pub accept: Vec<Acceptance>,
}

impl Diff {
    /// Gives each accepted change its reason, and returns the entries that match none.
    pub fn mark_accepted(&self, changes: &mut [Change]) -> Vec<&Acceptance> {
        let mut unmatched = Vec::new();
        for acceptance in &self.accept {
            if !acceptance.apply(changes) {
                unmatched.push(acceptance);
            }
        }
        unmatched
    }
}
