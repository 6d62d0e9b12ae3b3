//! Prints the findings of `lint` and `validate`.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::lint::{Finding, Level};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::count;
use crdbook_project::{source, source_map};

use super::console;
use crate::report::findings::{self, KindCoverage, QuotedText, Warnings};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Github,
    Sarif,
}

pub struct Report<'a> {
    pub findings: &'a [Finding],
    /// Only `lint` measures it.
    pub coverage: Option<&'a [KindCoverage<'a>]>,
    pub warnings: Warnings,
}

impl Report<'_> {
    pub fn print(&self, format: Format) -> Result<(), Diagnostic> {
        match format {
            Format::Text => console::print_report(&self.as_text()),
            Format::Json => console::print_json(&findings::json(self.findings, self.coverage)),
            Format::Github => console::print(&findings::github(&self.as_annotations())),
            Format::Sarif => console::print_json(&findings::sarif(&self.as_annotations())),
        }
    }

    fn as_annotations(&self) -> Vec<Finding> {
        let mut findings = self.findings.to_vec();
        source_map::as_in_repository(&mut findings);
        findings
    }

    fn as_text(&self) -> String {
        let mut lines = SourceLines::default();
        let text =
            findings::findings_as_text(self.findings, self.warnings, |finding| lines.of(finding));
        text + &self
            .coverage
            .map(findings::coverage_table)
            .unwrap_or_default()
    }

    pub fn errors(&self) -> usize {
        self.failing_findings().count()
    }

    pub fn failing_rules(&self) -> Vec<&'static str> {
        let rules = self.failing_findings().map(|finding| finding.rule);
        Vec::from_iter(BTreeSet::from_iter(rules))
    }

    fn failing_findings(&self) -> impl Iterator<Item = &Finding> {
        let all = self.findings.iter();
        all.filter(|finding| finding.level == Level::Error)
    }

    /// Returns words such as "1 error and 3 warnings". Not every error is a finding.
    pub fn tally(&self, errors: usize) -> String {
        let warnings = self.findings.len() - self.errors();
        format!(
            "{} and {}",
            count(errors, "error"),
            count(warnings, "warning")
        )
    }
}

/// Reads files again to quote them. Findings come file by file, so it keeps only the last one.
#[derive(Default)]
struct SourceLines {
    file: Arc<str>,
    text: QuotedText,
}

impl SourceLines {
    fn of(&mut self, finding: &Finding) -> Option<String> {
        if self.file != finding.file {
            self.read(&finding.file);
        }
        self.text.line(finding.line)
    }

    fn read(&mut self, file: &Arc<str>) {
        // What came from a pipe, from git or from a program has no file to read again.
        let path = Some(Path::new(&**file)).filter(|path| path.is_file());
        let text = path.and_then(|path| source::read_text(path).ok());

        self.file = Arc::clone(file);
        self.text = QuotedText::new(text.unwrap_or_default());
    }
}
