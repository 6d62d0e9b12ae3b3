//! No supported Kubernetes release installs a CRD in the format v1beta1.

use crdbook_core::definition::{Fault, Written};
use crdbook_core::model::DefinedBy;

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static RULE: Rule = Rule {
    id: "legacy-api-version",
    level: Level::Warning,
    summary: "The CRD uses a format that Kubernetes 1.22 removed",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let Written::Definition { object, context } = part else {
        return Vec::new();
    };
    if *context.defined_by != DefinedBy::LegacyCrd {
        return Vec::new();
    }

    vec![Fault::new(
        object.get("apiVersion").unwrap_or(object).position,
        "is defined with apiextensions.k8s.io/v1beta1, which Kubernetes 1.22 removed",
        "move it to apiextensions.k8s.io/v1, with a structural schema in each version",
    )]
}
