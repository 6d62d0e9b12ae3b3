//! The errors that a project knows of, and that do not make `validate` fail.
//!
//! An entry says where an error is by its file, object and field, and not by its line or its words.
//! So it holds when lines move, and when a later crdbook words the error differently.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_analysis::lint::{Finding, Level};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{FieldPath, Step};
use crdbook_core::util::text::count;
use crdbook_core::yaml;
use crdbook_project::source::{self, folder, real_path};
use serde::{Deserialize, Serialize};

use super::inputs::Searched;
use crate::output;

const HEADER: &str =
    "# Errors that `crdbook validate` lets pass. `--update-baseline` writes this file.\n";

pub struct Baseline {
    file: PathBuf,
    counts: BTreeMap<KnownError, usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct KnownError {
    /// The file, or else the overlay or the chart, from the folder of the baseline.
    file: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    object: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    field: String,
    check: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    error: KnownError,
    count: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a baseline, which has `knownErrors`"
)]
struct Content {
    known_errors: Vec<Entry>,
}

/// What a baseline has made of the findings of one run.
pub struct Sifted {
    known: usize,
    /// How many of its errors are gone.
    mended: usize,
}

impl Sifted {
    pub fn in_words(&self) -> String {
        let mut words = format!("The baseline lets {} pass", count(self.known, "error"));
        if self.mended > 0 {
            let mended = count(self.mended, "mended one");
            words += &format!("; --update-baseline takes {mended} off it");
        }
        words
    }
}

impl Baseline {
    pub fn read(file: &Path) -> Result<Self, Diagnostic> {
        if !file.exists() {
            let error =
                Diagnostic::error(format!("the baseline {} does not exist", file.display()));
            return Err(error.hint("record today's errors in it with --update-baseline"));
        }

        let content: Content =
            serde_yaml::from_str(&source::read_text(file)?).map_err(|cause| {
                Diagnostic::error(format!("this is no baseline: {cause}"))
                    .in_file(folder::display(file))
                    .at(yaml::position_of_error(&cause))
                    .hint("mend it, or remove it and run --update-baseline")
            })?;
        let mut baseline = Self::empty(file);
        for Entry { error, count } in content.known_errors {
            let so_far = baseline.counts.entry(error).or_default();
            *so_far = so_far.saturating_add(count);
        }
        Ok(baseline)
    }

    pub fn empty(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            counts: BTreeMap::new(),
        }
    }

    /// Puts the errors of this run in place of the earlier ones of the same inputs, and saves all.
    pub fn update(&mut self, findings: &[Finding], searched: &Searched) -> Result<(), Diagnostic> {
        let mut kept = self.counts.clone();
        kept.retain(|error, _| !self.is_settled(error, searched));
        self.counts = kept;
        self.counts.extend(self.errors_among(findings));

        let entries = self.counts.iter().map(|(error, count)| Entry {
            error: error.clone(),
            count: *count,
        });
        let content = Content {
            known_errors: entries.collect(),
        };
        let text = serde_yaml::to_string(&content).expect("texts and numbers can be written");
        output::write_file(&self.file, format!("{HEADER}{text}").as_bytes())?;
        Ok(())
    }

    /// Takes the known errors out. Where there are more of one than are known, any may be the new one.
    pub fn sift(&self, findings: &mut Vec<Finding>, searched: &Searched) -> Sifted {
        let found = self.errors_among(findings);

        let all = findings.len();
        findings.retain(|finding| {
            let error = self.known_as(finding);
            finding.level != Level::Error || self.counts.get(&error) < found.get(&error)
        });

        let settled = self
            .counts
            .iter()
            .filter(|(error, _)| self.is_settled(error, searched));
        let gone =
            settled.map(|(error, count)| count.saturating_sub(*found.get(error).unwrap_or(&0)));
        Sifted {
            known: all - findings.len(),
            mended: gone.fold(0, usize::saturating_add),
        }
    }

    fn errors_among(&self, findings: &[Finding]) -> BTreeMap<KnownError, usize> {
        let mut counts = BTreeMap::new();
        for finding in findings.iter().filter(|own| own.level == Level::Error) {
            *counts.entry(self.known_as(finding)).or_default() += finding.count;
        }
        counts
    }

    /// Whether this run has looked at an error's file, or that file is gone.
    fn is_settled(&self, error: &KnownError, searched: &Searched) -> bool {
        // Standard input and what another host has are never gone.
        let is_no_path = error.file.starts_with('<') || error.file.contains(':');
        match real_path::of(&folder::parent_of(&self.file).join(&error.file)) {
            Ok(file) => searched.covers(&file),
            Err(_) => !is_no_path || searched.covers(Path::new(&error.file)),
        }
    }

    fn known_as(&self, finding: &Finding) -> KnownError {
        let Some(in_object) = &finding.in_object else {
            return KnownError {
                file: self.path_of(&finding.file),
                object: String::new(),
                field: String::new(),
                check: finding.rule.to_owned(),
            };
        };

        let rendered_by = in_object.rendered_by.as_ref();
        let parts = [&finding.kind, &in_object.namespace, &in_object.name];
        let parts = Vec::from_iter(
            parts
                .map(String::as_str)
                .into_iter()
                .filter(|own| !own.is_empty()),
        );
        let keys = in_object.steps.iter().filter_map(Step::key);
        KnownError {
            file: self.path_of(rendered_by.map_or(&finding.file, |renderer| renderer.name())),
            object: parts.join("/"),
            field: FieldPath::from_names(keys).to_string(),
            check: match in_object.check.as_str() {
                "" => finding.rule.to_owned(),
                check => check.to_owned(),
            },
        }
    }

    /// Writes a path so that it is the same from whichever folder crdbook is run.
    fn path_of(&self, name: &str) -> String {
        let file = Path::new(name);
        if !file.exists() {
            return name.to_owned();
        }
        let start = real_path::as_far_as_known(folder::parent_of(&self.file));
        let real = real_path::as_far_as_known(file);
        let way = pathdiff::diff_paths(&real, start).unwrap_or(real);
        folder::display_below_or_dot(Path::new(""), &way)
    }
}
