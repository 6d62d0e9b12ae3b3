//! A type that has a name, such as `Container`. A CRD has none, so it comes from another source.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NamedType {
    pub name: String,
    /// What makes its name unique. For a Go type, that is the import path.
    pub package: String,
    /// The API group and version, if its package states them.
    pub group: Option<String>,
    pub version: Option<String>,
    pub comment: String,
    /// Whether it is declared outside the project, so that only its name is known.
    pub is_external: bool,
}

impl NamedType {
    /// Returns a name such as `k8s.io/api/core/v1.Container`.
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.package, self.name)
    }

    pub fn is_of_kubernetes(&self) -> bool {
        self.is_external && self.package.starts_with("k8s.io/")
    }
}
