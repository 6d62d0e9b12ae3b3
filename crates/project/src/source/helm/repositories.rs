//! A list of chart repositories for one job, with a cache of its own.
//!
//! Most of Helm's commands take charts only from repositories that were added to it. With this
//! list they work on any, with the user's logins, and the user's list and cache stay as they are.

use std::path::{Path, PathBuf};
use std::process::Command;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::stable_digest;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use crate::source::{program, read_text, scratch_folder};

pub struct Repositories {
    /// The name of each repository in the list.
    pub names: Vec<String>,
    /// The list may hold passwords, and only its owner can read a temporary file.
    list: NamedTempFile,
    cache: TempDir,
}

/// Helm's `repositories.yaml`. An entry has a `name`, a `url`, and perhaps a login or certificates.
#[derive(Default, Deserialize)]
struct AddedRepositories {
    repositories: Vec<Value>,
}

impl Repositories {
    /// Each of the `needed` is an address, or `@` and an alias. `task` follows the word "cannot".
    ///
    /// The list has no others, since Helm downloads the index of every entry.
    pub fn new(needed: &[String], task: &str) -> Result<Self, Diagnostic> {
        let users = users_repositories(task)?;
        let mut entries = Vec::new();
        for entry in needed.iter().filter_map(|own| entry_for(own, &users)) {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }

        let cache = scratch_folder()?;
        let cannot_write = |error| Diagnostic::io("write in", cache.path(), error);
        let list = NamedTempFile::new_in(cache.path()).map_err(cannot_write)?;
        let text = json!({"repositories": entries}).to_string();
        std::fs::write(list.path(), text).map_err(cannot_write)?;

        let names = entries.iter().filter_map(|entry| entry["name"].as_str());
        Ok(Self {
            names: names.map(str::to_owned).collect(),
            list,
            cache,
        })
    }

    pub fn helm(&self) -> Command {
        let mut helm = Command::new("helm");
        helm.env("HELM_REPOSITORY_CONFIG", self.list.path())
            .env("HELM_REPOSITORY_CACHE", self.cache.path());
        helm
    }

    /// Says where `helm repo update` puts the index of a repository.
    pub fn index_file(&self, name: &str) -> PathBuf {
        self.cache.path().join(format!("{name}-index.yaml"))
    }
}

fn users_repositories(task: &str) -> Result<Vec<Value>, Diagnostic> {
    let mut helm = Command::new("helm");
    let output = program::run(helm.args(["env", "HELM_REPOSITORY_CONFIG"]), task)?;
    let added: AddedRepositories = read_or_default(Path::new(decode(&output).text.trim()));
    Ok(added.repositories)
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
pub fn read_or_default<T: DeserializeOwned + Default>(file: &Path) -> T {
    let text = read_text(file).unwrap_or_default();
    serde_yaml::from_str(&text).unwrap_or_default()
}
