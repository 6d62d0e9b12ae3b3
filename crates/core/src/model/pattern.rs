//! The patterns with which the config names kinds and fields.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{FieldPath, Kind, KindKey, Version};

/// Names kinds as `[GROUP/]Kind[/VERSION]` or `GROUP/VERSION`, where `*` stands for any characters.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct KindPattern {
    text: String,
    group: String,
    pub name: String,
    version: Option<String>,
}

impl From<String> for KindPattern {
    fn from(text: String) -> Self {
        let (group, name, version) = match Vec::from_iter(text.splitn(3, '/'))[..] {
            [group, version, name] if is_version(version) => (group, name, Some(version)),
            [group, name, version] => (group, name, Some(version)),
            [group, version] if is_version(version) && is_group(group) => {
                (group, "*", Some(version))
            }
            [name, version] if is_version(version) => ("*", name, Some(version)),
            [group, name] => (group, name, None),
            _ => ("*", text.as_str(), None),
        };
        Self {
            group: group.to_owned(),
            name: name.to_owned(),
            version: version.map(str::to_owned),
            text: text.clone(),
        }
    }
}

impl KindPattern {
    /// Makes the pattern that names just this kind, with all its versions.
    pub fn of(kind: KindKey<'_>) -> Self {
        Self {
            text: format!("{}/{}", kind.group, kind.name),
            group: kind.group.to_owned(),
            name: kind.name.to_owned(),
            version: None,
        }
    }

    /// Whether it names the kind with all its versions.
    pub fn matches(&self, kind: &Kind) -> bool {
        self.matches_key(kind.key())
    }

    pub fn matches_key(&self, kind: KindKey<'_>) -> bool {
        self.version.is_none() && self.fits(kind)
    }

    pub fn matches_version(&self, kind: &Kind, version: &Version) -> bool {
        let wanted = self.version.as_deref().unwrap_or("*");
        self.fits(kind.key()) && matches_wildcard(wanted, &version.name)
    }

    pub fn matches_some_version(&self, kind: &Kind) -> bool {
        let mut versions = kind.versions.iter();
        versions.any(|version| self.matches_version(kind, version))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn fits(&self, kind: KindKey<'_>) -> bool {
        matches_wildcard(&self.group, kind.group) && matches_wildcard(&self.name, kind.name)
    }
}

/// The name of a kind starts with a capital, so `v1beta1` and `v*alpha*` can only be versions.
fn is_version(part: &str) -> bool {
    let after_v = part.strip_prefix('v');
    after_v.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '*'))
}

fn is_group(part: &str) -> bool {
    !part.contains(char::is_uppercase)
}

/// Names fields as `PATH` or `KINDS:PATH`.
///
/// A `*` stays within one name, and `**` stands for any number of names.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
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
            kinds: KindPattern::from(kinds.to_owned()),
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
