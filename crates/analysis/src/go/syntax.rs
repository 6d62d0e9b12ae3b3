//! The declarations of one Go file, as far as they matter to an API. Functions are left out.

use std::sync::Arc;

use crdbook_core::diagnostic::Position;
use serde_json::Value;

use super::comment::Comment;

#[derive(Default)]
pub struct File {
    /// What messages call the file.
    pub name: Arc<str>,
    pub package: String,
    /// The comment right above its `package` line.
    pub package_comment: String,
    /// Whether `//go:build ignore` keeps it out of its package.
    pub is_ignored: bool,
    /// The markers of all its comments. Those about the package may stand anywhere in a file.
    pub markers: Vec<String>,
    /// The markers above its `package` line, and those that stand apart between declarations.
    pub package_markers: Vec<String>,
    /// The API group and version in its variable `GroupVersion` or `SchemeGroupVersion`.
    pub registered_group: Option<String>,
    pub registered_version: Option<String>,
    pub imports: Vec<Import>,
    pub types: Vec<TypeDeclaration>,
    pub constants: Vec<Constant>,
    /// The methods with which types write or read their own JSON, such as `MarshalText`.
    pub marshal_methods: Vec<Method>,
}

pub struct Method {
    /// The name of the type that has it.
    pub receiver: String,
    pub name: String,
}

pub struct Import {
    /// The name that the file gives the package, or `.` to use its names without one.
    pub alias: Option<String>,
    pub path: String,
}

pub struct TypeDeclaration {
    pub name: String,
    /// The names of its type parameters, if it is generic.
    pub parameters: Vec<String>,
    /// This is true for `type A = B`, and false for `type A B`.
    pub is_alias: bool,
    pub definition: TypeExpression,
    pub comment: Comment,
    pub position: Position,
}

/// A type as it is written. A pointer counts as what it points to, as it does in JSON.
pub enum TypeExpression {
    Named {
        name: Name,
        arguments: Vec<TypeExpression>,
    },
    /// A slice or an array.
    List(Box<TypeExpression>),
    /// A slice of bytes, which JSON holds as a string.
    Bytes,
    /// A map, by the type of its values.
    Map(Box<TypeExpression>),
    Struct(Vec<StructField>),
    /// An interface, a function or a channel.
    Other,
}

/// A name such as `Widget` or `metav1.Time`.
#[derive(Clone, PartialEq)]
pub struct Name {
    pub qualifier: Option<String>,
    pub name: String,
}

/// One line of a struct, such as ``A, B int `json:"a"` ``.
pub struct StructField {
    /// An embedded field has no names.
    pub names: Vec<String>,
    pub field_type: TypeExpression,
    /// The tag without its quotes. It is empty if there is none.
    pub tag: String,
    pub comment: Comment,
    pub position: Position,
}

pub struct Constant {
    pub name: String,
    pub constant_type: Option<Name>,
    pub value: ConstantValue,
    pub comment: Comment,
}

#[derive(Clone)]
pub enum ConstantValue {
    Literal(Value),
    /// The value of another constant.
    Same(Name),
    /// An expression that only a compiler could work out.
    Unknown {
        /// The names with which its summands start, such as `A` and `B` in `A + B("x") + "y"`.
        summands: Vec<String>,
    },
}

/// Whether other packages can use a name, and JSON can hold a field of that name.
pub fn is_exported(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
