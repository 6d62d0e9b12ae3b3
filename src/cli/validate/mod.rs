//! `crdbook validate`.

mod baseline;
mod inputs;

use std::path::PathBuf;

use crdbook_analysis::lint::{Finding, Level};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::text::first_few;
use crdbook_project::config::{Validate, ValidateGate};
use crdbook_project::deployed::{Checker, Reader, Tally, in_order, set_levels};
use crdbook_project::load;

use super::findings::{Format, Report};
use super::options::{BesideSources, ChartValues};
use super::{Context, Exit, summary};
use crate::report::findings::Warnings;
use crate::report::tally::{extent, gaps};

use baseline::Baseline;
use inputs::{Lot, Searched};

/// Check manifests, and the YAML in Markdown, as the API server would
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook validate config/samples docs -f config/crd
  crdbook validate kustomize:apps/prod charts/shop --values prod.yaml -f cluster:
  crdbook validate docs --baseline known-errors.yaml --update-baseline

In a folder, the outermost kustomizations and the charts are rendered.
In Markdown, missing fields, `...` and <placeholders> are allowed. After a block's language,
`crdbook-skip` leaves it out, and `crdbook-strict` demands a whole manifest.")]
pub struct Arguments {
    /// A YAML, JSON or Markdown file, a folder of them, a chart, kustomize:DIR, or - for standard input
    /// [default: the config's samples and guides]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where the CRDs are, as for `build`; repeat it for more
    #[arg(short = 'f', long = "filename", value_name = "SOURCE")]
    sources: Vec<String>,
    #[command(flatten)]
    beside_sources: BesideSources,
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Pass even if an input is empty, or if there is no manifest of your kinds
    #[arg(long)]
    allow_empty: bool,
    /// Only warn of a manifest that crdbook cannot judge
    #[arg(long)]
    allow_unchecked: bool,
    /// Exit with 1 on objects of a kind without a schema, or of a deprecated version
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',')]
    fail_on: Vec<ValidateGate>,
    /// Let the errors pass that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record the errors of this run in the baseline
    #[arg(long)]
    update_baseline: bool,
    #[command(flatten)]
    chart_values: ChartValues,
}

impl Arguments {
    /// Puts the flags over the config's settings.
    fn over(&self, settings: &Validate) -> Validate {
        Validate {
            allow_empty: self.allow_empty || settings.allow_empty,
            allow_unchecked: self.allow_unchecked || settings.allow_unchecked,
            fail_on: if self.fail_on.is_empty() {
                settings.fail_on.clone()
            } else {
                self.fail_on.clone()
            },
            baseline: self.baseline.clone().or(settings.baseline.clone()),
        }
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let selection = context.selection(&arguments.sources)?;
    let selection = arguments.beside_sources.apply_to(selection)?;
    let settings = arguments.over(&selection.top().validate);
    let mut baseline = open_baseline(&settings, arguments)?;
    let lots = if arguments.paths.is_empty() {
        inputs::of_configs(&selection, context)?
    } else {
        vec![inputs::named(&arguments.paths, &selection, context)?]
    };
    let loaded = load::of_all_projects(&selection.projects)?;
    console.diagnostics(&loaded.warnings);
    let catalog = loaded.for_manifests();

    let mut tally = Tally::default();
    for Lot { config, units, .. } in &lots {
        let config = arguments.chart_values.apply_to(config)?;
        let checker = Checker {
            catalog: &catalog,
            reader: Reader::new(&config, &arguments.paths),
            demands_schemas: settings.fail_on.contains(&ValidateGate::MissingSchemas),
        };
        tally = tally.plus(checker.check_all(units)?);
    }

    set_levels(&mut tally.findings, &settings);
    set_levels(&mut tally.unrendered, &settings);
    let mut remarks = gaps(&tally);
    let mut findings = in_order(std::mem::take(&mut tally.findings));
    if let Some(baseline) = &mut baseline {
        let searched = Searched::of(&lots);
        if arguments.update_baseline {
            baseline.update(&findings, &searched)?;
        }
        remarks.push(baseline.sift(&mut findings, &searched).in_words());
    }
    findings.append(&mut tally.unrendered);

    let mut emptiness = emptiness(&tally, &findings, &catalog);
    if settings.allow_empty {
        emptiness.clear();
    }
    let extent = extent(&tally);
    remarks.extend(summary::pins(&selection.projects));

    console.diagnostics(&tally.passed_over.warnings());
    let report = Report {
        findings: &findings,
        coverage: None,
        warnings: Warnings::All,
    };
    report.print(arguments.format)?;
    console.diagnostics(&emptiness);

    for remark in remarks {
        console.say(&remark);
    }
    let errors = report.errors() + emptiness.len();
    console.summary(&format!("Checked {extent}: found {}", report.tally(errors)));
    Ok(Exit::failed_if(errors > 0))
}

fn open_baseline(
    settings: &Validate,
    arguments: &Arguments,
) -> Result<Option<Baseline>, Diagnostic> {
    match &settings.baseline {
        Some(file) if arguments.update_baseline && !file.exists() => {
            Ok(Some(Baseline::empty(file)))
        }
        Some(file) => Baseline::read(file).map(Some),
        None if arguments.update_baseline => {
            let error = Diagnostic::error("there is no baseline to update");
            Err(error
                .hint("name its file with --baseline, or with `validate.baseline` in the config"))
        }
        None => Ok(None),
    }
}

/// A check that has looked at nothing has not passed.
fn emptiness(tally: &Tally, findings: &[Finding], catalog: &Catalog) -> Vec<Diagnostic> {
    const HINT: &str = "if that is to be expected, add --allow-empty";

    let mut errors = Vec::new();
    for name in &tally.empty {
        let error = Diagnostic::error(format!("{name} is empty, or holds no manifest"));
        errors.push(
            error
                .hint("see whether the command that made it has failed")
                .hint(HINT),
        );
    }

    let has_errors = findings.iter().any(|finding| finding.level == Level::Error);
    if tally.checked == 0 && errors.is_empty() && !has_errors {
        let groups: Vec<&str> = catalog.groups().map(|group| group.name).collect();
        let error = Diagnostic::error(format!("found no manifest of {}", first_few(&groups, 3)))
            .hint("a manifest needs a `kind` of the CRDs that -f or the config names");
        errors.push(error.hint(HINT));
    }
    errors
}
