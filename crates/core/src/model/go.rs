//! What the Go types add to a schema. The CRD still decides which fields exist, and what they take.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::Value;

use super::{NamedType, Shared};
use crate::diagnostic::Position;
use crate::util::fingerprint::ExactJson;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct GoFacts {
    /// The comment on the struct field. It is empty if there is none, and for items and values.
    pub field_comment: String,
    /// How the CRD's description falls short of the Go comment, if it has one that does.
    pub shortfall: Option<Shortfall>,
    /// The structs whose fields this one has taken in, at any depth.
    pub embedded: Vec<EmbeddedType>,
    /// Whether some of the fields are the project's own, and so it is no copy of another type.
    pub has_own_fields: bool,
    /// The constants that the value can be, in the order of their declarations.
    pub values: Vec<KnownValue>,
    /// Where the field, or the struct of a kind, is declared. Only `lint` asks for this.
    pub declaration: Option<GoDeclaration>,
}

/// What a Go package has beside the types of its kinds.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct GoPackage {
    pub comment: String,
    /// The types that JSON can hold, and that no kind leads to.
    pub other_types: Vec<Shared>,
    /// The types that no manifest can hold, such as interfaces.
    pub go_only_types: Vec<NamedType>,
}

/// A reason to show the Go comment in place of a description.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Shortfall {
    /// The description is only the name of the field or its type, which is as good as none.
    OnlyAName,
    /// The description is the start of the comment.
    OnlyTheStart,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct EmbeddedType {
    pub named_type: NamedType,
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
