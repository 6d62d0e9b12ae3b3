//! Fetches the dependencies of a chart, in the versions of its `Chart.lock`.
//!
//! `helm dependency build` takes charts only from repositories that were added to Helm. So it gets
//! a list and a cache of its own, and the user's stay as they are.

use std::path::Path;
use std::process::Command;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::stable_digest;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::source::{as_argument, program, read_text, scratch_folder};

/// Charts of `apiVersion: v1` name their dependencies in the second file.
const DECLARING_FILES: [&str; 2] = ["Chart.yaml", "requirements.yaml"];

#[derive(Default, Deserialize)]
struct Declarations {
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    repository: Option<String>,
}

/// Helm's `repositories.yaml`. An entry has a `name`, a `url`, and perhaps a login or certificates.
#[derive(Default, Deserialize)]
struct AddedRepositories {
    repositories: Vec<Value>,
}

/// Helm writes the dependencies into the chart, so this is only for a copy of our own.
pub fn fetch(chart: &Path, name: &str) -> Result<(), Diagnostic> {
    let task = format!("fetch the dependencies of the chart {name}");
    let repositories = repositories_for(chart, &users_repositories(&task)?);

    // The list may hold passwords, and only its owner can read a temporary file.
    let cache = scratch_folder()?;
    let cannot_write = |error| Diagnostic::io("write in", cache.path(), error);
    let list = tempfile::NamedTempFile::new_in(cache.path()).map_err(cannot_write)?;
    let text = json!({"repositories": repositories}).to_string();
    std::fs::write(list.path(), text).map_err(cannot_write)?;

    let mut helm = Command::new("helm");
    helm.args(["dependency", "build", "--"])
        .arg(as_argument(chart))
        .env("HELM_REPOSITORY_CONFIG", list.path())
        .env("HELM_REPOSITORY_CACHE", cache.path());
    program::run(&mut helm, &task)?;
    Ok(())
}

fn users_repositories(task: &str) -> Result<Vec<Value>, Diagnostic> {
    let mut helm = Command::new("helm");
    let output = program::run(helm.args(["env", "HELM_REPOSITORY_CONFIG"]), task)?;
    let added: AddedRepositories = read_or_default(Path::new(decode(&output).text.trim()));
    Ok(added.repositories)
}

/// Lists only what the chart needs, since Helm downloads the index of every entry.
fn repositories_for(chart: &Path, users: &[Value]) -> Vec<Value> {
    let mut entries = Vec::new();
    for file in DECLARING_FILES {
        let declared: Declarations = read_or_default(&chart.join(file));
        for dependency in declared.dependencies {
            if let Some(repository) = dependency.repository
                && let Some(entry) = entry_for(&repository, users)
                && !entries.contains(&entry)
            {
                entries.push(entry);
            }
        }
    }
    entries
}

/// The user's own entry comes first, for its login. A folder or an OCI registry needs none.
fn entry_for(repository: &str, users: &[Value]) -> Option<Value> {
    let url = repository.trim_end_matches('/');
    let alias = url.strip_prefix('@').or(url.strip_prefix("alias:"));
    let own = users.iter().find(|entry| match alias {
        Some(name) => entry["name"] == name,
        None => entry["url"].as_str().map(|own| own.trim_end_matches('/')) == Some(url),
    });
    if own.is_some() {
        return own.cloned();
    }

    let (scheme, _) = url.split_once("://")?;
    let name = format!("crdbook-{}", stable_digest(url.as_bytes()));
    (!["file", "oci"].contains(&scheme)).then(|| json!({"name": name, "url": url}))
}

/// A file may be absent or list nothing. Helm says best what is wrong with a damaged one.
fn read_or_default<T: DeserializeOwned + Default>(file: &Path) -> T {
    let text = read_text(file).unwrap_or_default();
    serde_yaml::from_str(&text).unwrap_or_default()
}
