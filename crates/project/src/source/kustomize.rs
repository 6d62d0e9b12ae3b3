//! Builds a kustomization with the user's own `kustomize` or `kubectl`, and finds what it reads.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml;
use serde_json::Value;

use super::{as_argument, folder, program, read_text, real_path};
use crate::config::Kustomize;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/// These keys list other kustomizations, as well as files.
const KEYS_WITH_FOLDERS: [&str; 6] = [
    "resources",
    "bases",
    "components",
    "generators",
    "transformers",
    "validators",
];
/// The files under these keys configure kustomize, and can name further files.
const KEYS_WITH_SETTINGS: [&str; 3] = ["generators", "transformers", "validators"];

/// Which files a kustomization may read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    /// Only those in its own folder, as kustomize has it by default.
    OwnFolder,
    /// Any, as Flux has it.
    AnyFile,
}

pub(crate) fn build(
    folder: &Path,
    settings: &Kustomize,
    access: Access,
) -> Result<Vec<u8>, Diagnostic> {
    if !folder.is_dir() {
        let error = Diagnostic::error(format!("{} is not a folder", folder.display()));
        return Err(error.hint("name the folder that holds kustomization.yaml"));
    }

    let result = match run("kustomize", "build", folder, settings, access) {
        Err(program::Error::Missing(no_kustomize)) => {
            match run("kubectl", "kustomize", folder, settings, access) {
                Err(program::Error::Missing(_)) => return Err(no_kustomize),
                with_kubectl => with_kubectl,
            }
        }
        with_kustomize => with_kustomize,
    };

    match result.map_err(Diagnostic::from) {
        Err(error) if error.quotation.contains("--enable-helm") => Err(error
            .hint("to let kustomize run Helm, set `kustomize.enableHelm: true` in crdbook.yaml")),
        Err(error) if error.quotation.contains("external plugins disabled") => Err(error.hint(
            "crdbook runs no plugin; build it yourself, and give the output on standard input",
        )),
        other => other,
    }
}

pub(crate) fn has_name_of_own_file(file: &Path) -> bool {
    FILE_NAMES.iter().any(|name| file.ends_with(name))
}

/// Returns the path of the kustomization's own file.
pub(crate) fn file_in(folder: &Path) -> PathBuf {
    let mut files = FILE_NAMES.iter().map(|name| folder.join(name));
    files
        .find(|file| file.is_file())
        .unwrap_or_else(|| folder.to_owned())
}

fn run(
    program: &str,
    verb: &str,
    folder: &Path,
    settings: &Kustomize,
    access: Access,
) -> Result<Vec<u8>, program::Error> {
    let mut command = Command::new(program);
    command.arg(verb).arg(as_argument(folder));
    if settings.enable_helm {
        command.arg("--enable-helm");
    }
    if access == Access::AnyFile {
        command.arg("--load-restrictor=LoadRestrictionsNone");
    }
    program::run(
        &mut command,
        &format!("build the kustomization in {}", folder.display()),
    )
}

/// The local files and folders that a kustomization draws on, directly or through others.
#[derive(Default)]
pub struct OverlayParts {
    pub folders: BTreeSet<PathBuf>,
    pub files: BTreeSet<PathBuf>,
    /// Whether it may draw on more, since it does not parse or names what is not on this machine.
    pub is_incomplete: bool,
    /// Whether it has settings for generators or transformers, in which a file may be overlooked.
    pub has_settings: bool,
}

impl OverlayParts {
    pub fn of(folder: &Path) -> Self {
        let mut parts = Self::default();
        parts.add_kustomization(folder);
        parts
    }

    fn add_kustomization(&mut self, folder: &Path) {
        let Ok(folder) = real_path::of(folder) else {
            self.is_incomplete = true;
            return;
        };
        if !folder.is_dir() || !self.folders.insert(folder.clone()) {
            return;
        }

        let candidates = FILE_NAMES.map(|name| folder.join(name));
        for file in candidates.into_iter().filter(|file| file.is_file()) {
            let documents = documents_in(&file);
            self.files.insert(file);
            self.is_incomplete |= !documents.iter().any(Value::is_object);
            for kustomization in documents {
                self.add_parts(&kustomization, &folder);
            }
        }
    }

    fn add_parts(&mut self, kustomization: &Value, folder: &Path) {
        self.add_named_files(kustomization, folder);
        for path in listed_paths(kustomization, &KEYS_WITH_FOLDERS, folder) {
            self.add_kustomization(&path);
        }
        for path in listed_paths(kustomization, &KEYS_WITH_SETTINGS, folder) {
            self.has_settings = true;
            for settings in documents_in(&path) {
                self.add_named_files(&settings, folder);
            }
        }
        if kustomization.get("helmCharts").is_some() {
            let charts = folder.join(
                kustomization["helmGlobals"]["chartHome"]
                    .as_str()
                    .unwrap_or("charts"),
            );
            self.files.extend(folder::every_file(&charts));
            self.folders.insert(charts);
            self.is_incomplete = true;
        }
    }

    /// Dozens of keys take a file, so any string that names one counts, also as `key=file`.
    fn add_named_files(&mut self, value: &Value, folder: &Path) {
        match value {
            Value::String(text) => {
                let after_key = text.split_once('=').map(|(_, path)| path);
                let paths = [text.as_str()]
                    .into_iter()
                    .chain(after_key)
                    .map(|path| folder.join(path));
                self.files.extend(paths.filter(|path| path.is_file()));
            }
            Value::Array(items) => {
                for item in items {
                    self.add_named_files(item, folder);
                }
            }
            Value::Object(entries) => {
                for (_, entry) in entries.iter().filter(|(key, _)| *key != "literals") {
                    self.add_named_files(entry, folder);
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn documents_in(file: &Path) -> Vec<Value> {
    let text = read_text(file).unwrap_or_default();
    yaml::readable_documents(&text)
        .iter()
        .map(|document| document.root.to_json())
        .collect()
}

fn listed_paths(kustomization: &Value, keys: &[&str], folder: &Path) -> Vec<PathBuf> {
    // kustomize does not mind the case of a key.
    let entries = kustomization.as_object().into_iter().flatten();
    entries
        .filter(|(own, _)| keys.iter().any(|key| own.eq_ignore_ascii_case(key)))
        .filter_map(|(_, value)| value.as_array())
        .flatten()
        .filter_map(Value::as_str)
        .map(|path| folder.join(path))
        .collect()
}
