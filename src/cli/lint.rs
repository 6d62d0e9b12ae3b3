//! `crdbook lint`.

use crdbook_analysis::lint::{self, Coverage};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::load::{self, Loader};
use crdbook_project::loaded::Content;
use crdbook_project::{samples, source_map};
use rayon::prelude::*;

use super::findings::{Format, Report};
use super::options::{BesideSources, Sources};
use super::passed_over::PassedOver;
use super::{Context, Exit, summary};
use crate::report::findings::{self, KindCoverage, Warnings};

/// Find missing descriptions, CRDs that Kubernetes will refuse, and stale samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook lint config/crd --min-coverage 90
  crdbook lint config/crd --format sarif > crdbook.sarif")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    beside_sources: BesideSources,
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

fn percentage(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("it must be a number from 0 to 100"),
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let project = arguments.sources.project(context)?;
    let project = arguments.beside_sources.apply_to(project)?;
    let settings = &project.config.lint;
    let loaded = load::all_sets(&project, &Loader::for_lint())?;
    let for_samples = loaded.for_manifests();
    let content = Content::new(loaded, &project.config)?;
    console.diagnostics(&content.warnings);

    let mut samples = samples::read(&project.config)?;
    samples.append(samples::of_guides(&project.config)?);
    let samples = samples.without_repeats();
    console.diagnostics(&PassedOver::among(&samples, &for_samples).warnings());

    let mut findings = lint::findings(&content.selected, &for_samples, &samples, settings);
    source_map::in_own_files(&mut findings, &project, &content);

    let all_sets = content.selected.with_channels_shown();
    let kinds = all_sets.kinds().par_iter();
    let coverage: Vec<_> = kinds
        .map(|kind| KindCoverage {
            kind,
            coverage: Coverage::of(kind, &settings.ignore),
        })
        .collect();
    let report = Report {
        findings: &findings,
        coverage: Some(&coverage),
        warnings: if arguments.all {
            Warnings::All
        } else {
            Warnings::FirstOfEachRule
        },
    };
    report.print(arguments.format)?;

    let minimum = arguments.min_coverage.or(settings.min_coverage);
    let shortfall = shortfall(findings::total(&coverage), minimum);
    console.diagnostics(shortfall.as_slice());

    console.summary(&format!(
        "Checked {}: found {}",
        summary::extent(&content),
        report.tally(report.errors())
    ));
    Ok(Exit::failed_if(report.errors() > 0 || shortfall.is_some()))
}

fn shortfall(total: Coverage, minimum: Option<f64>) -> Option<Diagnostic> {
    let minimum = minimum.filter(|minimum| total.is_below(*minimum))?;
    let percent = total.percent();
    Some(Diagnostic::error(format!(
        "{percent}% of the fields have a description, less than the minimum of {minimum}%"
    )))
}
