//! Decides where the reference goes, from the flags and the config.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::authorship::file_list::{FileList, Producer};
use crdbook_project::config::{Config, Flavor, ReferenceFile, Split};
use crdbook_project::project::{Project, Selection};
use crdbook_project::source::{folder, real_path};

use crate::cli::console::is_standard_stream;
use crate::output::guard;

pub enum Destination {
    StandardOutput,
    File(PathBuf),
    /// The folder gets several files, and an index.
    Folder(PathBuf, Split),
    /// These are the entries of `markdown.files`.
    Files(Vec<ReferenceFile>),
}

impl Destination {
    fn paths(&self) -> Vec<&Path> {
        match self {
            Self::StandardOutput => vec![Path::new("-")],
            Self::File(path) | Self::Folder(path, _) => vec![path],
            Self::Files(files) => files.iter().map(|file| file.output.as_path()).collect(),
        }
    }
}

/// What the command line says about the output.
#[derive(clap::Args)]
pub struct OutputFlags {
    /// The file to write, - for standard output, or with --split a folder [default: api.md, or api]
    #[arg(short, long, value_name = "FILE|DIR|-")]
    output: Option<PathBuf>,
    /// Write a file for each kind, group or version, and an index [default: kind]
    #[arg(long, value_name = "BY", require_equals = true)]
    split: Option<Option<Split>>,
}

impl OutputFlags {
    /// `-o FILE.md` asks for one file, even if the config splits.
    pub fn split(&self, config: &Config) -> Option<Split> {
        let configured = config.markdown.split;
        match self.split {
            Some(by) => by.or(configured).or(Some(Split::Kind)),
            None => configured.filter(|_| !self.output.as_deref().is_some_and(names_one_file)),
        }
    }

    /// Each project of many gets a folder, unless a file is named for just that project.
    pub fn destinations(&self, selection: &Selection) -> Result<Vec<Destination>, Diagnostic> {
        let names_a_file = self.output.as_deref().is_some_and(names_one_file);
        if names_a_file && selection.projects.len() > 1 {
            let error = Diagnostic::error(
                "each project gets a folder of its own, so --output must name a folder",
            );
            return Err(error.hint("for a single file, name one project with --project"));
        }

        let mut destinations = Vec::new();
        for Project { config, .. } in &selection.projects {
            let has_own_place =
                names_a_file || (self.output.is_none() && config.markdown.output.is_some());
            let files = &config.markdown.files;
            destinations.push(match &config.name {
                _ if !files.is_empty() && self.output.is_none() && self.split.is_none() => {
                    Destination::Files(files.clone())
                }
                Some(name) if !has_own_place => {
                    self.in_folder_of_hub(name, config, selection.top())
                }
                _ => self.destination(config),
            });
        }
        refuse_shared_places(&destinations)?;
        Ok(destinations)
    }

    /// Lists the references in the hub's folder that crdbook wrote for a project which is gone.
    pub fn orphans(&self, hub: &Config) -> Vec<PathBuf> {
        let entries = self
            .folder_of_hub(hub)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let mut folders = Vec::from_iter(entries.map(|entry| entry.path()));
        folders.retain(|folder| {
            hub.project_names()
                .iter()
                .all(|name| !folder.ends_with(name))
        });
        folders.retain(|folder| {
            let is_split = FileList::read(folder)
                .is_ok_and(|mut list| !list.files(Producer::Markdown).is_empty());
            let file = folder.join(default_file(hub));
            is_split || (file.is_file() && guard::is_only_generated(&file))
        });
        folders.sort();
        folders
    }

    fn folder_of_hub(&self, hub: &Config) -> PathBuf {
        self.output
            .clone()
            .unwrap_or_else(|| path_from_config(hub, true))
    }

    fn in_folder_of_hub(&self, name: &str, config: &Config, hub: &Config) -> Destination {
        let folder = self.folder_of_hub(hub).join(name);
        match self.split(config) {
            Some(split) => Destination::Folder(folder, split),
            None => Destination::File(folder.join(default_file(config))),
        }
    }

    fn destination(&self, config: &Config) -> Destination {
        let split = self.split(config);
        let path = self
            .output
            .clone()
            .unwrap_or_else(|| path_from_config(config, split.is_some()));

        if is_standard_stream(&path) {
            Destination::StandardOutput
        } else if let Some(split) = split {
            Destination::Folder(path, split)
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            Destination::File(path.join(default_file(config)))
        } else {
            Destination::File(path)
        }
    }
}

/// The second reference would replace the first.
fn refuse_shared_places(destinations: &[Destination]) -> Result<(), Diagnostic> {
    let mut taken = BTreeSet::new();
    for path in destinations.iter().flat_map(Destination::paths) {
        if !taken.insert(real_path::as_far_as_known(path)) {
            let error = Diagnostic::error(format!(
                "two references would both be written to {}",
                path.display()
            ));
            return Err(
                error.hint("give each project, and each of `markdown.files`, an output of its own")
            );
        }
    }
    Ok(())
}

/// Turns `--split group` into `--split=group`. clap cannot, since a source may follow a bare `--split`.
pub fn with_split_joined(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    for argument in arguments {
        match (joined.last_mut(), argument.to_str()) {
            (Some(flag), Some(word)) if flag == "--split" && names_a_split(word) => {
                flag.push(format!("={word}"));
            }
            _ => joined.push(argument),
        }
    }
    joined
}

fn names_a_split(word: &str) -> bool {
    Split::from_str(word, false).is_ok() && !holds_manifests(Path::new(word))
}

/// Many Go projects have a package called `version`, which is no source.
fn holds_manifests(path: &Path) -> bool {
    let listing = folder::manifests_at(path, &Config::default());
    listing.is_ok_and(|listing| !listing.files.is_empty())
}

fn default_file(config: &Config) -> String {
    format!("api.{}", config.markdown.flavor.extension())
}

/// A config's `docs/api.md` becomes `docs/api` when split, and `docs/api.adoc` for AsciiDoc.
fn path_from_config(config: &Config, is_split: bool) -> PathBuf {
    let settings = &config.markdown;
    let stated = settings
        .output
        .clone()
        .unwrap_or_else(|| config.beside(&default_file(config)));

    if is_split && names_one_file(&stated) {
        stated.with_extension("")
    } else if settings.flavor == Flavor::Asciidoc && names_markdown(&stated) {
        stated.with_extension(settings.flavor.extension())
    } else {
        stated
    }
}

fn names_one_file(path: &Path) -> bool {
    Flavor::of_file(path).is_some() || is_standard_stream(path)
}

fn names_markdown(path: &Path) -> bool {
    Flavor::of_file(path).is_some_and(|flavor| flavor != Flavor::Asciidoc)
}
