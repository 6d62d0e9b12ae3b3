//! What CRDs define, independent of how they were written or will be shown. No I/O.

mod catalog;
mod keyword;
mod kind;
mod path;
mod pattern;
mod release;
mod rule;
mod sample;
mod schema;

pub use catalog::Catalog;
pub use keyword::{Expected, Keyword};
pub use kind::{
    Column, Format, Kind, Note, Origin, STANDARD_FIELDS, Scope, Size, Version, version_priority,
};
pub use path::{FieldPath, Step, field_path, value_at};
pub use pattern::{FieldPattern, KindPattern};
pub use release::Release;
pub use rule::LintRule;
pub use sample::{Outline, Sample, Samples, UnreadableSample};
pub use schema::{CelRule, Schema, Shared, Type};
