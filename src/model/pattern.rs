//! The patterns with which the config names kinds and fields.

use std::fmt;

use serde::Deserialize;

use super::{FieldPath, Kind};

/// `Kind` or `GROUP/Kind`, where `*` stands for any run of characters.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct KindPattern(String);

impl KindPattern {
    pub fn matches(&self, kind: &Kind) -> bool {
        let (group, name) = self.0.split_once('/').unwrap_or(("*", &self.0));
        wildcard(group, &kind.group) && wildcard(name, &kind.name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// `PATH` or `KINDS:PATH`. A `*` stays within one name, and `**` stands for any number of names.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct FieldPattern {
    text: String,
    kinds: KindPattern,
    names: Vec<String>,
}

impl From<String> for FieldPattern {
    fn from(text: String) -> Self {
        let (kinds, path) = text.split_once(':').unwrap_or(("*", &text));
        Self {
            kinds: KindPattern(kinds.to_owned()),
            names: FieldPath::split(path),
            text,
        }
    }
}

impl fmt::Display for FieldPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl FieldPattern {
    pub fn applies_to(&self, kind: &Kind) -> bool {
        self.kinds.matches(kind)
    }

    /// Whether the pattern names this field or one above it.
    pub fn covers<S: AsRef<str>>(&self, names: &[S]) -> bool {
        starts_with(names, &self.names)
    }
}

fn starts_with<S: AsRef<str>>(names: &[S], pattern: &[String]) -> bool {
    match pattern.split_first() {
        None => true,
        Some((first, rest)) if first == "**" => {
            (0..=names.len()).any(|skip| starts_with(&names[skip..], rest))
        }
        Some((first, rest)) => names
            .first()
            .is_some_and(|name| wildcard(first, name.as_ref()) && starts_with(&names[1..], rest)),
    }
}

fn wildcard(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = tail.rsplit_once('*').unwrap_or(("", tail));
    let inner = text
        .strip_prefix(head)
        .and_then(|rest| rest.strip_suffix(last));
    inner
        .and_then(|inner| {
            middle
                .split('*')
                .try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_its_field_and_those_below() {
        let covers = |pattern: &str, path: &str| {
            FieldPattern::from(pattern.to_owned()).covers(&FieldPath::split(path))
        };
        assert!(covers("status", "status.phase"));
        assert!(covers("**.*Ref", "spec.a.secretRef.name"));
        assert!(!covers("status", "spec.status"));
        assert!(!covers("spec.*.port", "spec.a.b.port"));
        assert!(!covers("spec.port", "spec"));
    }
}
