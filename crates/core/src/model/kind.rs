//! A kind and its versions.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{GoPackage, Origin, Schema, Shared};
use crate::diagnostic::Position;
use crate::util::text::one_line;

/// The fields that every object has, whether or not its schema declares them.
pub const STANDARD_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// The name that crdbook gives the group of Pod and Service, which has none in an `apiVersion`.
///
/// The group of a CRD has a dot, so it cannot be the same.
pub const CORE_GROUP: &str = "core";

#[derive(Clone, Debug, Hash)]
pub struct Kind {
    pub group: String,
    pub name: String,
    pub plural: String,
    pub singular: String,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
    pub scope: Scope,
    /// There is at least one version, and the one with the highest priority comes first.
    pub versions: Vec<Version>,
    pub origin: Origin,
}

/// What identifies a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindKey<'a> {
    pub group: &'a str,
    pub name: &'a str,
}

impl Kind {
    pub fn key(&self) -> KindKey<'_> {
        KindKey {
            group: &self.group,
            name: &self.name,
        }
    }

    /// Returns the name of its CRD, such as `widgets.example.com`.
    pub fn crd_name(&self) -> String {
        format!("{}.{}", self.plural, self.group)
    }

    /// Lists every name that `kubectl` accepts for this kind, starting with its own.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.plural, &self.singular]
            .into_iter()
            .chain(&self.short_names)
            .map(String::as_str)
    }

    /// Returns the highest served version, which is the one that `kubectl` chooses.
    ///
    /// A version of the main set comes before one that only a channel has.
    pub fn default_version(&self) -> &Version {
        let served = self.versions.iter().filter(|version| version.served);
        let best = served.min_by_key(|version| !version.only_in.is_empty());
        best.unwrap_or(&self.versions[0])
    }

    /// Names the channels that have this kind, if the main set lacks it.
    pub fn only_in(&self) -> Vec<String> {
        let mut names = Vec::new();
        for version in &self.versions {
            if version.only_in.is_empty() {
                return Vec::new();
            }
            names.extend_from_slice(&version.only_in);
        }
        names.sort();
        names.dedup();
        names
    }

    pub fn version(&self, name: &str) -> Option<&Version> {
        self.versions.iter().find(|version| version.name == name)
    }

    pub fn api_version(&self, version: &Version) -> String {
        if self.group == CORE_GROUP {
            return version.name.clone();
        }
        format!("{}/{}", self.group, version.name)
    }

    /// Words the warning that the server gives for a deprecated version.
    pub fn deprecation_notice(&self, version: &Version) -> String {
        let mut notice = format!("{} {} is deprecated", self.api_version(version), self.name);
        if let Some(warning) = &version.deprecation_warning {
            notice += &format!(": {}", one_line(warning));
        }
        notice
    }
}

