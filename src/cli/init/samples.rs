//! Finds a kubebuilder project's samples, and tells those that nobody has filled in.

use std::path::Path;

use crdbook_core::model::Sample;
use crdbook_core::util::grouping::group_by;
use crdbook_project::config::Config;
use crdbook_project::samples;

pub const FOLDER: &str = "config/samples";

#[derive(Default)]
pub struct FoundSamples {
    /// Whether the folder is worth naming in the config.
    pub has_filled: bool,
    /// Globs for the files that hold nothing but the scaffold.
    pub unfilled: Vec<String>,
}

pub fn find(here: &Path) -> FoundSamples {
    let path = here.join(FOLDER);
    if !path.is_dir() {
        return FoundSamples::default();
    }
    let config = Config {
        examples: vec![path.clone()],
        ..Config::default()
    };
    let mut samples = samples::read(&config).unwrap_or_default().readable;
    samples.retain(|sample| !sample.group.is_empty() && sample.kind != "Kustomization");

    let files = group_by(&samples, |sample| sample.file.clone());
    let unfilled: Vec<String> = files
        .iter()
        .filter(|samples| samples.iter().all(|sample| is_unfilled(sample)))
        .filter_map(|samples| samples[0].file.rsplit_once(FOLDER))
        .map(|(_, below)| globset::escape(&format!("{FOLDER}{below}")))
        .collect();
    FoundSamples {
        has_filled: unfilled.is_empty() || unfilled.len() < files.len(),
        unfilled,
    }
}

fn is_unfilled(sample: &Sample) -> bool {
    let spec = sample.value["spec"].as_object();
    sample.text.contains("TODO(user)") && spec.is_none_or(|fields| fields.is_empty())
}
