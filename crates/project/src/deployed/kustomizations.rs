//! Tells the kustomizations that are deployed from those that others only build on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::source::kustomize::{self, Parts};
use crate::source::real_path;

const GROUP: &str = "kustomize.config.k8s.io/";
const KEYS_THAT_LIST: [&str; 2] = ["resources", "bases"];
const KEYS_WITHOUT_EFFECT: [&str; 3] = ["apiVersion", "kind", "metadata"];

pub struct Overlay {
    pub folder: PathBuf,
    pub parts: Parts,
}

impl Overlay {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            parts: Parts::of(folder),
        }
    }

    /// Returns its files, if it does nothing but list them.
    pub fn listed_files(&self) -> Option<Vec<PathBuf>> {
        if self.parts.is_incomplete {
            return None;
        }

        let mut files = Vec::new();
        for folder in &self.parts.folders {
            for (key, value) in settings_in(folder)?.as_object()? {
                if KEYS_THAT_LIST.contains(&key.as_str()) {
                    let names = value.as_array().into_iter().flatten();
                    files.extend(names.filter_map(|name| Some(folder.join(name.as_str()?))));
                } else if !KEYS_WITHOUT_EFFECT.contains(&key.as_str()) && !is_empty(value) {
                    return None;
                }
            }
        }
        files.retain(|file| file.is_file());
        Some(files)
    }
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}

fn settings_in(folder: &Path) -> Option<Value> {
    let documents = kustomize::documents_in(&kustomize::file_in(folder));
    documents.into_iter().next()
}

/// Whether the file is kustomize's own. Flux has a kind of the same name, and people name files for it.
pub fn is_own_file(file: &Path) -> bool {
    let is_of_another_tool = |settings: &Value| {
        let api_version = settings["apiVersion"].as_str();
        api_version.is_some_and(|text| !text.starts_with(GROUP))
    };
    kustomize::has_name_of_own_file(file)
        && !kustomize::documents_in(file).iter().any(is_of_another_tool)
}

/// Keeps those folders on which none of the others draws. A component is nothing by itself.
pub fn outermost(folders: &[PathBuf]) -> Vec<Overlay> {
    let is_component =
        |folder: &Path| settings_in(folder).is_some_and(|own| own["kind"] == "Component");
    let whole = folders.iter().filter(|folder| !is_component(folder));
    let mut overlays = Vec::from_iter(whole.map(|folder| Overlay::in_folder(folder)));

    let mut inner = BTreeSet::new();
    for overlay in &overlays {
        let own = real_path::as_far_as_known(&overlay.folder);
        let others = overlay.parts.folders.iter().filter(|other| **other != own);
        inner.extend(others.cloned());
    }
    overlays.retain(|overlay| !inner.contains(&real_path::as_far_as_known(&overlay.folder)));
    overlays
}
