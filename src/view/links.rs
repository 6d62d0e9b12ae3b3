//! Gives the addresses at which types from outside the project are documented.

use crdbook_core::known_types::{self, KubernetesType};
use crdbook_core::model::GoType;
use crdbook_project::config::Links;

use super::urls;

const GO_PACKAGES: &str = "https://pkg.go.dev";

/// Returns the best address for a type, of which its Go name, its fields or both are known.
pub fn best(
    named: Option<&GoType>,
    recognised: Option<&KubernetesType>,
    links: &Links,
) -> Option<String> {
    named
        .and_then(|named| go_type(named, links))
        .or_else(|| kubernetes(recognised?, links))
        .or_else(|| go_type_of_kubernetes(named?, links))
}

/// Returns the place of a type in the Kubernetes API reference.
pub fn kubernetes(known: &KubernetesType, links: &Links) -> Option<String> {
    let anchor = known.anchor.as_ref()?;
    Some(format!("{}#{anchor}", links.kubernetes_reference()))
}

/// Returns the address that the config gives a Go type. The project's own types are shown here.
pub fn go_type(go_type: &GoType, links: &Links) -> Option<String> {
    if !go_type.is_external {
        return None;
    }
    links.address_of(&urls::encode(&go_type.package), &go_type.name)
}

/// Returns an address for any of Kubernetes' Go types, even one that its API reference lacks.
fn go_type_of_kubernetes(go_type: &GoType, links: &Links) -> Option<String> {
    if !go_type.is_of_kubernetes() {
        return None;
    }
    let in_reference = known_types::known_as(go_type).and_then(|known| kubernetes(known, links));

    let package = urls::encode(&go_type.package);
    Some(in_reference.unwrap_or_else(|| format!("{GO_PACKAGES}/{package}#{}", go_type.name)))
}
