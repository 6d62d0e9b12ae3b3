//! A kind, its versions, and where it was defined.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{FieldPath, LintRule, Shared};
use crate::diagnostic::{Diagnostic, Position};

/// Fields that every object has, whether or not its schema declares them.
pub const STANDARD_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Scope {
    Namespaced,
    Cluster,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Namespaced => "Namespaced",
            Self::Cluster => "Cluster",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub group: String,
    pub name: String,
    pub plural: String,
    pub singular: String,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
    pub scope: Scope,
    /// Highest priority first, and never empty.
    pub versions: Vec<Version>,
    pub origin: Origin,
}

impl Kind {
    /// The highest served version, as `kubectl` chooses it.
    pub fn default_version(&self) -> &Version {
        self.versions
            .iter()
            .find(|version| version.served)
            .unwrap_or(&self.versions[0])
    }

    pub fn version(&self, name: &str) -> Option<&Version> {
        self.versions.iter().find(|version| version.name == name)
    }

    /// The version that someone named, or else the default.
    pub fn choose_version(&self, name: Option<&str>) -> Result<&Version, Diagnostic> {
        let Some(name) = name else {
            return Ok(self.default_version());
        };
        self.version(name).ok_or_else(|| {
            let known: Vec<_> = self
                .versions
                .iter()
                .map(|version| version.name.as_str())
                .collect();
            Diagnostic::error(format!("{} has no version `{name}`", self.name))
                .hint(format!("it has {}", known.join(", ")))
        })
    }

    /// For an argument that must name just a kind.
    pub fn refuse_path(&self, names: &[String]) -> Result<(), Diagnostic> {
        let error = || {
            Diagnostic::error(format!(
                "{} is not in the group `{}`",
                self.name,
                names.join(".")
            ))
        };
        if names.is_empty() {
            Ok(())
        } else {
            Err(error().hint(format!("did you mean `{}.{}`?", self.plural, self.group)))
        }
    }

    /// Checks that a path that someone typed names a field.
    pub fn find_field(&self, version: &Version, names: &[String]) -> Result<(), Diagnostic> {
        if matches!(names, [only] if STANDARD_FIELDS.contains(&only.as_str())) {
            return Ok(());
        }
        let mut parent = &version.schema;
        for (depth, name) in names.iter().enumerate() {
            parent = parent.holder().property(name).ok_or_else(|| {
                let path = FieldPath::from_names(&names[..=depth]);
                let error = Diagnostic::error(format!("{} {} has no field `{path}`", self.name, version.name))
                    .suggest(name, parent.fields().iter().map(|(name, _)| name.as_str()));
                match self.versions.iter().find(|other| other.schema.field_at(names).is_some()) {
                    Some(other) => error.hint(format!("{} has it", self.api_version(other))),
                    None if version.schema.property("spec").is_some_and(|spec| spec.field_at(names).is_some()) => {
                        error.hint(format!("did you mean `spec.{}`?", FieldPath::from_names(names)))
                    }
                    None if names[0] == "metadata" => error.hint("a CRD does not describe metadata, which is the same for every kind; see `kubectl explain pod.metadata`"),
                    None => error,
                }
            })?;
        }
        Ok(())
    }

    pub fn api_version(&self, version: &Version) -> String {
        format!("{}/{}", self.group, version.name)
    }

    pub fn key(&self) -> (&str, &str) {
        (&self.group, &self.name)
    }

    /// Every name that `kubectl` accepts for this kind.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.plural, &self.singular]
            .into_iter()
            .chain(&self.short_names)
            .map(String::as_str)
    }
}

#[derive(Clone, Debug)]
pub struct Version {
    pub name: String,
    pub served: bool,
    pub storage: bool,
    pub deprecated: bool,
    pub deprecation_warning: Option<String>,
    /// Empty when `has_schema` is false.
    pub schema: Shared,
    pub has_schema: bool,
    /// `spec.preserveUnknownFields`: nothing is pruned, at any level.
    pub keeps_unknown_fields: bool,
    pub status_subresource: bool,
    pub scale_subresource: Option<Value>,
    pub columns: Vec<Column>,
    pub selectable_fields: Vec<String>,
    /// Of `openAPIV3Schema`, or of the version when it has none.
    pub position: Position,
    /// Of each field, by name and each before its own fields. Shared schemas cannot hold their own.
    pub field_positions: Arc<[Position]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub value_type: String,
    pub json_path: String,
    pub description: String,
    pub format: String,
    pub priority: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Crd,
    LegacyCrd,
    Composite,
    /// The claim for the named composite kind.
    Claim(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// Of all annotations, once client-side apply has added its copy of the object.
    pub applied: usize,
    /// Of the object as the API server stores it.
    pub stored: usize,
    pub descriptions: usize,
}

impl Size {
    /// The most that the keys and values of an object's annotations may add up to.
    pub const APPLY_LIMIT: usize = 262_144;
    /// etcd's default `--max-request-bytes`.
    pub const STORE_LIMIT: usize = 1_572_864;
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<str>,
    pub position: Position,
    pub format: Format,
    pub from_controller_gen: bool,
    pub from_template: bool,
    /// `None` unless the loader was asked to measure sizes.
    pub size: Option<Size>,
    pub notes: Vec<Note>,
}

/// Something that Kubernetes will refuse, or read otherwise than the author meant.
#[derive(Clone, Debug)]
pub struct Note {
    pub rule: LintRule,
    /// Empty when the note is about the whole definition.
    pub version: String,
    pub path: FieldPath,
    pub position: Position,
    pub message: String,
    pub hint: String,
}

impl Note {
    pub fn to_warning(&self, file: &Arc<str>) -> Diagnostic {
        Diagnostic::warning(&self.message)
            .in_file(file.clone())
            .at(self.position)
            .hint(&self.hint)
    }
}

/// Sorts as Kubernetes does: GA, then beta, then alpha, each newest first, then other names alphabetically.
pub fn version_priority(name: &str) -> impl Ord + use<> {
    let parsed = name.strip_prefix('v').and_then(|rest| {
        let number = |digits: &str| digits.parse::<u64>().ok();
        let staged = |stage, rank| {
            rest.split_once(stage)
                .and_then(|(major, minor)| Some((rank, number(major)?, number(minor)?)))
        };
        number(rest)
            .map(|major| (3, major, 0))
            .or_else(|| staged("beta", 2))
            .or_else(|| staged("alpha", 1))
    });
    (Reverse(parsed), name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_sort_by_kubernetes_priority() {
        let expected = [
            "v10",
            "v2",
            "v1",
            "v11beta2",
            "v3beta1",
            "v12alpha1",
            "v11alpha2",
            "foo1",
            "foo10",
        ];
        let mut names = expected;
        names.reverse();
        names.sort_by_key(|name| version_priority(name));
        assert_eq!(names, expected);
    }
}
