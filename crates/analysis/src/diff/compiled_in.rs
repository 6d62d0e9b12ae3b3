//! Reconsiders a difference in a kind whose server goes by its code, and not by the schema.

use super::class::{Class, Impact};
use super::difference::Difference;

/// crdbook cannot tell which manifests such a server takes, so it seeks no witness.
pub fn reconsider(difference: Difference) -> Difference {
    let mildest = match difference.class {
        // Kubernetes' documents often catch up with what its server has always done.
        Class::RequiredAdded | Class::EnumIntroduced | Class::BoundTightened => Impact::Risky,
        // These tell how lists and maps are merged. They refuse nothing.
        Class::ListTypeChanged | Class::ListKeysChanged | Class::MapTypeChanged => Impact::Risky,
        _ => Impact::Breaking,
    };
    difference.cleared(mildest)
}
