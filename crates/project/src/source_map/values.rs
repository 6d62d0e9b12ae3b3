//! Finds the line of a chart's values from which a template has taken a value.

use std::path::{Path, PathBuf};

use crdbook_core::model::{Sample, Step, value_at};
use crdbook_core::yaml;
use regex::regex;

use super::Location;
use super::layer::Layer;
use crate::source::read_text;

pub struct Values {
    /// The one that counts most comes first.
    layers: Vec<Layer>,
}

impl Values {
    pub fn read(chart: &Path, further_files: &[PathBuf]) -> Self {
        let own_file = chart.join("values.yaml");
        let mut layers = Vec::new();
        for file in further_files.iter().rev().chain([&own_file]) {
            let text = read_text(file).unwrap_or_default();
            let documents = yaml::readable_documents(&text);
            layers.extend(documents.iter().map(|own| Layer::of(&own.root, file)));
        }
        Self { layers }
    }

    /// `action` is the line of the template that wrote the value at `steps`, or a whole part around it.
    pub fn locate(&self, action: &Location, sample: &Sample, steps: &[Step]) -> Option<Location> {
        let template = read_text(Path::new(&*action.file)).ok()?;
        let reference = reference_at(&template, action.position.line as usize)?;
        let keys = Vec::from_iter(reference.split('.'));

        for part in self.layers.iter().filter_map(|layer| layer.part_at(&keys)) {
            for depth in (0..=steps.len()).rev() {
                let (to_part, inside) = steps.split_at(depth);
                let say = part.say_on(value_at(&sample.value, to_part)?, inside);
                if let Some(say) = say.filter(|say| say.is_exact) {
                    return Some(say.location);
                }
            }
        }
        None
    }
}

/// Returns `a.b` for a line with `.Values.a.b`, or for one with a bare `.` just below such a `with`.
fn reference_at(template: &str, line: usize) -> Option<&str> {
    const LINES_BELOW_WITH: usize = 3;

    let lines = Vec::from_iter(template.lines().take(line));
    let is_about_dot = regex!(r"\{\{.*\s\.[\s}]").is_match(lines.last()?);
    let reach = if is_about_dot {
        1 + LINES_BELOW_WITH
    } else {
        1
    };

    let mut upwards = lines.iter().rev().take(reach);
    let found = upwards.find_map(|own| regex!(r"\.Values\.([\w.]+)").captures(own))?;
    Some(found.get(1)?.as_str())
}
