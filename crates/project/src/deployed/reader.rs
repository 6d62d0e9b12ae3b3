//! Gets the objects of a file, an overlay or a chart.

use std::path::{Path, PathBuf};

use crdbook_analysis::lint::Renderer;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Completeness, Sample, Samples, UnreadableSample, stand_in};

use super::kustomizations::Overlay;
use super::unit::Unit;
use crate::config::Config;
use crate::samples::SampleReader;
use crate::source::kustomize::{self, Access};
use crate::source::{self, Input, Source, folder, real_path};
use crate::source_map::{self, Rendered};

/// With this label or annotation, Flux leaves an object's `${…}` alone.
const SUBSTITUTE: &str = "kustomize.toolkit.fluxcd.io/substitute";

pub struct Reader<'a> {
    config: &'a Config,
    samples: SampleReader<'a>,
}

pub struct Objects {
    pub samples: Samples,
    /// The positions of the samples are those in this text, if there is one.
    pub rendered: Option<Rendered>,
}

impl<'a> Reader<'a> {
    /// A page may include what lies in the `named` places, also outside the repository.
    pub fn new(config: &'a Config, named: &[PathBuf]) -> Self {
        let mut samples = SampleReader::new(config);
        samples.work_tree.public.open(named);
        Self { config, samples }
    }

    /// Fails only if a file cannot be opened, or if what the user has named cannot be rendered.
    pub fn read(&self, unit: &Unit) -> Result<Objects, Diagnostic> {
        let (rendering, is_named) = match unit {
            Unit::File {
                input,
                completeness,
            } => {
                let samples = self.samples_in(input, *completeness)?;
                return Ok(Objects {
                    samples,
                    rendered: None,
                });
            }
            Unit::Overlay { overlay, is_named } => (self.build(overlay), is_named),
            Unit::Chart { source, is_named } => (self.template(source), is_named),
        };

        match rendering {
            Ok(output) => self.in_output(unit, &output),
            Err(error) if *is_named => Err(error),
            Err(error) => Ok(Objects {
                samples: self.after_failure(unit, error),
                rendered: None,
            }),
        }
    }

    fn build(&self, overlay: &Overlay) -> Result<Input, Diagnostic> {
        // Flux lets an overlay read files outside its folder. Here those must be the repository's own.
        let public = &self.samples.work_tree.public;
        let mut files = overlay.parts.files.iter();
        let knows_all_files = !overlay.parts.is_incomplete && !overlay.parts.has_settings;
        let access = if knows_all_files && files.all(|file| public.check(file).is_ok()) {
            Access::AnyFile
        } else {
            Access::OwnFolder
        };

        let output = kustomize::build(&overlay.folder, &self.config.kustomize, access)?;
        let name = Source::Kustomize(overlay.folder.clone()).to_string();
        Ok(Input::whole(name, output))
    }

    fn template(&self, chart: &Source) -> Result<Input, Diagnostic> {
        let mut found = chart.open(self.config, &|_| false)?;
        Ok(found.inputs.pop().expect("a chart gives one text"))
    }

    fn in_output(&self, unit: &Unit, output: &Input) -> Result<Objects, Diagnostic> {
        let (renderer, place) = match unit {
            Unit::Overlay { overlay, .. } => {
                (Renderer::Overlay(unit.name()), Some(&overlay.folder))
            }
            Unit::Chart {
                source: Source::Path(chart),
                ..
            } => (Renderer::Chart(unit.name()), Some(chart)),
            _ => (Renderer::Chart(unit.name()), None),
        };
        Ok(Objects {
            samples: self.samples_in(output, Completeness::Whole)?,
            rendered: Some(Rendered {
                renderer,
                place: place.cloned(),
                values_files: self.config.helm.values.clone(),
                text: output.decoded()?.text,
            }),
        })
    }

    fn samples_in(&self, input: &Input, completeness: Completeness) -> Result<Samples, Diagnostic> {
        let mut samples = self.samples.of_input(input, completeness)?;
        // Nothing stands between a page and the reader who copies from it.
        if !folder::is_prose(Path::new(&*input.name)) {
            for sample in &mut samples.readable {
                prepare_as_flux_does(sample);
            }
        }
        Ok(samples)
    }

    /// Keeps the error, and those of an overlay's files that do not parse, since they have a line.
    fn after_failure(&self, unit: &Unit, mut error: Diagnostic) -> Samples {
        let mut samples = Samples::default();
        let mut text = String::new();
        for file in unit
            .parts()
            .iter()
            .filter(|file| folder::has_manifest_extension(file))
        {
            text += &source::read_text(file).unwrap_or_default();
            if matches!(unit, Unit::Overlay { .. }) {
                let file = real_path::from_current_folder(file);
                samples
                    .unreadable
                    .extend(self.samples.of_file(&file).unreadable);
            }
        }

        let (own_file, has_unknown_parts) = if let Unit::Overlay { overlay, .. } = unit {
            error.position = overlay.entry_named_in(&error.quotation);
            error = overlay.syntax_error().unwrap_or(error);
            (
                kustomize::file_in(&overlay.folder),
                overlay.parts.is_incomplete,
            )
        } else {
            (source_map::file_of_chart(Path::new(&unit.name())), false)
        };
        if error.hints.is_empty() {
            error = error.hint("mend it, or list it under `excludeFiles` if it is never deployed");
        }
        samples.unrendered.push(UnreadableSample {
            error: error.in_file(folder::display(&own_file)),
            text,
            is_demanded: has_unknown_parts,
            is_in_chart: false,
            completeness: Completeness::Whole,
        });
        samples
    }
}

fn prepare_as_flux_does(sample: &mut Sample) {
    let is_encrypted = sample.value["sops"]["mac"].is_string();
    if is_encrypted && let Some(fields) = sample.value.as_object_mut() {
        fields.remove("sops");
    }

    let metadata = &sample.value["metadata"];
    let is_left_alone = ["labels", "annotations"]
        .iter()
        .any(|key| metadata[key][SUBSTITUTE] == "disabled");
    sample.is_completed_later =
        (is_encrypted || !is_left_alone) && stand_in::count_in(&sample.value) > 0;
}
