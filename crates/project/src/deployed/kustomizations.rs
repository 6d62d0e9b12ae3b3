//! Tells the kustomizations that are deployed from those that others only build on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml;
use serde_json::Value;

use crate::source::kustomize::{self, OverlayParts};
use crate::source::{read_text, real_path};

const GROUP: &str = "kustomize.config.k8s.io/";
const KEYS_THAT_LIST: [&str; 2] = ["resources", "bases"];
const KEYS_WITHOUT_EFFECT: [&str; 3] = ["apiVersion", "kind", "metadata"];

pub struct Overlay {
    pub folder: PathBuf,
    pub parts: OverlayParts,
}

impl Overlay {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            parts: OverlayParts::of(folder),
        }
    }

    /// Returns the real paths of its files, if it does nothing but list them.
    pub fn listed_files(&self) -> Option<Vec<PathBuf>> {
        let mut met = BTreeSet::new();
        add_listed(&self.folder, &mut met)?;
        Some(met.into_iter().filter(|path| path.is_file()).collect())
    }

    /// Says where its own file does not parse.
    pub fn syntax_error(&self) -> Option<Diagnostic> {
        let text = read_text(&kustomize::file_in(&self.folder)).ok()?;
        yaml::split(&text)
            .iter()
            .find_map(|chunk| chunk.parse().err())
    }

    /// Finds the resource that is not there, and of which kustomize complains.
    pub fn entry_named_in(&self, complaint: &str) -> Option<Position> {
        let text = read_text(&kustomize::file_in(&self.folder)).ok()?;
        let document = yaml::readable_documents(&text).into_iter().next()?;
        let mut entries = KEYS_THAT_LIST
            .iter()
            .flat_map(|key| document.root.items_at(&[key]));
        let missing = entries.find(|entry| {
            entry
                .as_str()
                .is_some_and(|name| complaint.contains(name) && !self.folder.join(name).exists())
        });
        missing.map(|entry| entry.position)
    }
}

/// Returns `None` at anything that is left to kustomize, be it to render or to refuse.
fn add_listed(path: &Path, met: &mut BTreeSet<PathBuf>) -> Option<()> {
    let path = real_path::of(path).ok()?;
    if !met.insert(path.clone()) {
        return None;
    }
    if path.is_file() {
        return Some(());
    }

    for (key, value) in settings_in(&path)?.as_object()? {
        if KEYS_WITHOUT_EFFECT.contains(&key.as_str()) || is_empty(value) {
            continue;
        }
        let names = value
            .as_array()
            .filter(|_| KEYS_THAT_LIST.contains(&key.as_str()))?;
        for name in names {
            add_listed(&path.join(name.as_str()?), met)?;
        }
    }
    Some(())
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

    let real_folders = Vec::from_iter(
        overlays
            .iter()
            .map(|own| real_path::as_far_as_known(&own.folder)),
    );
    let parts = real_folders
        .iter()
        .zip(overlays.iter().map(|own| &own.parts.folders));
    let parts = BTreeMap::from_iter(parts);

    let mut inner = BTreeSet::new();
    for (own, drawn_on) in &parts {
        // Two that draw on each other are both built, so that kustomize can object.
        let draws_back = |other: &PathBuf| parts.get(other).is_some_and(|its| its.contains(*own));
        inner.extend(drawn_on.iter().filter(|other| !draws_back(other)).cloned());
    }
    overlays.retain(|overlay| !inner.contains(&real_path::as_far_as_known(&overlay.folder)));
    overlays
}
