//! Finds the version of Kubernetes whose types a Go project is built with.

use std::path::Path;

use crdbook_project::source::read_text;
use regex::regex;

/// `go_folder` has the types, and starts at `here`. Returns a version such as `1.34`.
pub fn version_in_go_mod(here: &Path, go_folder: Option<&str>) -> Option<String> {
    let mut folders = Path::new(go_folder.unwrap_or_default()).ancestors();
    folders.find_map(|folder| version_in(&read_text(&here.join(folder).join("go.mod")).ok()?))
}

/// The modules of Kubernetes 1.34.2 have the version v0.34.2. One that is replaced counts.
fn version_in(go_mod: &str) -> Option<String> {
    let replaced = regex!(r"(?m)^[^/\n]*k8s\.io/api\s.*=>\s*k8s\.io/api\s+v0\.([1-9][0-9])\.");
    let required = regex!(r"(?m)^\s*(?:require\s+)?k8s\.io/api(?:machinery)?\s+v0\.([1-9][0-9])\.");

    let found = replaced
        .captures(go_mod)
        .or_else(|| required.captures(go_mod))?;
    Some(format!("1.{}", &found[1]))
}
