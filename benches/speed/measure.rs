//! Wall time and peak memory of one run, and the files of a folder.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

pub fn crdbook(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdbook"));
    command.current_dir(folder).arg("--quiet");
    command
}

pub fn cost(command: &mut Command) -> Cost {
    let started = Instant::now();
    let child = command
        .stdout(Stdio::null())
        .spawn()
        .expect("crdbook starts");
    let usage = child.wait4().expect("crdbook ends");
    assert!(
        matches!(usage.status.code(), Some(0 | 1)),
        "{command:?} failed"
    );
    Cost {
        seconds: started.elapsed().as_secs_f64(),
        mebibytes: usage.rusage.maxrss as f64 / 1_048_576.0,
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median time, and the highest peak.
pub fn summary(costs: &[Cost]) -> Cost {
    Cost {
        seconds: median(costs.iter().map(|cost| cost.seconds)),
        mebibytes: costs.iter().map(|cost| cost.mebibytes).fold(0.0, f64::max),
    }
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    walk.flatten()
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.is_file())
        .collect()
}

pub fn manifests(folder: &Path) -> Vec<PathBuf> {
    files(folder)
        .into_iter()
        .filter(|file| {
            file.extension()
                .is_some_and(|end| end == "yaml" || end == "yml")
        })
        .collect()
}

pub fn size(file: &Path) -> u64 {
    file.metadata().expect("the file exists").len()
}

pub fn megabytes(files: &[PathBuf]) -> f64 {
    files.iter().map(|file| size(file)).sum::<u64>() as f64 / 1e6
}

/// Copies of the manifests, to edit.
pub fn copy(from: &Path, to: &Path) -> Vec<PathBuf> {
    std::fs::create_dir_all(to).expect("a folder for the copies");
    let copy = |(index, file): (usize, PathBuf)| {
        let target = to.join(format!("{index}.yaml"));
        std::fs::write(&target, std::fs::read(file).expect("a readable file"))
            .expect("room for a copy");
        target
    };
    manifests(from).into_iter().enumerate().map(copy).collect()
}

/// Adds a top-level field to the first schema in the file.
pub fn add_field(file: &Path, name: &str) {
    let text = std::fs::read_to_string(file).expect("a readable file");
    let schema = text.find("openAPIV3Schema:").expect("a schema");
    let key = schema
        + text[schema..]
            .find(" properties:\n")
            .expect("a schema in block style");
    let (indent, end) = (
        " ".repeat(key - text[..key].rfind('\n').unwrap_or(0) + 2),
        key + " properties:\n".len(),
    );
    std::fs::write(
        file,
        format!(
            "{}{indent}{name}: {{type: string}}\n{}",
            &text[..end],
            &text[end..]
        ),
    )
    .expect("room to write");
}

/// The group, kind and first version of the first CRD in a file.
pub fn first_kind(file: &Path) -> [String; 3] {
    use serde::Deserialize;
    let text = std::fs::read_to_string(file).expect("a readable file");
    let names = serde_yaml_baseline::Deserializer::from_str(&text).find_map(|document| {
        let spec = &serde_yaml_baseline::Value::deserialize(document).expect("valid YAML")["spec"];
        Some(
            [
                spec["group"].as_str()?,
                spec["names"]["kind"].as_str()?,
                spec["versions"][0]["name"].as_str()?,
            ]
            .map(str::to_owned),
        )
    });
    names.expect("a CRD in the file")
}
