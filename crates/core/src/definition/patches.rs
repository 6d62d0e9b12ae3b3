//! Finds the files that a kustomization names as patches.

use crate::yaml;

const KUSTOMIZATION_NAMES: [&str; 2] = ["kustomization.yaml", "kustomization.yml"];

pub fn is_kustomization(file: &str) -> bool {
    KUSTOMIZATION_NAMES.iter().any(|name| file.ends_with(name))
}

/// Returns the names of the patches, spelled as `file` is. It is empty for any other file.
pub fn named_in(file: &str, text: &str) -> Vec<String> {
    let Some(folder) = KUSTOMIZATION_NAMES
        .iter()
        .find_map(|name| file.strip_suffix(name))
    else {
        return Vec::new();
    };

    let mut patches = Vec::new();
    for document in yaml::readable_documents(text) {
        for key in ["patches", "patchesStrategicMerge"] {
            let items = document.root.items_at(&[key]).iter();
            for path in items.filter_map(|item| item.as_str().or(item.text_at(&["path"]))) {
                patches.push(format!("{folder}{}", path.trim_start_matches("./")));
            }
        }
    }
    patches
}
