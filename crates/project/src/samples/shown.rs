//! Decides which of the maintainer's manifests readers get, and in what form.

use std::path::Path;

use crdbook_analysis::lint;
use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::model::{Catalog, Completeness, HiddenFields, Sample};
use crdbook_core::yaml;
use rayon::prelude::*;

use crate::config::Config;
use crate::source::WorkTree;

/// This stands in the text, so that it shows in every theme and flavour, and in what is copied.
const EXCERPT_NOTICE: &str = "# An excerpt, which cannot be applied as it stands.\n";

#[derive(Default)]
pub struct ShownSamples {
    pub samples: Vec<Sample>,
    /// These name what was left out.
    pub warnings: Vec<Diagnostic>,
}

impl ShownSamples {
    /// Keeps those of the catalog's kinds that are public and valid, without their hidden fields.
    pub fn among(mut samples: Vec<Sample>, catalog: &Catalog, config: &Config) -> Self {
        samples.retain(|sample| !lint::is_foreign(catalog, sample));
        if samples.is_empty() {
            return Self::default();
        }

        let public = WorkTree::of(config).public;
        let mut warnings = public.sift(&mut samples, |sample| Path::new(&sample.file));

        let (invalid, valid): (Vec<Sample>, Vec<Sample>) = samples
            .into_par_iter()
            .partition(|sample| lint::is_invalid(catalog, sample));
        warnings.extend(fold(invalid.iter().map(not_valid), "other sample"));

        let valid = valid.into_par_iter();
        let samples = valid.map(|sample| without_hidden_fields(sample, catalog, config));
        Self {
            samples: samples.collect(),
            warnings,
        }
    }

    /// Puts a notice above each sample that a reader could not apply.
    pub fn with_excerpts_marked(mut self, catalog: &Catalog) -> Self {
        for sample in self.samples.iter_mut().filter(|sample| !sample.is_whole()) {
            sample.completeness = Completeness::Whole;
            if has_marks(&sample.text) || lint::is_invalid(catalog, sample) {
                sample.completeness = Completeness::Excerpt;
                sample.text.insert_str(0, EXCERPT_NOTICE);
            }
        }
        self
    }
}

fn has_marks(text: &str) -> bool {
    lint::has_placeholder(text) || text.contains("{%")
}

fn not_valid(sample: &Sample) -> Diagnostic {
    Diagnostic::warning(format!("a sample in {} is not valid", sample.file))
        .in_file(sample.file.as_str())
        .at(sample.outline.position)
        .hint("the reference leaves it out; `crdbook validate` says why")
}

/// A sample that sets a hidden field is written anew, since its comments may tell about it too.
fn without_hidden_fields(mut sample: Sample, catalog: &Catalog, config: &Config) -> Sample {
    if config.hide.is_empty() {
        return sample;
    }

    let mut value = sample.value.clone();
    let mut is_in_comment = false;
    for kind in catalog.sets().filter_map(|set| set.get(sample.kind_key())) {
        if let Some(hidden) = HiddenFields::of(kind, &config.hide)
            && let Some(version) = kind.version(&sample.version)
        {
            value = hidden.removed_from_manifest(&value, &version.schema);
            is_in_comment |= keys_in_comments(&sample.text).any(|key| hidden.has_name(key));
        }
    }
    if value == sample.value && !is_in_comment {
        return sample;
    }

    sample.value = value;
    sample.text = as_yaml(&sample);
    if lint::is_invalid(catalog, &sample) {
        sample.completeness = Completeness::Excerpt;
    }
    sample
}

/// Lists the keys of the lines that are commented out, as in `# size: 3`.
fn keys_in_comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let (_, comment) = line.split_once('#')?;
        let (key, _) = comment.split_once(':')?;
        Some(key.trim_matches([' ', '#', '-']))
    })
}

/// Writes the value with its keys in the order that they had.
fn as_yaml(sample: &Sample) -> String {
    yaml::write::to_ranked_string(&sample.value, |steps| sample.outline.locate(steps))
}
