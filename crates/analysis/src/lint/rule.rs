//! What a lint rule is made of.

use std::sync::Arc;

use crdbook_core::definition::{Fault, Written};
use crdbook_core::diagnostic::Position;
use crdbook_core::markdown::prose;
use crdbook_core::model::{
    Catalog, DefinedBy, FieldPath, FieldPattern, Keyword, Kind, KindKey, Sample, Step,
};

use super::fields::{LintedField, where_description_goes};
use super::finding::{Finding, InObject, Level};
use super::go_types;

pub struct Rule {
    /// The name by which the config and the reports know it.
    pub id: &'static str,
    /// The level that it has unless the config sets another.
    pub level: Level,
    pub summary: &'static str,
    pub(super) check: Check,
}

#[derive(Clone, Copy)]
pub enum Check {
    /// The check looks at each part of a definition while the file is read.
    ///
    /// For speed, it is not shown a field that states only its type, a description and what it holds.
    Written(fn(&Written<'_>) -> Vec<Fault>),
    /// The check looks at everything once it is loaded.
    Loaded(fn(&Linted<'_>) -> Vec<Finding>),
}

/// What a [`Check::Loaded`] looks at.
pub struct Linted<'a> {
    pub catalog: &'a Catalog,
    /// The config's `lint.ignore`.
    pub ignored: &'a [FieldPattern],
    /// The findings of those rules that share one pass, such as the four on samples.
    pub found: Vec<Finding>,
}

impl Linted<'_> {
    pub fn found_for(&self, rule: &Rule) -> Vec<Finding> {
        let own = self.found.iter().filter(|finding| finding.rule == rule.id);
        own.cloned().collect()
    }
    /// Lists the kinds, without Crossplane's claims. A claim has its composite's lines and faults.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let kinds = self.catalog.kinds().iter().map(|kind| &**kind);
        kinds.filter(|kind| !matches!(kind.origin.defined_by, DefinedBy::Claim(_)))
    }
}

impl Rule {
    /// Makes a finding at a position in the file that defines the kind.
    pub(super) fn finding(
        &self,
        kind: &Kind,
        position: Position,
        message: String,
        help: String,
    ) -> Finding {
        let file = Arc::clone(&kind.origin.file);
        self.finding_in_file(file, position, kind.key(), message, help)
    }

    /// Makes a finding at the key or item of a sample to which the steps lead.
    pub(super) fn finding_in_sample(
        &self,
        sample: &Sample,
        steps: &[Step],
        message: String,
        help: String,
    ) -> Finding {
        let file = sample.file.as_str().into();
        let position = sample.outline.locate(steps);
        Finding {
            version: sample.version.clone(),
            in_object: Some(InObject::of(sample, steps)),
            ..self.finding_in_file(file, position, sample.kind_key(), message, help)
        }
    }

    pub(super) fn finding_in_file(
        &self,
        file: Arc<str>,
        position: Position,
        kind: KindKey<'_>,
        message: String,
        help: String,
    ) -> Finding {
        Finding {
            rule: self.id,
            level: self.level,
            file,
            line: position.line,
            column: position.column,
            group: kind.group.to_owned(),
            kind: kind.name.to_owned(),
            version: String::new(),
            path: FieldPath::default(),
            message,
            help,
            count: 1,
            in_object: None,
        }
    }

    /// Makes the finding that a field has no description.
    pub(super) fn undescribed(&self, field: &LintedField<'_>) -> Finding {
        let mut message = format!("{} has no description", field.subject());
        let mut levels = field.schema.levels();
        if levels.any(|level| prose::has_words(&level.description)) {
            message += ", only a name";
        } else if field.schema.has(&Keyword::Title) {
            message += ", only a title, which kubectl does not show";
        }

        let go_field = format!("the Go field tagged `json:\"{}\"`", field.name);
        let help = where_description_goes(field.kind, &go_field, field.name);
        let finding = self.finding(field.kind, field.position, message, help);
        go_types::advise(finding, field.kind, field.schema).about(&field.version.name, field.path)
    }
}
