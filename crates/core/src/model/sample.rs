//! The maintainer's own example manifests.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde_json::Value;

use super::{CORE_GROUP, Catalog, Kind, KindKey, Step, Version, is_usual_version};
use crate::diagnostic::{Diagnostic, Position};
use crate::util::fingerprint::{ExactJson, Fingerprint};

const QUOTES: [char; 2] = ['"', '\''];

#[derive(Default)]
pub struct Samples {
    pub readable: Vec<Sample>,
    /// What was skipped in a folder. It is no reason to fail a whole site.
    pub unreadable: Vec<UnreadableSample>,
    /// A page's includes that could not be followed, and that may have been manifests.
    pub failed_includes: Vec<Diagnostic>,
    /// The kustomizations and charts that could not be rendered. The text is that of their files.
    pub unrendered: Vec<UnreadableSample>,
}

impl Samples {
    pub fn of_unreadable(error: Diagnostic, text: String) -> Self {
        let only = UnreadableSample {
            error,
            text,
            is_demanded: false,
            is_in_chart: false,
            completeness: Completeness::Whole,
        };
        Self {
            unreadable: vec![only],
            ..Self::default()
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
        self.failed_includes.extend(other.failed_includes);
        self.unrendered.extend(other.unrendered);
    }

    /// A file can be read by itself, and again in each page that includes it. It counts once.
    pub fn without_repeats(mut self) -> Self {
        let mut seen = HashSet::default();
        let whole = self.readable.iter().filter(|sample| sample.is_whole());
        seen.extend(whole.map(Sample::identity));
        self.readable
            .retain(|sample| sample.is_whole() || seen.insert(sample.identity()));

        let mut locations = HashSet::default();
        self.unreadable
            .retain(|sample| locations.insert(sample.error.location()));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Completeness {
    /// It is meant to be applied as it stands.
    Whole,
    /// It may leave out fields and hold placeholders, as a block in a guide or a patch does.
    Excerpt,
}

#[derive(Clone, Debug, Hash)]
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
    /// Whether Flux or SOPS may still put something in place of its [stand-ins](super::stand_in).
    pub is_completed_later: bool,
}

impl Sample {
    pub fn is_of(&self, kind: &Kind, version: &Version) -> bool {
        self.kind_key() == kind.key() && self.version == version.name
    }

    pub fn is_whole(&self) -> bool {
        self.completeness == Completeness::Whole
    }

    /// Counts the values that Flux or SOPS have yet to fill in.
    pub fn unknown_values(&self) -> usize {
        if self.is_completed_later {
            super::stand_in::count_in(&self.value)
        } else {
            0
        }
    }

    /// Returns its `name` or its `namespace`, or nothing if it states none.
    pub fn metadata(&self, key: &str) -> &str {
        self.value["metadata"][key].as_str().unwrap_or_default()
    }

    /// A page may add to what it includes, so the place alone does not tell two samples apart.
    fn identity(&self) -> Fingerprint {
        Fingerprint::of(&(&self.file, self.outline.position, ExactJson(&self.value)))
    }

    pub fn kind_key(&self) -> KindKey<'_> {
        let is_of_core = self.group.is_empty() && is_usual_version(&self.version);
        KindKey {
            group: if is_of_core { CORE_GROUP } else { &self.group },
            name: &self.kind,
        }
    }
}

/// Where a value and each of its keys and items stand in their file.
#[derive(Clone, Debug, Default, Hash)]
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
    /// Whether its file lies among the templates of a chart.
    pub is_in_chart: bool,
    pub completeness: Completeness,
}

impl UnreadableSample {
    /// Other tools' files lie among the samples, so not each one that is unreadable is a fault.
    pub fn concerns(&self, catalog: &Catalog) -> bool {
        self.is_demanded || self.group_among(catalog).is_some()
    }

    /// Does the same for the catalog and its channels.
    pub fn concerns_any_set_of(&self, catalog: &Catalog) -> bool {
        catalog.sets().any(|set| self.concerns(set))
    }

    /// Tells the group from an `apiVersion` in the text or, if it states none, from a `kind`.
    pub fn group_among<'a>(&self, catalog: &'a Catalog) -> Option<&'a str> {
        let api_versions = self.values_of("apiVersion");
        let is_named = |group: &&str| {
            let mut named = api_versions.iter().map(|value| value.split('/').next());
            named.any(|name| name == Some(group))
        };
        if let Some(group) = catalog.groups().map(|group| group.name).find(is_named) {
            return Some(group);
        }

        // Further ones may be those of references to other objects.
        if api_versions
            .first()
            .is_some_and(|value| value.contains("/v"))
        {
            return None;
        }
        let name = *self.values_of("kind").first()?;
        let kind = catalog.kinds().iter().find(|kind| kind.name == name)?;
        Some(&kind.group)
    }

    /// Whether it looks like an object of any group.
    pub fn is_meant_as_manifest(&self) -> bool {
        !self.values_of("apiVersion").is_empty() && !self.values_of("kind").is_empty()
    }

    /// Finds the word after each such key, in YAML or in JSON.
    fn values_of(&self, key: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for (start, _) in self.text.match_indices(key) {
            let after = self.text[start + key.len()..].trim_start_matches(QUOTES);
            if let Some(value) = after.strip_prefix(':')
                && (self.completeness == Completeness::Whole || starts_line(&self.text[..start]))
            {
                let word = value
                    .trim_start_matches(' ')
                    .split([' ', ',', '}', '\n'])
                    .next();
                values.extend(word.map(|word| word.trim_matches(QUOTES)));
            }
        }
        values
    }

    /// Whether an action such as `{{ .Values.name }}` starts a line or a value.
    pub fn is_template(&self) -> bool {
        self.text.lines().any(|line| {
            let value = line.split_once(": ").map_or("", |(_, value)| value);
            line.trim_start_matches([' ', '-']).starts_with("{{")
                || value.trim_start().starts_with("{{")
        })
    }

    /// Whether Helm has yet to make a manifest of it.
    pub fn is_template_of_chart(&self) -> bool {
        self.is_in_chart && self.text.contains("{{")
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

/// A block in a guide may be what `kubectl describe` prints, which quotes a manifest within a line.
fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '-', '{', '"', '\'']);
    before.is_empty() || before.ends_with('\n')
}
