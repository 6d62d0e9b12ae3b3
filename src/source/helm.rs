//! What a Helm chart renders.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::{Found, Input, as_argument, program, scratch_folder};
use crate::config::Helm;
use crate::diagnostic::Diagnostic;
use crate::limits;

const NO_CRD_HINT: &str = "many charts render their CRDs only when a value such as `crds.enabled` or `installCRDs` is true; \
    set it in crdbook.yaml, as in `helm: {set: {crds.enabled: true}}`";

pub fn is_chart(path: &Path) -> bool {
    path.join("Chart.yaml").is_file() || is_archive(&path.to_string_lossy()) && path.is_file()
}

pub(super) fn is_archive(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".tgz") || name.ends_with(".tar.gz")
}

pub(super) fn render(chart: &Path, name: &str, settings: &Helm) -> Result<Found, Diagnostic> {
    template(chart, name, settings, &[])
}

/// Helm writes the dependencies into the chart, so this is only for a copy of our own.
pub(super) fn render_with_dependencies(copy: &Path, name: &str, settings: &Helm) -> Result<Found, Diagnostic> {
    template(copy, name, settings, &["--dependency-update"])
}

pub(super) fn lacks_dependencies(error: &Diagnostic) -> bool {
    error.message.contains("missing in charts/")
}

fn template(chart: &Path, name: &str, settings: &Helm, options: &[&str]) -> Result<Found, Diagnostic> {
    if chart.is_file() {
        check_unpacked_size(chart).map_err(|error| error.in_file(name))?;
    }
    let scratch = scratch_folder()?;
    let mut helm = Command::new("helm");
    helm.args(["template", "--include-crds"]).args(options).arg(as_argument(chart));
    // Helm splits `--values` at commas, and `--set` has a syntax of its own. Copies avoid both.
    let files = settings.values.iter().map(|file| super::read_file(file));
    for (index, values) in files.chain([Ok(nested(settings).to_string().into_bytes())]).enumerate() {
        let copy = scratch.path().join(format!("values-{index}.yaml"));
        std::fs::write(&copy, values?).map_err(|error| Diagnostic::io("write", &copy, error))?;
        helm.arg("--values").arg(copy);
    }
    let mut rendered = program::run(&mut helm, &format!("render the chart {name}")).map_err(|error| match error {
        program::Error::Failed(error) if !lacks_dependencies(&error) => {
            error.hint("`helm.values` and `helm.set` in crdbook.yaml give a chart its values")
        }
        other => other.into(),
    })?;
    // What Helm says while it fetches dependencies comes before the first document.
    let start = if options.is_empty() { 0 } else { memchr::memmem::find(&rendered, b"---\n").unwrap_or(0) };
    rendered.drain(..start);
    Ok(Found {
        hint_if_empty: Some(NO_CRD_HINT),
        ..Input::whole(format!("{name} (as rendered by helm)"), rendered).into()
    })
}

pub(super) fn render_archive(bytes: &[u8], name: &str, settings: &Helm) -> Result<Found, Diagnostic> {
    let scratch = scratch_folder()?;
    let archive = scratch.path().join("chart.tgz");
    std::fs::write(&archive, bytes).map_err(|error| Diagnostic::io("write", &archive, error))?;
    render(&archive, name, settings)
}

/// `crds.enabled: true` as `{"crds": {"enabled": true}}`.
fn nested(settings: &Helm) -> Value {
    let mut values = json!({});
    for (path, value) in &settings.set {
        let slot = crate::model::FieldPath::split(path).into_iter().fold(&mut values, |parent, key| {
            if !parent.is_object() {
                *parent = json!({});
            }
            &mut parent[key]
        });
        slot.clone_from(value);
    }
    values
}

fn check_unpacked_size(archive: &Path) -> Result<(), Diagnostic> {
    let limit = limits::INPUT_BYTES as u64;
    let packed = super::read_file(archive)?;
    match std::io::copy(&mut flate2::read::MultiGzDecoder::new(&packed[..]).take(limit + 1), &mut std::io::sink()) {
        Ok(size) if size > limit => Err(limits::input_too_large()),
        // Helm says best what is wrong with a damaged archive.
        _ => Ok(()),
    }
}
