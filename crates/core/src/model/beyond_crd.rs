//! What is known about a value, although a CRD has no keyword for it.

use super::Shared;

#[derive(Clone, Debug, Hash)]
pub enum BeyondCrd {
    /// The value is one of Kubernetes' quantities, which takes `0.5` as well as `500m`.
    Quantity,
    /// A type contains itself here. The schema takes any value, since it would have no end.
    Repeat {
        /// How far above the same type stands. With 1, it is the object that has this field.
        fields_up: usize,
    },
    /// The API server leaves the value open, but the operator expects something of it.
    Open(Expectation),
    /// The field is there only for some values of another one. Only a shown schema has this.
    InCases(Cases),
    /// The tool of this name adds the field to each kind. Only a shown schema has this.
    AddedBy(&'static str),
}

#[derive(Clone, Debug, Hash)]
pub enum Expectation {
    Always(Shared),
    BySibling(Cases),
}

/// Schemas that depend on the value of a field such as `type`.
#[derive(Clone, Debug, Hash)]
pub struct Cases {
    /// The name of that field. It stands beside the open one.
    pub sibling: String,
    pub all: Vec<Case>,
}

#[derive(Clone, Debug, Hash)]
pub struct Case {
    pub value: String,
    pub schema: Shared,
    /// Whether the case requires the field that has this schema.
    pub is_required: bool,
}

impl Expectation {
    pub fn schemas_mut(&mut self) -> Vec<&mut Shared> {
        match self {
            Self::Always(schema) => vec![schema],
            Self::BySibling(cases) => cases.all.iter_mut().map(|case| &mut case.schema).collect(),
        }
    }
}
