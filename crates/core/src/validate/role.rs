//! Where a schema stands.

#[derive(Clone, Copy, PartialEq)]
pub enum SchemaRole {
    /// It is the schema of a whole manifest, which has `apiVersion`, `kind` and `metadata`.
    Root,
    Field,
}
