//! What a kustomization builds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{as_argument, program};
use crate::diagnostic::Diagnostic;
use crate::yaml;

pub fn build(folder: &Path) -> Result<Vec<u8>, Diagnostic> {
    if !folder.is_dir() {
        return Err(Diagnostic::error(format!("{} is not a folder", folder.display()))
            .hint("name the folder that holds kustomization.yaml"));
    }
    let task = format!("build the kustomization in {}", folder.display());
    let run = |program, verb| program::run(Command::new(program).arg(verb).arg(as_argument(folder)), &task);
    match run("kustomize", "build") {
        Err(program::Error::Missing(missing)) => match run("kubectl", "kustomize") {
            Err(program::Error::Missing(_)) => Err(missing),
            fallback => Ok(fallback?),
        },
        result => Ok(result?),
    }
}

/// The folder, and the local folders that its kustomization draws on at any remove.
pub fn folders(folder: &Path) -> BTreeSet<PathBuf> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![folder.to_owned()]);
    while let Some(path) = waiting.pop() {
        let Ok(path) = path.canonicalize() else { continue };
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        if !found.insert(folder.to_owned()) {
            continue;
        }
        let read = |name| std::fs::read(folder.join(name)).ok().and_then(|bytes| yaml::decode(bytes).ok());
        let text =
            ["kustomization.yaml", "kustomization.yml", "Kustomization"].into_iter().find_map(read).unwrap_or_default();
        for document in yaml::split(&text).iter().filter_map(|chunk| chunk.parse().ok()).flatten() {
            let lists =
                ["resources", "bases", "components"].into_iter().filter_map(|key| document.root.get(key)?.as_list());
            waiting.extend(lists.flatten().filter_map(|item| item.as_str()).map(|relative| folder.join(relative)));
        }
    }
    found
}
