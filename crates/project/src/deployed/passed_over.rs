//! What `lint` and `validate` could not read, and yet do not fail on.

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::model::{Catalog, Completeness, Samples};

#[derive(Default)]
pub struct PassedOver {
    /// Templates for the project's kinds, in a chart.
    templates: Vec<Diagnostic>,
    /// Manifests of other groups that do not parse.
    of_other_groups: Vec<Diagnostic>,
    includes: Vec<Diagnostic>,
    empty_files: Vec<Diagnostic>,
    /// Kustomizations and charts that show no sign of the project's kinds.
    unrendered: Vec<Diagnostic>,
}

impl PassedOver {
    pub fn among(samples: &Samples, catalog: &Catalog) -> Self {
        let mut passed = Self {
            includes: samples.failed_includes.clone(),
            ..Self::default()
        };
        for sample in &samples.unreadable {
            let is_ours = sample.concerns_any_set_of(catalog);
            let is_file = sample.completeness == Completeness::Whole;
            match (is_ours, sample.is_template_of_chart()) {
                (true, true) => passed.templates.push(template_of_chart(&sample.error)),
                (false, false) if is_file && sample.is_meant_as_manifest() => {
                    passed.of_other_groups.push(sample.to_warning());
                }
                _ => {}
            }
        }
        for unit in &samples.unrendered {
            if !unit.concerns_any_set_of(catalog) {
                let warning = unit.error.clone().into_warning();
                passed
                    .unrendered
                    .push(warning.hint("it was skipped, since its files name none of your groups"));
            }
        }
        passed
    }

    pub fn add_empty_file(&mut self, name: &str) {
        let warning = Diagnostic::warning("this file is empty").in_file(name);
        self.empty_files.push(warning);
    }

    pub fn append(&mut self, other: Self) {
        self.templates.extend(other.templates);
        self.of_other_groups.extend(other.of_other_groups);
        self.includes.extend(other.includes);
        self.empty_files.extend(other.empty_files);
        self.unrendered.extend(other.unrendered);
    }

    pub fn count(&self) -> usize {
        self.templates.len()
            + self.of_other_groups.len()
            + self.includes.len()
            + self.empty_files.len()
            + self.unrendered.len()
    }

    pub fn warnings(self) -> Vec<Diagnostic> {
        [
            fold(self.templates, "other template"),
            fold(self.of_other_groups, "other manifest"),
            fold(self.includes, "other include"),
            fold(self.empty_files, "other file"),
            fold(self.unrendered, "other folder"),
        ]
        .concat()
    }
}

fn template_of_chart(error: &Diagnostic) -> Diagnostic {
    let warning = Diagnostic {
        file: error.file.clone(),
        position: error.position,
        ..Diagnostic::warning("this is a template, which cannot be read as a sample")
    };
    warning.hint("to check it, run `crdbook validate CHART`")
}
