//! Sorts files into what is deployed as it stands, and what is rendered first.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Completeness;
use foldhash::HashSet;

use super::kustomizations::{self, Overlay};
use crate::config::Config;
use crate::samples;
use crate::source::{self, Input, InputBytes, Source, folder, kustomize, real_path};

/// One thing that gives objects. What the user has `named` must be rendered, whatever it holds.
pub enum Unit {
    File {
        input: Input,
        completeness: Completeness,
    },
    Overlay {
        overlay: Overlay,
        is_named: bool,
    },
    Chart {
        source: Source,
        is_named: bool,
    },
}

/// Collects all that some paths lead to.
pub struct Plan<'a> {
    config: &'a Config,
    inputs: Vec<Input>,
    named: Vec<Unit>,
    /// The real paths of the folders that were searched.
    searched: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self {
            config,
            inputs: Vec::new(),
            named: Vec::new(),
            searched: Vec::new(),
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
    pub fn into_units(mut self) -> Vec<Unit> {
        let mut seen = HashSet::default();
        self.inputs.retain(|input| seen.insert(input.name.clone()));
        let patches = samples::patches_among(&self.inputs);

        let mut rendered = std::mem::take(&mut self.named);
        let charts = self.charts_beside(&rendered);
        rendered.extend(charts);
        let overlays = self.overlays_beside(&rendered);
        rendered.extend(overlays);
        let listed = self.take_lists(&mut rendered);

        // A chart that an overlay inflates has that overlay's values.
        let of_overlays = files_of(
            rendered
                .iter()
                .filter(|own| matches!(own, Unit::Overlay { .. })),
        );
        rendered.retain(|unit| match unit {
            Unit::Chart {
                source: Source::Path(chart),
                is_named: false,
            } => !of_overlays.contains(&real_path::as_far_as_known(&chart.join("Chart.yaml"))),
            _ => true,
        });

        let covered = files_of(&rendered);
        let is_deployed_as_it_is = |file: &Path| {
            let real = || real_path::as_far_as_known(file);
            folder::is_markdown(file)
                || (!kustomizations::is_own_file(file)
                    && (covered.is_empty()
                        || !covered.contains(&real())
                        || listed.contains(&real())))
        };
        self.inputs
            .retain(|input| file_of(input).is_none_or(is_deployed_as_it_is));

        let files = self.inputs.into_iter().map(|input| Unit::File {
            completeness: if patches.contains(&*input.name) {
                Completeness::Excerpt
            } else {
                Completeness::Whole
            },
            input,
        });
        files.chain(rendered).collect()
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

    fn overlays_beside(&self, known: &[Unit]) -> Vec<Unit> {
        let covered = files_of(known);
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

    /// Puts the files of each overlay that only lists some in its place, and returns their real paths.
    fn take_lists(&mut self, rendered: &mut Vec<Unit>) -> BTreeSet<PathBuf> {
        let mut listed = BTreeSet::new();
        rendered.retain(|unit| {
            let Unit::Overlay { overlay, .. } = unit else {
                return true;
            };
            let files = overlay.listed_files();
            listed.extend(real_path::of_all(files.iter().flatten()));
            files.is_none()
        });

        // What a search has passed over is hidden, ignored or excluded.
        let was_searched = |file: &PathBuf| {
            folder::is_document(file) && self.searched.iter().any(|own| file.starts_with(own))
        };
        let further = listed.iter().filter(|file| !was_searched(file));
        let further =
            further.map(|file| folder::input_for(real_path::from_current_folder(file), false));
        self.inputs.extend(Vec::from_iter(further));
        listed
    }
}

impl Unit {
    /// Returns what messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::File { input, .. } => input.name.to_string(),
            Self::Overlay { overlay, .. } => {
                folder::display_below_or_dot(Path::new(""), &overlay.folder)
            }
            Self::Chart { source, .. } => source.to_string(),
        }
    }

    /// Lists the files on this machine from which it is rendered.
    pub(super) fn parts(&self) -> Vec<PathBuf> {
        match self {
            Self::Overlay { overlay, .. } => overlay.parts.files.iter().cloned().collect(),
            Self::Chart {
                source: Source::Path(chart),
                ..
            } => source::files_of_chart(chart),
            Self::File { .. } | Self::Chart { .. } => Vec::new(),
        }
    }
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
