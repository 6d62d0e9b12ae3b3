//! The maintainer's own example manifests.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Catalog, Kind, KindKey, Step, Version};
use crate::diagnostic::{Diagnostic, Position};

#[derive(Default)]
pub struct Samples {
    pub readable: Vec<Sample>,
    /// What was skipped in a folder. It is no reason to fail a whole site.
    pub unreadable: Vec<UnreadableSample>,
}

impl Samples {
    pub fn of_unreadable(error: Diagnostic, text: String) -> Self {
        let only = UnreadableSample {
            error,
            text,
            is_demanded: false,
            completeness: Completeness::Whole,
        };
        Self {
            readable: Vec::new(),
            unreadable: vec![only],
        }
    }

    /// Makes what is unreadable a fault, whatever group it is of.
    pub fn demanded(mut self) -> Self {
        for sample in &mut self.unreadable {
            sample.is_demanded = true;
        }
        self
    }

    pub fn append(&mut self, other: Self) {
        self.readable.extend(other.readable);
        self.unreadable.extend(other.unreadable);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Completeness {
    /// It is meant to be applied as it stands.
    Whole,
    /// It may leave out fields and hold placeholders, as a block in a guide or a patch does.
    Excerpt,
}

#[derive(Debug)]
pub struct Sample {
    pub file: String,
    /// Each of these three is empty if the sample does not state it.
    pub group: String,
    pub version: String,
    pub kind: String,
    pub value: Value,
    /// The text to show. A YAML document of its own stays as it was written, with its comments.
    pub text: String,
    pub outline: Outline,
    pub completeness: Completeness,
}

impl Sample {
    pub fn is_of(&self, kind: &Kind, version: &Version) -> bool {
        self.kind_key() == kind.key() && self.version == version.name
    }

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
    /// Whether the user has asked for just this one, by its file's name or by a mark.
    pub is_demanded: bool,
    pub completeness: Completeness,
}

impl UnreadableSample {
    /// Other tools' files lie among the samples, so not each one that is unreadable is a fault.
    pub fn concerns(&self, catalog: &Catalog) -> bool {
        self.is_demanded || self.group_among(catalog).is_some()
    }

    /// Tells the group from an `apiVersion` in the text or, if it has none, from a `kind`.
    pub fn group_among<'a>(&self, catalog: &'a Catalog) -> Option<&'a str> {
        let lines: Vec<&str> = self
            .text
            .lines()
            .filter(|line| line.contains("apiVersion"))
            .collect();
        if lines.is_empty() {
            let name = self
                .text
                .lines()
                .find_map(|line| line.strip_prefix("kind:"))?;
            let kind = catalog
                .kinds()
                .iter()
                .find(|kind| kind.name == name.trim())?;
            return Some(&kind.group);
        }

        let mut groups = catalog.groups().map(|group| group.name);
        groups.find(|group| lines.iter().any(|line| line.contains(&format!("{group}/"))))
    }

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