/// Returns the plural of a name in lower case, for a kind that states none.
pub fn usual_plural(singular: &str) -> String {
    let hisses = ["s", "x", "ch", "sh"]
        .iter()
        .any(|end| singular.ends_with(end));
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if hisses => format!("{singular}es"),
        _ => format!("{singular}s"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

#[derive(Clone, Debug, Hash)]
pub struct Version {
    pub name: String,
    pub served: bool,
    pub storage: bool,
    pub deprecated: bool,
    pub deprecation_warning: Option<String>,
    /// The schema is empty when `has_schema` is false.
    pub schema: Shared,
    pub has_schema: bool,
    /// Which of the standard fields it has. Only the type of a config file can lack any.
    pub header: &'static [&'static str],
    /// Whether `spec.preserveUnknownFields` turns pruning off at every level.
    pub keeps_unknown_fields: bool,
    pub status_subresource: bool,
    pub scale_subresource: Option<Value>,
    /// Those beside `status` and `scale`, such as `log`. A CRD has none.
    pub other_subresources: Vec<String>,
    /// What a client can do with the resource, such as `create`. Only an OpenAPI document says.
    pub verbs: Vec<String>,
    pub columns: Vec<Column>,
    pub selectable_fields: Vec<String>,
    /// Where its `openAPIV3Schema` stands, or the version itself when it has none.
    pub position: Position,
    /// Where each field stands. The fields are sorted by name, and each is followed by its own.
    ///
    /// A schema is shared among many places, so it cannot hold its own position.
    pub field_positions: Arc<[Position]>,
    /// What else its Go package declares, if the config has a use for that.
    ///
    /// Only one version of each package has it.
    pub go_package: Option<Arc<GoPackage>>,
    /// The channels that have it, if the main set lacks it.
    pub only_in: Vec<String>,
}

impl Version {
    /// Makes a served version that states nothing but its schema.
    pub fn new(name: String, schema: Shared, position: Position) -> Self {
        Self {
            name,
            served: true,
            storage: false,
            deprecated: false,
            deprecation_warning: None,
            schema,
            has_schema: true,
            header: &STANDARD_FIELDS,
            keeps_unknown_fields: false,
            status_subresource: false,
            scale_subresource: None,
            other_subresources: Vec::new(),
            verbs: Vec::new(),
            columns: Vec::new(),
            selectable_fields: Vec::new(),
            position,
            field_positions: Arc::default(),
            go_package: None,
            only_in: Vec::new(),
        }
    }

    /// Lists the types in its Go package that no kind leads to.
    pub fn other_types(&self) -> &[Shared] {
        self.go_package
            .as_ref()
            .map_or(&[], |package| &package.other_types)
    }

    pub fn has_verb(&self, verb: &str) -> bool {
        self.verbs.iter().any(|own| own == verb)
    }

    /// Whether its name is that of an alpha or a beta version.
    pub fn is_prerelease(&self) -> bool {
        matches!(
            Maturity::of(&self.name),
            Some(Maturity::Alpha { .. } | Maturity::Beta { .. })
        )
    }

    /// Names the channels that have the field to which the names lead, if the main set lacks it.
    pub fn channels_of_field(&self, names: &[String]) -> &[String] {
        let inside_out = (1..=names.len()).rev();
        let fields = inside_out.filter_map(|depth| self.schema.field_at(&names[..depth]));
        let mut marks = fields.map(Schema::only_in);
        marks.find(|mark| !mark.is_empty()).unwrap_or(&self.only_in)
    }

    /// Returns the position of the field to which the names lead, or of the last one on the way.
    pub fn position_nearest_to(&self, names: &[String]) -> Position {
        let mut position = self.position;
        let mut schema = &self.schema;
        let mut first_field = 0;
        for name in names {
            let Some(field) = schema.holder().property(name) else {
                break;
            };
            let earlier = schema
                .fields()
                .iter()
                .take_while(|(sibling, _)| sibling != name);
            let own = first_field
                + earlier
                    .map(|(_, sibling)| 1 + sibling.field_count())
                    .sum::<usize>();

            position = self.field_positions.get(own).copied().unwrap_or(position);
            first_field = own + 1;
            schema = field;
        }
        position
    }
}

/// A column that `kubectl get` prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub value_type: String,
    pub json_path: String,
    pub description: String,
    pub format: String,
    pub priority: i64,
}

/// Returns a key that sorts version names as Kubernetes does.
///
/// Stable versions come first, then betas, then alphas, each with the newest first. Any other
/// names follow in alphabetical order.
pub fn version_priority(name: &str) -> impl Ord + use<> {
    (Reverse(Maturity::of(name)), name.to_owned())
}

/// Whether a name has the form of `v1` or `v2beta1`.
pub fn is_usual_version(name: &str) -> bool {
    Maturity::of(name).is_some()
}

/// The parts of a name such as `v2beta1`. A more mature version compares as greater.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Maturity {
    Alpha { major: u64, minor: u64 },
    Beta { major: u64, minor: u64 },
    Stable { major: u64 },
}

impl Maturity {
    fn of(name: &str) -> Option<Self> {
        let rest = name.strip_prefix('v')?;
        if let Some((major, minor)) = rest.split_once("beta") {
            return Some(Self::Beta {
                major: major.parse().ok()?,
                minor: minor.parse().ok()?,
            });
        }
        if let Some((major, minor)) = rest.split_once("alpha") {
            return Some(Self::Alpha {
                major: major.parse().ok()?,
                minor: minor.parse().ok()?,
            });
        }
        Some(Self::Stable {
            major: rest.parse().ok()?,
        })
    }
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
