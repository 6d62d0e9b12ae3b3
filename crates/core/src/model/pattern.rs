//! The patterns with which the config names kinds and fields.

use std::fmt;

use serde::Deserialize;

use super::{FieldPath, Kind, KindKey};

/// Names kinds as `Kind` or `GROUP/Kind`, where `*` stands for any run of characters.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct KindPattern(String);

impl KindPattern {
    pub fn matches(&self, kind: &Kind) -> bool {
        self.matches_key(kind.key())
    }

    pub fn matches_key(&self, kind: KindKey<'_>) -> bool {
        let (group, name) = self.0.split_once('/').unwrap_or(("*", &self.0));
        matches_wildcard(group, kind.group) && matches_wildcard(name, kind.name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Names fields as `PATH` or `KINDS:PATH`.
///
/// A `*` stays within one name, and `**` stands for any number of names.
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

    pub fn covers_field_of(&self, kind: KindKey<'_>, path: &FieldPath) -> bool {
        self.kinds.matches_key(kind) && self.covers(&path.names())
    }

    /// Whether the last name of the pattern fits this one.
    pub fn ends_with(&self, name: &str) -> bool {
        self.names
            .last()
            .is_some_and(|last| matches_wildcard(last, name))
    }

    /// Whether the pattern names this field or one above it.
    pub fn covers<S: AsRef<str>>(&self, names: &[S]) -> bool {
        starts_with(names, &self.names)
    }
}

fn starts_with<S: AsRef<str>>(names: &[S], pattern: &[String]) -> bool {
    let Some((wanted, rest_of_pattern)) = pattern.split_first() else {
        return true;
    };
    if wanted == "**" {
        return (0..=names.len()).any(|skipped| starts_with(&names[skipped..], rest_of_pattern));
    }

    names.split_first().is_some_and(|(name, other_names)| {
        matches_wildcard(wanted, name.as_ref()) && starts_with(other_names, rest_of_pattern)
    })
}

fn matches_wildcard(pattern: &str, text: &str) -> bool {
    let Some((prefix, after_first_star)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, suffix) = after_first_star
        .rsplit_once('*')
        .unwrap_or(("", after_first_star));
    let Some(mut rest) = text
        .strip_prefix(prefix)
        .and_then(|rest| rest.strip_suffix(suffix))
    else {
        return false;
    };

    // The pieces between the stars must follow each other in what is left.
    for piece in middle.split('*') {
        match rest.split_once(piece) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers(pattern: &str, path: &str) -> bool {
        FieldPattern::from(pattern.to_owned()).covers(&FieldPath::split(path))
    }

    #[test]
    fn a_pattern_covers_its_field_and_those_below() {
        assert!(covers("status", "status.phase"));
        assert!(!covers("status", "spec.status"));
        assert!(!covers("spec.port", "spec"));
    }

    #[test]
    fn only_two_stars_reach_across_names() {
        assert!(covers("**.*Ref", "spec.a.secretRef.name"));
        assert!(!covers("spec.*.port", "spec.a.b.port"));
    }
}
