//! Sorts files into what is deployed as it stands, and what is rendered first.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Completeness;
use foldhash::HashSet;

use super::kustomizations::{self, Overlay};
use super::unit::Unit;
use crate::config::Config;
use crate::samples;
use crate::source::{self, Excluded, Input, InputBytes, Source, folder, kustomize, real_path};

/// Collects all that some paths lead to.
pub struct Plan<'a> {
    config: &'a Config,
    inputs: Vec<Input>,
    named: Vec<Unit>,
    /// The paths that were searched, and all files that were found there.
    searched: Vec<PathBuf>,
    found: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self {
            config,
            inputs: Vec::new(),
            named: Vec::new(),
            searched: Vec::new(),
            found: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Adds what someone typed: a path, or else a source such as `kustomize:DIR`.
    pub fn add_typed(&mut self, typed: &Path) -> Result<(), Diagnostic> {
        let source = match typed.to_str() {
            Some(text) if text == "-" || !typed.exists() => Source::parse(text, Path::new(""))?,
            _ => Source::Path(typed.to_owned()),
        };

        let is_named = true;
        match &source {
            Source::Path(file) if kustomizations::is_own_file(file) => {
                let overlay = Overlay::in_folder(&folder_of(file));
                self.named.push(Unit::Overlay { overlay, is_named });
            }
            Source::Path(path) if !source::is_chart(path) => self.add_path(path)?,
            Source::Path(_) | Source::Chart(_) => {
                if typed.is_dir() {
                    self.add_path(typed)?;
                }
                self.named.push(Unit::Chart { source, is_named });
            }
            Source::Kustomize(folder) => {
                let overlay = Overlay::in_folder(folder);
                self.named.push(Unit::Overlay { overlay, is_named });
            }
            Source::Cluster(_) | Source::Kubernetes(_) => {
                let error = Diagnostic::error(format!("{source} has schemas, and no manifests"));
                return Err(error.hint(
                    "for the objects of a cluster, give `kubectl get -o yaml` on standard input",
                ));
            }
            _ => {
                let found = source.open(self.config, &|_| false)?;
                self.inputs.extend(found.inputs);
                self.warnings.extend(found.warnings);
            }
        }
        Ok(())
    }

    /// Adds a file, or what is in a folder.
    pub fn add_path(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let mut listing = folder::documents_at(path, self.config)?;
        self.warnings.extend(listing.warnings);

        // The file `Kustomization` has no extension.
        let own_files = listing.folders.iter().map(|own| kustomize::file_in(own));
        let without_extension = own_files.filter(|file| file.ends_with("Kustomization"));
        listing
            .files
            .extend(without_extension.filter(|file| file.is_file()));

        self.found.extend_from_slice(&listing.files);
        let is_named = !path.is_dir();
        let files = listing.files.into_iter();
        self.inputs
            .extend(files.map(|file| folder::input_for(file, is_named)));
        self.searched.extend(real_path::of(path));
        Ok(())
    }

    pub fn leave_out(&mut self, is_unwanted: impl Fn(&Input) -> bool) {
        self.inputs.retain(|input| !is_unwanted(input));
    }

    /// Lists each thing once, even if several paths lead to it.
    pub fn into_units(mut self) -> Result<Vec<Unit>, Diagnostic> {
        let mut seen = HashSet::default();
        self.inputs.retain(|input| seen.insert(input.name.clone()));
        let patches = samples::patches_among(&self.inputs);

        let mut named = std::mem::take(&mut self.named);
        named.retain(|unit| seen.insert(unit.name().into()));
        let mut rendered = Vec::new();
        let mut listed = BTreeSet::new();
        for unit in self.with_those_in_folders(named) {
            match unit.listed_files() {
                Some(files) => listed.extend(files),
                None => rendered.push(unit),
            }
        }

        // A file that a list names is deployed as it stands, even if an overlay uses it too.
        let only_rendered = &files_of(&rendered) - &listed;
        self.inputs.retain(|input| {
            !file_of(input).is_some_and(|file| is_only_a_part(file, &only_rendered))
        });
        self.add_unfound(&listed)?;

        let files = self.inputs.into_iter().map(|input| Unit::File {
            completeness: if patches.contains(&*input.name) {
                Completeness::Excerpt
            } else {
                Completeness::Whole
            },
            input,
        });
        Ok(files.chain(rendered).collect())
    }

    /// Adds the charts and the overlays that are no part of another.
    fn with_those_in_folders(&self, mut units: Vec<Unit>) -> Vec<Unit> {
        // A chart's templates may hold a kustomization, and an overlay may inflate a chart.
        let charts = self.charts_beside(&units);
        let overlays = self.overlays_beside(&files_of(units.iter().chain(&charts)));
        units.extend(overlays);

        let charts = self.charts_beside(&units);
        units.extend(charts);
        units
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter_map(file_of)
    }

    /// Finds the charts that are no part of another, and can be installed.
    fn charts_beside(&self, known: &[Unit]) -> Vec<Unit> {
        let own_files = self.files().filter(|file| file.ends_with("Chart.yaml"));
        let mut own_files = Vec::from_iter(own_files.filter(|file| !is_of_library(file)));
        // An outer chart comes before those in its folder `charts`.
        own_files.sort_by_key(|file| file.components().count());

        let mut covered = files_of(known);
        let mut charts = Vec::new();
        for file in own_files {
            if !covered.contains(&real_path::as_far_as_known(file)) {
                let source = Source::Path(folder_of(file));
                let chart = Unit::Chart {
                    source,
                    is_named: false,
                };
                covered.extend(files_of([&chart]));
                charts.push(chart);
            }
        }
        charts
    }

    fn overlays_beside(&self, covered: &BTreeSet<PathBuf>) -> Vec<Unit> {
        let own_files = self.files().filter(|file| {
            kustomizations::is_own_file(file)
                && !covered.contains(&real_path::as_far_as_known(file))
        });
        let folders = Vec::from_iter(own_files.map(folder_of));

        let outermost = kustomizations::outermost(&folders).into_iter();
        outermost
            .map(|overlay| Unit::Overlay {
                overlay,
                is_named: false,
            })
            .collect()
    }

    /// Adds the listed files that are hidden, ignored or elsewhere. What is excluded stays out.
    fn add_unfound(&mut self, listed: &BTreeSet<PathBuf>) -> Result<(), Diagnostic> {
        if listed.is_empty() {
            return Ok(());
        }

        let excluded = Excluded::new(self.config)?;
        let is_excluded_in = |searched: &Path, file: &Path| {
            let from_project = real_path::below(&self.config.folder, searched).unwrap_or_default();
            file.strip_prefix(searched)
                .is_ok_and(|below| excluded.covers_below(&from_project, below))
        };
        for file in listed - &real_path::of_all(&self.found).collect() {
            if !self.searched.iter().any(|own| is_excluded_in(own, &file)) {
                let file = real_path::from_current_folder(&file);
                self.inputs.push(folder::input_for(file, false));
            }
        }
        Ok(())
    }
}

fn is_only_a_part(file: &Path, only_rendered: &BTreeSet<PathBuf>) -> bool {
    let is_rendered = || only_rendered.contains(&real_path::as_far_as_known(file));
    kustomizations::is_own_file(file)
        || (!only_rendered.is_empty() && !folder::is_prose(file) && is_rendered())
}

fn files_of<'u>(units: impl IntoIterator<Item = &'u Unit>) -> BTreeSet<PathBuf> {
    real_path::of_all(units.into_iter().flat_map(Unit::parts)).collect()
}

fn file_of(input: &Input) -> Option<&Path> {
    match &input.content {
        InputBytes::File(file) => Some(file),
        _ => None,
    }
}

fn folder_of(file: &Path) -> PathBuf {
    folder::display_below_or_dot(Path::new(""), folder::parent_of(file)).into()
}

fn is_of_library(chart_file: &Path) -> bool {
    let documents = kustomize::documents_in(chart_file);
    documents.iter().any(|chart| chart["type"] == "library")
}
