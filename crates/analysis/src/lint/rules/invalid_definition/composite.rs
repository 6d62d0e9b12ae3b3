//! What an XRD needs, so that Crossplane can make CRDs of it.

use crdbook_core::definition::Fault;
use crdbook_core::model::DefinedBy;
use crdbook_core::yaml::Node;

use super::refusal::refusal;
use super::{names, versions};

pub fn check(object: &Node<'_>, defined_by: &DefinedBy) -> Vec<Fault> {
    let mut faults = names::check(object);
    // Crossplane stores the version that compositions refer to.
    faults.extend(versions::check_storage(object, "referenceable"));
    faults.extend(check_claim(object, defined_by));
    faults
}

fn check_claim(object: &Node<'_>, defined_by: &DefinedBy) -> Vec<Fault> {
    let Some(claim) = object.get("spec").and_then(|spec| spec.entry("claimNames")) else {
        return Vec::new();
    };
    if *defined_by == (DefinedBy::Composite { is_legacy: false }) {
        let reason = "only an XRD with the scope `LegacyCluster` can have a claim";
        let hint = "remove `claimNames`, or use apiextensions.crossplane.io/v1 without a `scope`";
        return vec![refusal(claim.position, reason, hint)];
    }

    let mut faults = names::check_spelling(&claim.value);
    let shared = ["kind", "plural", "singular", "listKind"]
        .into_iter()
        .find(|key| {
            let name = claim.value.text_at(&[key]).filter(|name| !name.is_empty());
            name.is_some() && name == object.text_at(&["spec", "names", key])
        });
    if let Some(key) = shared {
        let reason = format!("the claim has the `{key}` of its composite resource");
        faults.push(refusal(
            claim.position,
            &reason,
            "give the claim names of its own",
        ));
    }
    faults
}
