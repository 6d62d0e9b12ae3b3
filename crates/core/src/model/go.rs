//! What the Go types add to a schema. The CRD still decides which fields exist, and what they take.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::Value;

use crate::diagnostic::Position;
use crate::util::fingerprint::ExactJson;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct GoFacts {
    /// The comment on the struct field. It is empty if there is none, and for items and values.
    pub field_comment: String,
    /// How the CRD's description falls short of the Go comment, if it has one that does.
    pub shortfall: Option<Shortfall>,
    /// The named type of the value. A plain `string` or `[]T` has none.
    pub go_type: Option<GoType>,
    /// The structs whose fields this one has taken in, at any depth.
    pub embedded: Vec<EmbeddedType>,
    /// Whether some of the fields are the project's own, and so it is no copy of another type.
    pub has_own_fields: bool,
    /// The constants that the value can be, in the order of their declarations.
    pub values: Vec<KnownValue>,
    /// Where the field, or the struct of a kind, is declared. Only `lint` asks for this.
    pub declaration: Option<GoDeclaration>,
}

/// A reason to show the Go comment in place of a description.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Shortfall {
    /// The description is only the name of the field or its type, which is as good as none.
    OnlyAName,
    /// The description is the start of the comment.
    OnlyTheStart,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GoType {
    pub name: String,
    /// The import path of its package.
    pub package: String,
    /// The API group and version, if its package states them.
    pub group: Option<String>,
    pub version: Option<String>,
    pub comment: String,
    /// Whether its package is outside the Go sources, so that only its name is known.
    pub is_external: bool,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct EmbeddedType {
    pub go_type: GoType,
    /// The names of the fields that it brings. They are unknown for a type from outside.
    pub fields: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnownValue {
    pub value: Value,
    pub comment: String,
}

impl Hash for KnownValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (ExactJson(&self.value), &self.comment).hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct GoDeclaration {
    /// The name of the field or the struct in Go.
    pub name: String,
    pub file: Arc<str>,
    pub position: Position,
}

impl GoFacts {
    /// Returns what controller-gen would write: the field's comment, or else that of its type.
    pub fn comment(&self) -> &str {
        match &self.go_type {
            Some(go_type) if self.field_comment.is_empty() => &go_type.comment,
            _ => &self.field_comment,
        }
    }
}

impl GoType {
    /// Returns a name such as `k8s.io/api/core/v1.Container`.
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.package, self.name)
    }

    pub fn is_of_kubernetes(&self) -> bool {
        self.is_external && self.package.starts_with("k8s.io/")
    }
}
