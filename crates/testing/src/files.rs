//! The files of this repository, such as the cases under `tests/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Returns the full path of a file or folder, given its path from the top of the repository.
pub fn project(path: &str) -> PathBuf {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    top.unwrap().join(path)
}

/// Reads a file of the repository.
#[track_caller]
pub fn read(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap()
}

/// Returns the content of every file below the folder, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .build();

    let mut files = BTreeMap::new();
    for entry in walk.flatten() {
        let path = entry.path();
        if path.is_file() {
            let name = path.strip_prefix(folder).unwrap().display().to_string();
            files.insert(name.replace('\\', "/"), std::fs::read(path).unwrap());
        }
    }
    files
}
