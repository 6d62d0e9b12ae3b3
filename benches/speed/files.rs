//! Lists, copies, reads and edits the files that a benchmark works on.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_yaml_baseline::{Deserializer, Value};

/// Returns every file below the folder, in order of name.
pub fn all(folder: &Path) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    walk.flatten()
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.is_file())
        .collect()
}

/// Returns every YAML file below the folder, in order of name.
pub fn manifests(folder: &Path) -> Vec<PathBuf> {
    let mut files = all(folder);
    files.retain(|file| is_yaml(file));
    files
}

fn is_yaml(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension == "yaml" || extension == "yml")
}

pub fn read(file: &Path) -> String {
    std::fs::read_to_string(file).expect("a readable file")
}

pub fn write(file: &Path, text: &str) {
    std::fs::create_dir_all(file.parent().expect("a folder")).expect("room for a folder");
    std::fs::write(file, text).expect("room to write");
}

pub fn size(file: &Path) -> u64 {
    file.metadata().expect("the file exists").len()
}

pub fn megabytes(files: &[PathBuf]) -> f64 {
    let bytes: u64 = files.iter().map(|file| size(file)).sum();
    bytes as f64 / 1e6
}

/// Copies the manifests into one folder where they may be edited, and returns the copies.
pub fn copy_manifests(from: &Path, to: &Path) -> Vec<PathBuf> {
    let mut copies = Vec::new();
    for (number, file) in manifests(from).iter().enumerate() {
        let copy = to.join(format!("{number}.yaml"));
        write(&copy, &read(file));
        copies.push(copy);
    }
    copies
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in all(from) {
        let copy = to.join(file.strip_prefix(from).expect("it is below the folder"));
        std::fs::create_dir_all(copy.parent().expect("a folder")).expect("room for a folder");
        std::fs::copy(&file, &copy).expect("room for a copy");
    }
}

/// Adds a top-level field to the first schema in the file.
pub fn add_field(file: &Path, name: &str) {
    let text = read(file);
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();

    let schema = lines
        .iter()
        .position(|line| line.contains("openAPIV3Schema:"))
        .expect("a schema");
    let properties = (schema..lines.len())
        .find(|&number| lines[number].ends_with(" properties:\n"))
        .expect("a schema in block style");

    let indent = " ".repeat(lines[properties].len() - "properties:\n".len());
    let field = format!("{indent}  {name}: {{type: string}}\n");
    lines.insert(properties + 1, &field);

    std::fs::write(file, lines.concat()).expect("room to write");
}

/// These names identify one version of a kind.
pub struct Names {
    pub group: String,
    pub kind: String,
    pub version: String,
}

/// Returns the names of the first version of the first CRD in a file.
pub fn first_kind(file: &Path) -> Option<Names> {
    let text = read(file);
    Deserializer::from_str(&text)
        .map(|document| Value::deserialize(document).expect("valid YAML"))
        .find_map(|manifest| names_in(&manifest))
}

fn names_in(manifest: &Value) -> Option<Names> {
    let spec = &manifest["spec"];
    Some(Names {
        group: spec["group"].as_str()?.to_owned(),
        kind: spec["names"]["kind"].as_str()?.to_owned(),
        version: spec["versions"][0]["name"].as_str()?.to_owned(),
    })
}
