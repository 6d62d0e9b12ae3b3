//! Finds and reads the config of crd-ref-docs, gen-crd-api-reference-docs or genref. crdoc needs none.

use std::path::{Path, PathBuf};

use crdbook_core::yaml;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::is_projects_own;
use crate::config::OldTool;
use crate::source::{folder, read_text};

/// A config has at least one of these keys, and the first that it has tells its tool.
const SIGNS: [(&str, OldTool); 9] = [
    ("processor.ignoreTypes", OldTool::CrdRefDocs),
    ("processor.ignoreFields", OldTool::CrdRefDocs),
    ("processor.ignoreGroupVersions", OldTool::CrdRefDocs),
    ("render.kubernetesVersion", OldTool::CrdRefDocs),
    ("render.knownTypes", OldTool::CrdRefDocs),
    ("hiddenMemberFields", OldTool::Genref),
    ("hideMemberFields", OldTool::GenCrdApiReferenceDocs),
    ("hideTypePatterns", OldTool::GenCrdApiReferenceDocs),
    ("externalPackages", OldTool::GenCrdApiReferenceDocs),
];

/// These only steer how those tools work, so nothing is lost with them.
const NEEDLESS_KEYS: [&str; 4] = [
    "apis",
    "processor.maxDepth",
    "processor.useRawDocstring",
    "gitCommitDisabled",
];

/// No config is nearly this large, and many CRDs are.
const LARGEST_CONFIG: u64 = 256 << 10;

pub struct OldConfig {
    /// Its path from the root of the repository.
    pub name: String,
    pub tool: OldTool,
    pub settings: Settings,
    /// The keys that are set, and for which crdbook has nothing.
    pub unknown_keys: Vec<String>,
}

/// The settings of all three tools.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub processor: Processor,
    pub render: Render,
    #[serde(alias = "hiddenMemberFields")]
    pub hide_member_fields: Vec<String>,
    pub hide_type_patterns: Vec<String>,
    pub external_packages: Vec<ExternalPackage>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Processor {
    pub ignore_types: Vec<String>,
    pub ignore_fields: Vec<String>,
    pub ignore_group_versions: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Render {
    pub kubernetes_version: Option<String>,
    pub known_types: Vec<KnownType>,
}

#[derive(Deserialize)]
pub struct KnownType {
    pub name: String,
    pub package: String,
    pub link: String,
}

#[derive(Deserialize)]
pub struct ExternalPackage {
    #[serde(rename = "typeMatchPrefix", alias = "match")]
    pub pattern: String,
    #[serde(rename = "docsURLTemplate", alias = "target")]
    pub template: String,
}

/// The one nearest to the root comes first.
pub fn find(files: &[PathBuf], root: &Path) -> Vec<OldConfig> {
    let mut configs: Vec<OldConfig> = files
        .par_iter()
        .filter(|file| folder::has_manifest_extension(file))
        .filter_map(|file| read(file, root))
        .collect();
    configs.sort_by_cached_key(|config| (config.name.matches('/').count(), config.name.clone()));
    configs
}

fn read(file: &Path, root: &Path) -> Option<OldConfig> {
    let name = folder::display_below(root, file);
    if !is_projects_own(&name) || file.metadata().ok()?.len() > LARGEST_CONFIG {
        return None;
    }

    // Our own reader goes first, since it has the limits that serde_yaml lacks.
    let text = read_text(file).ok()?;
    let keys = keys_that_are_set(&yaml::readable_documents(&text).first()?.root.to_json());
    let (_, tool) = SIGNS
        .iter()
        .find(|(sign, _)| keys.iter().any(|key| key == sign))?;

    // Only serde_yaml keeps the last zero of `kubernetesVersion: 1.30`.
    let settings = serde_yaml::from_str::<Settings>(&text).ok();
    let is_read = settings.is_some();
    let mut unknown_keys = keys;
    unknown_keys.retain(|key| {
        let is_taken = is_read && SIGNS.iter().any(|(sign, _)| key == sign);
        !is_taken && !NEEDLESS_KEYS.contains(&key.as_str())
    });

    Some(OldConfig {
        name,
        tool: *tool,
        settings: settings.unwrap_or_default(),
        unknown_keys,
    })
}

/// A key in one of the two sections of crd-ref-docs reads like `render.knownTypes`.
fn keys_that_are_set(config: &Value) -> Vec<String> {
    let mut keys = Vec::new();
    for (key, value) in config.as_object().into_iter().flatten() {
        if key == "processor" || key == "render" {
            let inner_keys = keys_that_are_set(value).into_iter();
            keys.extend(inner_keys.map(|inner| format!("{key}.{inner}")));
        } else if !value.is_null() && *value != false {
            keys.push(key.clone());
        }
    }
    keys
}
