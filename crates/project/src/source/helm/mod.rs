//! Renders a Helm chart with the user's own `helm`.

mod dependencies;
mod files;
mod hints;
mod remote;
mod repositories;
mod versions;

use std::io::Read;
use std::path::Path;
use std::process::Command;

use crdbook_core::diagnostic::{Diagnostic, Outlook};
use crdbook_core::limits;
use crdbook_core::model::FieldPath;
use crdbook_core::util::fingerprint::Fingerprint;
use serde_json::{Value, json};

use super::{Found, as_argument, cache, program, read_file, real_path, scratch_folder};
use crate::config::Helm;

pub(super) use dependencies::{
    fetch as fetch_dependencies, refuse_outside as refuse_dependencies_outside,
};
pub use files::readable_files;
pub use remote::RemoteChart;
pub use versions::ChartVersions;

/// Follows a chart's name in messages, whose line numbers are those of Helm's output.
pub(super) const RENDERED: &str = " (as rendered by helm)";

pub fn is_chart(path: &Path) -> bool {
    path.join("Chart.yaml").is_file() || (is_archive(&path.to_string_lossy()) && path.is_file())
}

/// Whether a file or folder lies in the folder of a chart.
pub fn is_in_chart(path: &Path) -> bool {
    let real = real_path::of(path).unwrap_or_default();
    real.ancestors().skip(1).any(is_chart)
}

/// Whether a file lies among the templates of a chart.
pub fn is_template_of_chart(file: &Path) -> bool {
    let real = real_path::of(file).unwrap_or_default();
    let mut folders = real
        .ancestors()
        .filter(|folder| folder.ends_with("templates"));
    folders.any(|templates| templates.parent().is_some_and(is_chart))
}

pub fn is_archive(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".tgz") || name.ends_with(".tar.gz")
}

/// Renders a chart's folder or archive. `name` is what messages call it.
pub(super) fn render(chart: &Path, name: &str, settings: &Helm) -> Result<Found, Diagnostic> {
    Ok(found_in(template(chart, name, settings)?, chart, name))
}

/// Returns what `helm template` prints.
pub(super) fn template(chart: &Path, name: &str, settings: &Helm) -> Result<Vec<u8>, Diagnostic> {
    if chart.is_file() {
        check_unpacked_size(chart).map_err(|error| error.in_file(name))?;
    }

    let scratch = scratch_folder()?;
    let mut helm = command(chart, settings, scratch.path())?;
    match program::run(&mut helm, &format!("render the chart {name}")) {
        Err(program::Error::Failed(error)) if !lacks_dependencies(&error) => {
            let hint = hints::for_failure(chart, &error.quotation);
            // A program that was killed says nothing. What Helm does say follows from the chart.
            let outlook = if error.quotation.is_empty() {
                Outlook::MayPass
            } else {
                Outlook::Lasting
            };
            Err(error.hint(hint).with_outlook(outlook))
        }
        result => Ok(result?),
    }
}

pub(super) fn found_in(rendered: Vec<u8>, chart: &Path, name: &str) -> Found {
    let has_definition = memchr::memmem::find(&rendered, b"ResourceDefinition\n").is_some();
    let mut found = Found::whole(format!("{name}{RENDERED}"), rendered);
    if !has_definition {
        found.hints_if_empty = hints::for_no_definition(chart);
    }
    found
}

/// Keeps what `render` gives in the cache, for a chart that needs other hosts each time.
pub(super) fn rendered_once(
    chart_id: &str,
    settings: &Helm,
    render: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let inputs = Fingerprint::of(&(settings, values_files(settings)?));
    let file = cache::path("rendered", &format!("{chart_id} {inputs}"))?;
    if let Ok(rendered) = read_file(&file) {
        return Ok(rendered);
    }

    let rendered = render()?;
    cache::save(&file, &rendered)?;
    Ok(rendered)
}

fn values_files(settings: &Helm) -> Result<Vec<Vec<u8>>, Diagnostic> {
    settings.values.iter().map(|file| read_file(file)).collect()
}

pub(super) fn lacks_dependencies(error: &Diagnostic) -> bool {
    error.quotation.contains("missing in charts/")
}

fn command(chart: &Path, settings: &Helm, scratch: &Path) -> Result<Command, Diagnostic> {
    let mut helm = Command::new("helm");
    helm.args(["template", "--include-crds"]);
    for api_version in &settings.api_versions {
        helm.arg(format!("--api-versions={api_version}"));
    }
    if let Some(version) = &settings.kube_version {
        helm.arg(format!("--kube-version={version}"));
    }
    if let Some(namespace) = &settings.namespace {
        helm.arg(format!("--namespace={namespace}"));
    }

    // Helm splits `--values` at commas, and `--set` has a syntax of its own. Copies avoid both.
    let mut all_values = values_files(settings)?;
    all_values.push(set_values(settings)?.to_string().into_bytes());
    for (index, values) in all_values.iter().enumerate() {
        let copy = scratch.join(format!("values-{index}.yaml"));
        std::fs::write(&copy, values).map_err(|error| Diagnostic::io("write", &copy, error))?;
        helm.arg("--values").arg(copy);
    }

    helm.arg("--")
        .args(&settings.release_name)
        .arg(as_argument(chart));
    Ok(helm)
}

/// Nests the config's `helm.set`: `crds.enabled: true` becomes `{"crds": {"enabled": true}}`.
fn set_values(settings: &Helm) -> Result<Value, Diagnostic> {
    let mut values = json!({});
    for (path, value) in &settings.set {
        let keys = FieldPath::split(path);
        if keys.len() > limits::NESTING {
            return Err(Diagnostic::error(
                "a key of `helm.set` is deeper than the nesting limit of 200 levels",
            ));
        }

        let mut slot = &mut values;
        for key in keys {
            if !slot.is_object() {
                *slot = json!({});
            }
            slot = &mut slot[key];
        }
        slot.clone_from(value);
    }
    Ok(values)
}

fn check_unpacked_size(archive: &Path) -> Result<(), Diagnostic> {
    let limit = limits::INPUT_BYTES as u64;
    let packed = read_file(archive)?;
    let mut unpacked = flate2::read::MultiGzDecoder::new(&packed[..]).take(limit + 1);
    match std::io::copy(&mut unpacked, &mut std::io::sink()) {
        Ok(size) if size > limit => Err(limits::input_too_large()),
        // Helm says best what is wrong with a damaged archive.
        _ => Ok(()),
    }
}
