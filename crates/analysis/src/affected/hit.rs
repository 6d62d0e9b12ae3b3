//! What an upgrade can do to a value.

use crdbook_core::model::{FieldPath, Step};
use crdbook_core::validate::Violation;
use serde::Serialize;

use crate::diff::Impact;

/// What an upgrade does to an object. The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Refused,
    /// The new CRD drops a value, or refuses it if the client asks for that, as kubectl does.
    Pruned,
    /// crdbook could judge it by the old CRD, and cannot by the new one.
    Unchecked,
    Defaulted,
    Deprecated,
}

impl Effect {
    pub fn impact(self) -> Impact {
        match self {
            Self::Refused | Self::Pruned | Self::Unchecked => Impact::Breaking,
            Self::Defaulted => Impact::Risky,
            Self::Deprecated => Impact::Docs,
        }
    }
}

/// One effect on one value.
pub struct Hit {
    pub effect: Effect,
    pub steps: Vec<Step>,
    /// The field that the steps lead to. It is the root for an effect on the whole object.
    pub path: FieldPath,
    pub message: String,
    pub violation: Option<Violation>,
}

impl Hit {
    pub fn check(&self) -> String {
        self.violation
            .as_ref()
            .map(Violation::check)
            .unwrap_or_default()
    }

    pub fn on_header(effect: Effect, key: &str, message: String) -> Self {
        Self {
            effect,
            steps: Step::keys([key]),
            path: FieldPath::default(),
            message,
            violation: None,
        }
    }
}
