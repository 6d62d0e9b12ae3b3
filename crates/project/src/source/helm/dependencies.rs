//! Fetches the dependencies of a chart, in the versions of its `Chart.lock`.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use serde::Deserialize;
use serde_json::Value;

use super::repositories::{Repositories, read_or_default};
use crate::source::{as_argument, cache, program, real_path, values};

/// Charts of `apiVersion: v1` name their dependencies in the second file.
const DECLARING_FILES: [&str; 2] = ["Chart.yaml", "requirements.yaml"];
const LOCK_FILES: [&str; 2] = ["Chart.lock", "requirements.lock"];

#[derive(Default, Deserialize)]
struct Declarations {
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    repository: Option<String>,
}

/// Helm writes the dependencies into the chart, so this is only for a copy of our own.
pub fn fetch(chart: &Path, name: &str) -> Result<(), Diagnostic> {
    let needed = declared_repositories(chart);
    let is_on_a_host =
        |repository: &String| !repository.is_empty() && !repository.starts_with("file://");
    if cache::is_offline() && needed.iter().any(is_on_a_host) {
        return Err(cache::not_cached(&format!(
            "a dependency of the chart {name}"
        )));
    }

    let task = format!("fetch the dependencies of the chart {name}");
    let repositories = Repositories::new(&needed, &task)?;
    let mut helm = repositories.helm();
    helm.args(["dependency", "build", "--"])
        .arg(as_argument(chart));
    program::run(&mut helm, &task)?;
    Ok(())
}

/// Keeps the chart of another repository, whose copy fills `root`, from naming a folder of this machine.
pub fn refuse_outside(root: &Path, chart: &Path, name: &str) -> Result<(), Diagnostic> {
    let files = DECLARING_FILES
        .iter()
        .chain(&LOCK_FILES)
        .map(|file| chart.join(file));
    for file in files.filter(|file| file.is_file()) {
        // Helm's parser and ours may read a hostile file differently, so Helm gets what we have read.
        let declarations = values::value_in(&file).map_err(|error| error.in_file(name))?;
        std::fs::write(&file, declarations.to_string())
            .map_err(|error| Diagnostic::io("write", &file, error))?;

        // Helm takes keys in any case of letters, so every value counts.
        if let Some(address) = texts_in(&declarations)
            .into_iter()
            .find(|text| leads_outside(text, root, chart))
        {
            return Err(Diagnostic::error(format!(
                "the chart {name} depends on {address}, which is not in its repository"
            )));
        }
    }
    Ok(())
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(entries) => entries.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

fn leads_outside(text: &str, root: &Path, chart: &Path) -> bool {
    // Helm drops what cannot be printed before it looks at an address.
    let printable = text.replace(|letter: char| !letter.is_ascii_graphic(), "");
    let Some(folder) = printable.strip_prefix("file://") else {
        return false;
    };
    printable != text || real_path::below(root, &chart.join(folder)).is_none()
}

fn declared_repositories(chart: &Path) -> Vec<String> {
    let mut repositories = Vec::new();
    for file in DECLARING_FILES {
        let declared: Declarations = read_or_default(&chart.join(file));
        let dependencies = declared.dependencies.into_iter();
        repositories.extend(dependencies.filter_map(|dependency| dependency.repository));
    }
    repositories
}
