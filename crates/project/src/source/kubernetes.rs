//! The OpenAPI document of a release of Kubernetes, which is downloaded only once.

use std::io::Write;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use serde::Deserialize;
use serde::de::IgnoredAny;
use xxhash_rust::xxh3::xxh3_64;

use super::address::Address;
use super::{Found, download, folder, read_file};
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
    let cached = cache_file(version, &address);
    let earlier = cached.as_ref().and_then(|file| read_file(file).ok());
    if let Some(bytes) = earlier.filter(|bytes| is_whole(bytes)) {
        return Ok(Found::whole(name, bytes));
    }

    let bytes = download::download(&address).map_err(|error| with_advice(error, version))?;
    // A document that is not whole gets its error when it is read.
    let saved = cached
        .filter(|_| is_whole(&bytes))
        .map(|file| save(&file, &bytes));
    let mut found = Found::whole(name, bytes);
    if let Some(Err(error)) = saved {
        let warning = error.into_warning();
        found
            .warnings
            .push(warning.hint("so it will be downloaded again"));
    }
    Ok(found)
}

fn address_of(version: KubernetesVersion) -> Result<Address, Diagnostic> {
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

/// Each mirror has its own copy, so that a wrong one leaves no trace once it is corrected.
fn cache_file(version: KubernetesVersion, address: &Address) -> Option<PathBuf> {
    let origin = xxh3_64(address.to_string().as_bytes());
    let name = format!("kubernetes-{}-{origin:016x}.json", version.tag());
    Some(dirs::cache_dir()?.join("crdbook").join(name))
}

fn is_whole(bytes: &[u8]) -> bool {
    serde_json::from_slice::<Document>(bytes).is_ok()
}

/// Another run may be reading the same file, so it appears whole or not at all.
fn save(file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let folder = folder::parent_of(file);
    let write = || -> std::io::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.persist(file)?;
        Ok(())
    };
    write().map_err(|error| Diagnostic::io("write", file, error))
}

fn with_advice(mut error: Diagnostic, version: KubernetesVersion) -> Diagnostic {
    if error.message.ends_with("404 Not Found") {
        error.hints = vec![format!("check that Kubernetes {version} has been released")];
    }
    error.hint(format!(
        "set {MIRROR_VARIABLE} to a mirror, or name a copy of swagger.json in place of the version"
    ))
}
