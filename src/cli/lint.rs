use std::path::Path;

use foldhash::HashMap;

use super::options::Sources;
use super::{Context, Outcome, console};
use crate::config::Level;
use crate::diagnostic::{Diagnostic, Result};
use crate::load::Loader;
use crate::render::lint_report::Report;
use crate::text::count;
use crate::{lint, source};

/// Find missing descriptions, CRDs that Kubernetes will refuse, and stale samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook lint config/crd --min-coverage 90
  crdbook lint config/crd --format sarif > crdbook.sarif")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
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
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("it must be a number from 0 to 100")
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let project = context.project(&arguments.sources.sources)?;
    let (settings, content) = (&project.config.lint, project.load(&Loader::with_sizes())?);
    context.console.diagnostics(&content.warnings);
    let findings = lint::findings(
        &content.selected,
        &content.everything,
        &content.samples,
        settings,
    );
    let coverage: Vec<_> = content
        .selected
        .kinds()
        .iter()
        .map(|kind| (&**kind, lint::coverage(kind, &settings.ignore)))
        .collect();
    let report = Report {
        findings: &findings,
        coverage: &coverage,
    };
    match arguments.format {
        Format::Text => console::print_report(&report.text(arguments.all, &mut source_lines())),
        Format::Json => console::print_json(&report.json()),
        Format::Github => console::print(&report.github()),
        Format::Sarif => console::print_json(&report.sarif()),
    }?;

    let total = report.total();
    let missed = arguments
        .min_coverage
        .or(settings.min_coverage)
        .filter(|least| (total.described as f64) * 100.0 < least * total.fields as f64);
    if let Some(least) = missed {
        context.console.warn(Diagnostic::error(format!(
            "{}% of the fields have a description, less than the minimum of {least}%",
            total.percent()
        )));
    }
    let errors = findings
        .iter()
        .filter(|finding| finding.level == Level::Error)
        .count();
    let found = format!(
        "{} and {}",
        count(errors, "error"),
        count(findings.len() - errors, "warning")
    );
    context.console.summary(&format!(
        "Checked {}: found {found}",
        console::extent(&content)
    ));
    Ok(Outcome::failed_if(errors > 0 || missed.is_some()))
}

/// Reads a line of a file again. What came from a pipe, git or a program has no such file.
fn source_lines() -> impl FnMut(&str, u32) -> Option<String> {
    let mut files = HashMap::<String, Vec<String>>::default();
    move |file, line| {
        let read = || {
            let text = Some(Path::new(file))
                .filter(|path| path.is_file())
                .and_then(|path| source::read_text(path).ok());
            text.unwrap_or_default()
                .lines()
                .map(str::to_owned)
                .collect()
        };
        // Findings come in the order of their files, so one at a time is enough.
        files.retain(|name, _| name == file);
        files
            .entry(file.to_owned())
            .or_insert_with(read)
            .get((line as usize).checked_sub(1)?)
            .cloned()
    }
}
