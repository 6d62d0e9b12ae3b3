//! Leads from an object that kustomize or Helm has rendered back to the files that someone can edit.

use std::path::PathBuf;

use crdbook_analysis::affected::Affected;
use crdbook_analysis::lint::{Finding, InObject, Renderer};
use crdbook_core::diagnostic::Position;
use crdbook_core::model::{Sample, Step, value_at};

use super::Location;
use super::chart::Chart;
use super::lineage::Lineage;
use super::values::Values;

/// What an overlay or a chart has given.
pub struct Rendered {
    pub renderer: Renderer,
    /// Where that is, unless it is on another host.
    pub place: Option<PathBuf>,
    pub values_files: Vec<PathBuf>,
    pub text: String,
}

pub struct Locator<'a> {
    renderer: &'a Renderer,
    samples: &'a [Sample],
    origins: Option<Origins<'a>>,
}

enum Origins<'a> {
    Overlay(Lineage),
    Chart(Chart<'a>, Values),
}

impl<'a> Locator<'a> {
    /// This reads all files once more, so make one only when there is something to report.
    pub fn new(rendered: &'a Rendered, samples: &'a [Sample]) -> Self {
        let origins = rendered
            .place
            .as_ref()
            .map(|place| match rendered.renderer {
                Renderer::Overlay(_) => Origins::Overlay(Lineage::read(place)),
                Renderer::Chart(_) => Origins::Chart(
                    Chart::new(place, &rendered.text),
                    Values::read(place, &rendered.values_files),
                ),
            });
        Self {
            renderer: &rendered.renderer,
            samples,
            origins,
        }
    }

    /// Moves a finding, and has it name its object and what rendered that.
    pub fn relocate(&mut self, finding: &mut Finding) {
        let position = finding.position();
        let Some(in_object) = &mut finding.in_object else {
            return;
        };
        let location = self.locate(in_object, position);
        finding.message += &format!(" ({})", in_object.in_words(&finding.kind));
        if let Some(location) = location {
            location.apply_to(finding);
        }
    }

    /// Does the same for an effect of an upgrade.
    pub fn relocate_effect(&mut self, affected: &mut Affected<'_>) {
        let position = Position {
            line: affected.line,
            column: affected.column,
        };
        if let Some(Location { file, position }) = self.locate(&mut affected.object, position) {
            affected.file = file;
            affected.line = position.line;
            affected.column = position.column;
        }
    }

    /// Notes the renderer in the object. `position` is that of its steps in the rendered text.
    fn locate(&mut self, in_object: &mut InObject, position: Position) -> Option<Location> {
        in_object.rendered_by = Some(self.renderer.clone());

        let later = self
            .samples
            .partition_point(|own| own.outline.position <= position);
        let sample = self.samples[..later].last()?;
        let steps = as_far_as_set(&in_object.steps, sample);
        Some(match self.origins.as_mut()? {
            Origins::Overlay(lineage) => lineage
                .removal_of(sample, &in_object.steps)
                .unwrap_or_else(|| lineage.locate(sample, steps)),
            Origins::Chart(chart, values) => {
                let in_template = chart.locate(position);
                values
                    .locate(&in_template, sample, steps)
                    .unwrap_or(in_template)
            }
        })
    }
}

/// A field that is missing stands where its holder does.
fn as_far_as_set<'s>(steps: &'s [Step], sample: &Sample) -> &'s [Step] {
    let mut ways = Step::ways_along(steps).rev();
    ways.find(|way| value_at(&sample.value, way).is_some())
        .unwrap_or_default()
}
