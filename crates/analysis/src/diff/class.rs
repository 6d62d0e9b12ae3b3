//! The sorts of change, and how much they matter. Their names are part of the JSON report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a change means for manifests that worked before it. The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    /// A manifest can be refused, or lose data.
    Breaking,
    /// Behaviour may change, or crdbook cannot tell.
    Risky,
    Compatible,
    /// Only words changed.
    Docs,
}

impl Impact {
    /// Returns the heading of the changes that have this impact.
    pub fn title(self) -> &'static str {
        match self {
            Self::Breaking => "Breaking",
            Self::Risky => "Risky",
            Self::Compatible => "Compatible",
            Self::Docs => "Documentation",
        }
    }
}

/// What changed. `docs/diff.md` explains each class, and a test keeps that list whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    // A kind
    KindAdded,
    KindRemoved,
    ScopeChanged,
    PluralChanged,
    SingularChanged,
    ShortNameAdded,
    ShortNameRemoved,
    CategoryAdded,
    CategoryRemoved,
    StorageVersionChanged,

    // A version
    VersionAdded,
    VersionRemoved,
    VersionServed,
    VersionUnserved,
    Deprecated,
    Undeprecated,
    DeprecationWarningChanged,
    SubresourceChanged,
    SelectableFieldAdded,
    SelectableFieldRemoved,
    PrinterColumnChanged,
    PruningStarted,
    PruningStopped,
    SchemaAdded,
    SchemaRemoved,

    // The structure of a schema
    FieldAdded,
    FieldRemoved,
    RequiredAdded,
    RequiredRemoved,
    TypeChanged,
    ElementSchemaAdded,
    ElementSchemaRemoved,
    UnknownFieldsKept,
    UnknownFieldsPruned,
    EmbeddedResourceChanged,
    ListTypeChanged,
    ListKeysChanged,
    MapTypeChanged,

    // The values of a field
    DefaultAdded,
    DefaultChanged,
    DefaultRemoved,
    EnumIntroduced,
    EnumDropped,
    EnumValueAdded,
    EnumValueRemoved,
    BoundTightened,
    BoundLoosened,
    PatternAdded,
    PatternChanged,
    PatternRemoved,
    FormatChanged,
    NullableChanged,
    JunctorChanged,
    RuleAdded,
    RuleChanged,
    RuleRemoved,
    KeywordChanged,

    // Words
    DescriptionAdded,
    DescriptionChanged,
    DescriptionLost,
    RuleMessageChanged,
    AnnotationChanged,
}

impl Class {
    /// Whether the change's values are ones that a manifest holds, so that `"1"` and `1` differ.
    pub(super) fn is_about_manifest_values(self) -> bool {
        matches!(
            self,
            Self::DefaultAdded
                | Self::DefaultChanged
                | Self::DefaultRemoved
                | Self::EnumIntroduced
                | Self::EnumDropped
                | Self::EnumValueAdded
                | Self::EnumValueRemoved
        )
    }
}
