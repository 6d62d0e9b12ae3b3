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
    pub declared_in: DeclaredIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DeclaredIn {
    Go,
    /// The package is the start of the type's name there, such as `io.k8s.api.core.v1`.
    OpenApi,
}

impl NamedType {
    /// Returns a name such as `k8s.io/api/core/v1.Container`.
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.package, self.name)
    }

    /// Returns the name that an OpenAPI document has for it, such as `io.k8s.api.core.v1.Container`.
    pub fn name_in_openapi(&self) -> String {
        if self.declared_in == DeclaredIn::OpenApi {
            return self.full_name();
        }

        let (host, path) = self.package.split_once('/').unwrap_or((&self.package, ""));
        let parts = host.rsplit('.').chain(path.split('/')).chain([&*self.name]);
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(".")
    }

    pub fn is_of_kubernetes(&self) -> bool {
        self.is_external && self.package.starts_with("k8s.io/")
    }
}
