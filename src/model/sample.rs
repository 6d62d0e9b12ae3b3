//! The maintainer's own example manifests.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{KindKey, Step};
use crate::diagnostic::{Diagnostic, Position};

#[derive(Default)]
pub struct Samples {
    pub readable: Vec<Sample>,
    /// What was skipped in a folder. It is no reason to fail a whole site.
    pub unreadable: Vec<UnreadableSample>,
}

#[derive(Debug)]
pub struct Sample {
    pub file: String,
    pub group: String,
    pub version: String,
    pub kind: String,
    pub value: Value,
    /// The text to show. A YAML document of its own stays as it was written, with its comments.
    pub text: String,
    pub outline: Outline,
}

impl Sample {
    pub fn kind_key(&self) -> KindKey<'_> {
        KindKey {
            group: &self.group,
            name: &self.kind,
        }
    }
}

/// Where a value and each of its keys and items stand in their file.
#[derive(Debug, Default)]
pub struct Outline {
    pub position: Position,
    pub parts: BTreeMap<Step, Outline>,
}

impl Outline {
    /// Returns the position of the last key or item on the way that exists.
    pub fn locate(&self, steps: &[Step]) -> Position {
        let Some((first, rest)) = steps.split_first() else {
            return self.position;
        };
        self.parts
            .get(first)
            .map_or(self.position, |part| part.locate(rest))
    }
}

/// A file among the samples, or one document of it, that cannot be read.
#[derive(Debug)]
pub struct UnreadableSample {
    pub error: Diagnostic,
    /// As much of it as could be decoded.
    pub text: String,
}

impl UnreadableSample {
    /// Whether an action such as `{{ .Values.name }}` starts a line or a value.
    pub fn is_template(&self) -> bool {
        self.text.lines().any(|line| {
            let value = line.split_once(": ").map_or("", |(_, value)| value);
            line.trim_start_matches([' ', '-']).starts_with("{{")
                || value.trim_start().starts_with("{{")
        })
    }

    pub fn to_warning(&self) -> Diagnostic {
        let mut warning = self.error.clone().into_warning();
        if self.is_template() {
            warning.message = "this is a template, which cannot be read as a sample".to_owned();
            warning.hints.clear();
        }
        warning.hint("it was skipped; list it under `excludeFiles` if it is no sample")
    }
}
