//! Fetches the bytes of files from wherever CRDs are kept. It does not parse them.

mod address;
pub mod cache;
mod cluster;
mod download;
mod excluded;
mod fetched;
pub mod folder;
pub mod git;
pub mod go_files;
mod helm;
mod kubernetes;
pub mod kustomize;
mod program;
mod proxy;
pub(crate) mod public;
pub(crate) mod published;
mod reach;
pub mod real_path;
mod spec;
mod stamp;
pub mod values;
mod walk;
mod work_tree;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_core::decode::{Decoded, decode, decode_in_place};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::limits;
use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::{Config, IfDown};

pub use cluster::installed_crds;
pub(crate) use excluded::Excluded;
pub use helm::is_chart;
pub(crate) use helm::{
    is_archive, is_in_chart, is_template_of_chart, readable_files as files_of_chart,
};
pub use public::Private;
pub use spec::Source;
pub use work_tree::WorkTree;

/// One file's worth of text.
#[derive(Clone)]
pub struct Input {
    /// What messages call it.
    pub name: Arc<str>,
    /// Whether the user pointed at this very input, as opposed to a folder that holds it.
    pub named: bool,
    /// Equal stamps mean equal content, without reading it.
    pub stamp: Option<Fingerprint>,
    pub content: InputBytes,
}

#[derive(Clone)]
pub enum InputBytes {
    File(PathBuf),
    Bytes(Vec<u8>),
    /// The content was not fetched, because the caller has read an input with this stamp before.
    Known,
}

impl Input {
    pub fn whole(name: String, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            named: true,
            stamp: None,
            content: InputBytes::Bytes(bytes),
        }
    }
    pub fn is_file(&self, file: &Path) -> bool {
        matches!(&self.content, InputBytes::File(own) if real_path::is_among(file, std::slice::from_ref(own)))
    }

    pub fn decoded(&self) -> Result<Decoded, Diagnostic> {
        match &self.content {
            InputBytes::File(path) => Ok(decode_in_place(read_file(path)?)),
            InputBytes::Bytes(bytes) => Ok(decode(bytes)),
            InputBytes::Known => Ok(decode(&[])),
        }
    }
}

/// What a source yields.
#[derive(Default)]
pub struct Found {
    pub inputs: Vec<Input>,
    pub warnings: Vec<Diagnostic>,
    /// What to try if the inputs hold no CRD.
    pub hints_if_empty: Vec<&'static str>,
    /// The commit that the inputs are from, if the source is in git.
    pub commit: Option<git::Commit>,
}

impl Found {
    /// Returns what a source yields that is all one text, such as a download or a program's output.
    fn whole(name: String, bytes: Vec<u8>) -> Self {
        Self {
            inputs: vec![Input::whole(name, bytes)],
            ..Self::default()
        }
    }
}

impl Source {
    /// Lists the inputs of this source. One whose stamp `is_known` need not be fetched.
    pub fn open(
        &self,
        config: &Config,
        is_known: &dyn Fn(Fingerprint) -> bool,
    ) -> Result<Found, Diagnostic> {
        let name = self.to_string();
        match self {
            Self::Stdin => {
                let bytes = read_limited(std::io::stdin().lock(), 0, &name)?;
                Ok(Found::whole(name, bytes))
            }
            Self::Path(path) if is_chart(path) => helm::render(path, &name, &config.helm),
            Self::Path(path) => folder::open(path, config),
            Self::Kustomize(folder) => {
                let built =
                    kustomize::build(folder, &config.kustomize, kustomize::Access::OwnFolder)?;
                Ok(Found::whole(name, built))
            }
            Self::Git(tree) => tree.open(config, is_known),
            Self::Fetched(fetched) => fetched.open(&config.helm),
            Self::Remote(_) | Self::Url(_) | Self::Chart(_) => {
                let mut warnings = Vec::new();
                let copy = self.fetch(config, config.if_down, &mut warnings)?;
                let mut found = copy.open(config, is_known)?;
                found.warnings.extend(warnings);
                Ok(found)
            }
            Self::Cluster(context) => cluster::open(context.as_deref(), &name, &config.cluster),
            Self::Kubernetes(version) => kubernetes::open(*version, name),
        }
    }

    /// Brings a source of another host into the cache, and returns that copy. Any other stays.
    pub(crate) fn fetch(
        &self,
        config: &Config,
        if_down: IfDown,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        Ok(match self {
            Self::Remote(remote) => Self::Git(remote.fetch(if_down, warnings)?),
            Self::Url(address) => {
                let copy = download::place_in_cache(address, "")?;
                Self::Fetched(copy.refresh(if_down, warnings, || download::download(address))?)
            }
            Self::Chart(chart) => {
                let copy = chart.place_in_cache("")?;
                Self::Fetched(copy.refresh(if_down, warnings, || chart.pull(&config.helm))?)
            }
            other => other.clone(),
        })
    }
}

/// Whether an input of this name is what Helm or kustomize made, and so no file of its own.
pub fn is_rendered(name: &str) -> bool {
    name.ends_with(helm::RENDERED) || name.starts_with("kustomize:")
}

/// Returns the name of the one input that a chart or a kustomization gives.
pub(crate) fn name_of_output(source: &Source) -> String {
    match source {
        Source::Path(chart) => format!("{}{}", chart.display(), helm::RENDERED),
        other => other.to_string(),
    }
}

/// Returns the chart's part of such a name, if it is that of Helm's output.
pub(crate) fn chart_of_output(name: &str) -> Option<&str> {
    name.strip_suffix(helm::RENDERED)
}

/// Reads a file that must be text.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    decode_in_place(read_file(path)?)
        .into_text()
        .map_err(|error| error.in_file(folder::display(path)))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let file = std::fs::File::open(path).map_err(|error| Diagnostic::io("read", path, error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(file, size, &path.display().to_string())
}

fn read_limited(reader: impl Read, expected_size: u64, name: &str) -> Result<Vec<u8>, Diagnostic> {
    let limit = limits::INPUT_BYTES as u64;
    if expected_size > limit {
        return Err(limits::input_too_large().in_file(name));
    }

    let mut bytes = Vec::with_capacity(expected_size as usize + 1);
    reader
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Diagnostic::io("read", Path::new(name), error))?;
    if bytes.len() > limits::INPUT_BYTES {
        return Err(limits::input_too_large().in_file(name));
    }
    Ok(bytes)
}

fn scratch_folder() -> Result<tempfile::TempDir, Diagnostic> {
    tempfile::tempdir()
        .map_err(|error| Diagnostic::io("create a folder in", &std::env::temp_dir(), error))
}

/// Writes a path so that no program can take it for an option.
fn as_argument(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}
