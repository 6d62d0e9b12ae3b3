//! What CRDs define, independent of how they were written or will be shown. It does no I/O.

mod beyond_crd;
mod catalog;
mod cel_rule;
mod channel;
mod go;
mod hidden;
mod keyed_path;
mod keyword;
mod kind;
mod kind_names;
pub mod lookup;
mod named_type;
pub mod open_fields;
mod order;
mod origin;
mod path;
mod pattern;
mod release;
mod sample;
mod schema;
pub mod stand_in;
mod step;

pub use beyond_crd::{BeyondCrd, Case, Cases, Expectation};
pub use catalog::{Catalog, Group};
pub use cel_rule::CelRule;
pub use channel::{Channel, ChannelFacts, InSet};
pub use go::{EmbeddedType, GoDeclaration, GoFacts, GoPackage, KnownValue, Shortfall};
pub use hidden::HiddenFields;
pub use keyed_path::{KeyedPath, MapKey};
pub use keyword::{Expected, Keyword};
pub use kind::{
    CORE_GROUP, Column, Kind, KindKey, STANDARD_FIELDS, Scope, Version, is_usual_version,
    usual_plural, version_priority,
};
pub use kind_names::KindNames;
pub use named_type::{DeclaredIn, NamedType};
pub use order::FieldOrder;
pub use origin::{DefinedBy, Note, Origin, Size};
pub use path::FieldPath;
pub use pattern::{FieldPattern, KindPattern};
pub use release::Release;
pub use sample::{Completeness, Outline, Sample, Samples, UnreadableSample};
pub use schema::{Junctor, Schema, Shared, Type};
pub use step::{Step, value_at};
