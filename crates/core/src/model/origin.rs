//! Where and how a kind was defined.

use std::sync::Arc;

use super::FieldPath;
use crate::diagnostic::{Diagnostic, Position};

#[derive(Clone, Debug, Hash)]
pub struct Origin {
    pub file: Arc<str>,
    pub position: Position,
    pub defined_by: DefinedBy,
    pub from_controller_gen: bool,
    /// Whether the file is a Helm template that was read without rendering it.
    pub from_template: bool,
    /// The size is there only if the loader was asked to measure it.
    pub size: Option<Size>,
    pub notes: Vec<Note>,
}

impl Origin {
    pub fn new(file: &Arc<str>, position: Position, defined_by: DefinedBy) -> Self {
        Self {
            file: Arc::clone(file),
            position,
            defined_by,
            from_controller_gen: false,
            from_template: false,
            size: None,
            notes: Vec::new(),
        }
    }

    /// Whether the schema is to be edited in Go, where a generator or crdbook has taken it from.
    pub fn is_written_in_go(&self) -> bool {
        self.from_controller_gen || self.defined_by == DefinedBy::GoStruct
    }
}

/// What a kind was read from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DefinedBy {
    Crd,
    /// A CRD of `apiextensions.k8s.io/v1beta1`.
    LegacyCrd,
    /// The composite resource of a Crossplane XRD.
    Composite {
        /// Whether Crossplane's own fields stand directly in `spec`, as they did in Crossplane 1.
        is_legacy: bool,
    },
    /// The claim for the composite resource of this name.
    Claim(String),
    /// A Go struct, with the markers on it.
    GoStruct,
    /// A ResourceGraphDefinition, of which kro makes a CRD.
    Kro,
    /// A ConstraintTemplate, of which Gatekeeper makes a CRD.
    Gatekeeper,
    /// The OpenAPI document of Kubernetes or of an aggregated API.
    OpenApi,
}

impl DefinedBy {
    /// Whether a CRD serves the kind, so that the API server goes by its schema and nothing else.
    pub fn has_crd(&self) -> bool {
        !matches!(self, Self::GoStruct | Self::OpenApi)
    }

    /// Names the tool that makes the kind's CRD, and adds fields of its own to it.
    pub fn tool(&self) -> Option<&'static str> {
        match self {
            Self::Composite { .. } | Self::Claim(_) => Some("Crossplane"),
            Self::Kro => Some("kro"),
            Self::Gatekeeper => Some("Gatekeeper"),
            Self::Crd | Self::LegacyCrd | Self::GoStruct | Self::OpenApi => None,
        }
    }

    /// Whether the file has the schema in the layout of a CRD, which `strip` and `fill` can edit.
    pub fn is_written_as_crd(&self) -> bool {
        matches!(self, Self::Crd | Self::LegacyCrd) || self.is_xrd()
    }

    pub fn is_recipe(&self) -> bool {
        matches!(self, Self::Kro | Self::Gatekeeper)
    }

    pub fn is_openapi(&self) -> bool {
        *self == Self::OpenApi
    }

    /// Whether Crossplane makes the kind's CRD, from an XRD.
    pub fn is_xrd(&self) -> bool {
        matches!(self, Self::Composite { .. } | Self::Claim(_))
    }

    pub fn is_composite(&self) -> bool {
        matches!(self, Self::Composite { .. })
    }
}

/// How many bytes a definition takes.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Size {
    /// The size of all its annotations, once client-side apply has added a copy of the object.
    pub applied: usize,
    /// The size of the object as the API server stores it.
    pub stored: usize,
    /// The size of its schemas' descriptions.
    pub descriptions: usize,
}

impl Size {
    /// The keys and values of an object's annotations may add up to this much.
    pub const APPLY_LIMIT: usize = 262_144;
    /// This is etcd's default `--max-request-bytes`.
    pub const STORE_LIMIT: usize = 1_572_864;
}

/// A fault in how a definition was written, which a lint rule found while it was read.
#[derive(Clone, Debug, Hash)]
pub struct Note {
    /// The id of that rule.
    pub rule: &'static str,
    /// The version is empty when the note is about the whole definition.
    pub version: String,
    pub path: FieldPath,
    pub position: Position,
    pub message: String,
    pub hint: String,
}

impl Note {
    pub fn to_warning(&self, file: &Arc<str>) -> Diagnostic {
        Diagnostic::warning(&self.message)
            .in_file(Arc::clone(file))
            .at(self.position)
            .hint(&self.hint)
    }
}
