//! `crdbook lint`.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::options::SourcesWithGo;
use super::{Context, Outcome, console, summary};
use crate::diagnostic::{Diagnostic, Result};
use crate::lint::{self, Coverage, Finding, Level};
use crate::load::Loader;
use crate::render::lint_report::{self, KindCoverage, Warnings};
use crate::text::count;
use crate::{locate, source};

/// Find missing descriptions, CRDs that Kubernetes will refuse, and stale samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook lint config/crd --min-coverage 90
  crdbook lint config/crd --format sarif > crdbook.sarif")]
pub struct Arguments {
    #[command(flatten)]
    sources: SourcesWithGo,
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Exit with 1 if fewer of the fields have a description
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min_coverage: Option<f64>,
    /// List every warning, not only the first 25 of each rule
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
    Sarif,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("it must be a number from 0 to 100"),
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let console = &context.console;
    let project = arguments.sources.project(context)?;
    let settings = &project.config.lint;
    let content = project.load(&Loader::for_lint())?;
    console.diagnostics(&content.warnings);

    let mut findings = lint::findings(
        &content.selected,
        &content.everything,
        &content.samples,
        settings,
    );
    locate::in_own_files(&mut findings, &project, &content);
    if matches!(arguments.format, Format::Github | Format::Sarif) {
        locate::without_git_refs(&mut findings);
    }

    let kinds = content.selected.kinds().par_iter();
    let coverage: Vec<_> = kinds
        .map(|kind| KindCoverage {
            kind,
            coverage: Coverage::of(kind, &settings.ignore),
        })
        .collect();
    print_report(&findings, &coverage, arguments)?;

    let minimum = arguments.min_coverage.or(settings.min_coverage);
    let shortfall = shortfall(lint_report::total(&coverage), minimum);
    console.diagnostics(shortfall.as_slice());

    let errors = findings
        .iter()
        .filter(|finding| finding.level == Level::Error)
        .count();
    let found = format!(
        "{} and {}",
        count(errors, "error"),
        count(findings.len() - errors, "warning")
    );
    console.summary(&format!(
        "Checked {}: found {found}",
        summary::extent(&content)
    ));
    Ok(Outcome::failed_if(errors > 0 || shortfall.is_some()))
}

fn print_report(
    findings: &[Finding],
    coverage: &[KindCoverage<'_>],
    arguments: &Arguments,
) -> Result<(), Diagnostic> {
    match arguments.format {
        Format::Text => {
            let warnings = if arguments.all {
                Warnings::All
            } else {
                Warnings::FirstOfEachRule
            };
            let mut lines = SourceLines::default();
            let text =
                lint_report::findings_as_text(findings, warnings, |finding| lines.of(finding));
            console::print_report(&(text + &lint_report::coverage_table(coverage)))
        }
        Format::Json => console::print_json(&lint_report::json(findings, coverage)),
        Format::Github => console::print(&lint_report::github(findings)),
        Format::Sarif => console::print_json(&lint_report::sarif(findings)),
    }
}

fn shortfall(total: Coverage, minimum: Option<f64>) -> Option<Diagnostic> {
    let minimum = minimum.filter(|minimum| total.is_below(*minimum))?;
    let percent = total.percent();
    Some(Diagnostic::error(format!(
        "{percent}% of the fields have a description, less than the minimum of {minimum}%"
    )))
}

/// Reads files again to quote them. Findings come file by file, so it keeps only the last one.
#[derive(Default)]
struct SourceLines {
    file: Arc<str>,
    lines: Vec<String>,
}

impl SourceLines {
    fn of(&mut self, finding: &Finding) -> Option<String> {
        if self.file != finding.file {
            self.file = Arc::clone(&finding.file);
            self.lines = lines_of(Path::new(&*finding.file));
        }
        self.lines
            .get((finding.line as usize).checked_sub(1)?)
            .cloned()
    }
}

/// What came from a pipe, from git or from a program has no file to read again.
fn lines_of(path: &Path) -> Vec<String> {
    if !path.is_file() {
        return Vec::new();
    }
    source::read_text(path)
        .unwrap_or_default()
        .lines()
        .map(str::to_owned)
        .collect()
}
