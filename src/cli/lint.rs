//! `crdbook lint`.

use crdbook_analysis::lint::{self, Coverage, Finding};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Catalog;
use crdbook_project::deployed::PassedOver;
use crdbook_project::load::{self, Loader};
use crdbook_project::loaded::Content;
use crdbook_project::project::Project;
use crdbook_project::{samples, source_map};
use rayon::prelude::*;

use super::findings::{Format, Report};
use super::options::{BesideSources, Sources};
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

/// What `lint` has found in one project.
struct Verdict {
    content: Content,
    /// The kinds that it has checked, with what only their channels have.
    all_sets: Catalog,
    findings: Vec<Finding>,
    warnings: Vec<Diagnostic>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let selection = arguments.sources.selection(context)?;
    let projects = arguments.beside_sources.apply_to(selection)?.projects;
    let loader = Loader::for_lint();
    let mut verdicts = load::each(&projects, |project| check(project, &loader))?;

    let mut findings = Vec::new();
    for verdict in &mut verdicts {
        console.diagnostics(&verdict.warnings);
        findings.append(&mut verdict.findings);
    }

    let mut coverage = Vec::new();
    let mut shortfalls = Vec::new();
    for (Project { config, .. }, verdict) in projects.iter().zip(&verdicts) {
        let own = coverage_of(&verdict.all_sets, &config.lint);
        let minimum = arguments.min_coverage.or(config.lint.min_coverage);
        shortfalls.extend(
            shortfall(findings::total(&own), minimum).map(|error| config.naming_project(error)),
        );
        coverage.extend(own);
    }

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
    console.diagnostics(&shortfalls);

    // In a long report, the errors have scrolled away.
    let failing = report.failing_rules();
    if !failing.is_empty() {
        console.say(&format!("Rules that fail: {}", failing.join(", ")));
    }

    let contents = Vec::from_iter(verdicts.iter().map(|verdict| &verdict.content));
    console.summary(&format!(
        "Checked {}: found {}",
        summary::extent_of_all(&contents),
        report.tally(report.errors())
    ));
    Ok(Exit::failed_if(
        report.errors() > 0 || !shortfalls.is_empty(),
    ))
}

fn check(project: &Project, loader: &Loader) -> Result<Verdict> {
    let config = &project.config;
    // Whoever has the sources at hand can mend those, and not the release that is pinned.
    let loaded = if project.has_local_sources() {
        load::all_sets(project, loader)?
    } else {
        load::current(project, loader)?
    };
    let for_samples = loaded.for_manifests();
    let content = Content::new(loaded, config)?;

    let mut samples = samples::read(config)?;
    samples.append(samples::of_guides(config)?);
    let samples = samples.without_repeats();
    let mut warnings = content.warnings.clone();
    warnings.extend(PassedOver::among(&samples, &for_samples).warnings());

    let mut findings = lint::findings(
        &content.selected,
        &for_samples,
        &samples,
        &config.lint,
        config.server(),
    );
    source_map::in_own_files(&mut findings, project, &content);
    Ok(Verdict {
        all_sets: content.selected.with_channels_shown(),
        content,
        findings,
        warnings: config.all_naming_project(warnings),
    })
}

fn coverage_of<'a>(catalog: &'a Catalog, settings: &lint::Settings) -> Vec<KindCoverage<'a>> {
    let kinds = catalog.kinds().par_iter();
    let all = kinds.map(|kind| KindCoverage {
        kind,
        coverage: Coverage::of(kind, &settings.ignore),
    });
    all.collect()
}

fn shortfall(total: Coverage, minimum: Option<f64>) -> Option<Diagnostic> {
    let minimum = minimum.filter(|minimum| total.is_below(*minimum))?;
    let percent = total.percent();
    Some(Diagnostic::error(format!(
        "{percent}% of the fields have a description, less than the minimum of {minimum}%"
    )))
}
