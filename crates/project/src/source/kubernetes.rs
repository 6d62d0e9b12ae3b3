//! The OpenAPI document of a release of Kubernetes, which is downloaded only once.

use crdbook_core::diagnostic::{Diagnostic, Outlook};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::address::Address;
use super::{Found, cache, download, read_file};
use crate::config::KubernetesVersion;

const REPOSITORY: &str = "https://raw.githubusercontent.com/kubernetes/kubernetes";
const MIRROR_VARIABLE: &str = "CRDBOOK_KUBERNETES_MIRROR";

/// What tells a whole document from a page of errors, or from a download that was cut short.
#[derive(Deserialize)]
struct Document {
    #[serde(rename = "paths")]
    _paths: IgnoredAny,
}

pub fn open(version: KubernetesVersion, name: String) -> Result<Found, Diagnostic> {
    let address = address_of(version)?;
    // Each mirror has its own copy, so that a wrong one leaves no trace once it is corrected.
    let cached = cache::path("kubernetes", &address.to_string())?;
    if let Some(bytes) = read_file(&cached).ok().filter(|bytes| is_whole(bytes)) {
        return Ok(Found::whole(name, bytes));
    }
    if cache::is_offline() {
        return Err(cache::not_cached(&name));
    }

    let bytes = download::download(&address).map_err(|error| with_advice(error, version))?;
    // A document that is not whole gets its error when it is read.
    if is_whole(&bytes) {
        cache::save(&cached, &bytes)?;
    }
    Ok(Found::whole(name, bytes))
}

pub fn address_of(version: KubernetesVersion) -> Result<Address, Diagnostic> {
    let mirror = std::env::var(MIRROR_VARIABLE)
        .ok()
        .filter(|text| !text.is_empty());
    let base = mirror
        .as_deref()
        .unwrap_or(REPOSITORY)
        .trim_end_matches('/');

    let text = format!("{base}/{}/api/openapi-spec/swagger.json", version.tag());
    // The message does not quote the variable, which may hold a password.
    Address::parse(&text).map_err(|_| {
        Diagnostic::error(format!("{MIRROR_VARIABLE} is not an http or https address"))
    })
}

fn is_whole(bytes: &[u8]) -> bool {
    serde_json::from_slice::<Document>(bytes).is_ok()
}

fn with_advice(mut error: Diagnostic, version: KubernetesVersion) -> Diagnostic {
    if error.outlook == Outlook::Gone {
        error.hints = vec![format!("check that Kubernetes {version} has been released")];
    }
    error.hint(format!(
        "set {MIRROR_VARIABLE} to a mirror, or name a copy of swagger.json in place of the version"
    ))
}
