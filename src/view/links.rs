//! Gives the addresses at which types from outside the project are documented.

use crdbook_core::known_types::{self, KubernetesType};
use crdbook_core::model::NamedType;
use crdbook_project::config::Links;

use super::urls;

const GO_PACKAGES: &str = "https://pkg.go.dev";

/// Returns the best address for a type, of which its Go name, its fields or both are known.
pub fn best(
    named: Option<&NamedType>,
    recognised: Option<&KubernetesType>,
    links: &Links,
) -> Option<String> {
    named
        .and_then(|named| named_type(named, links))
        .or_else(|| kubernetes(recognised?, links))
        .or_else(|| go_type_of_kubernetes(named?, links))
}

/// Returns the place of a type in the Kubernetes API reference.
pub fn kubernetes(known: &KubernetesType, links: &Links) -> Option<String> {
    let anchor = known.anchor.as_ref()?;
    Some(format!("{}#{anchor}", links.kubernetes_reference()))
}

/// Returns the address that the config gives a named type. The project's own types are shown here.
pub fn named_type(named_type: &NamedType, links: &Links) -> Option<String> {
    if !named_type.is_external {
        return None;
    }
    links.address_of(&urls::encode(&named_type.package), &named_type.name)
}

/// Returns an address for any of Kubernetes' named types, even one that its API reference lacks.
fn go_type_of_kubernetes(named_type: &NamedType, links: &Links) -> Option<String> {
    if !named_type.is_of_kubernetes() {
        return None;
    }
    let in_reference = known_types::known_as(named_type).and_then(|known| kubernetes(known, links));

    let package = urls::encode(&named_type.package);
    Some(in_reference.unwrap_or_else(|| format!("{GO_PACKAGES}/{package}#{}", named_type.name)))
}
