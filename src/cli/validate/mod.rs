//! `crdbook validate`.

mod inputs;
mod tally;

use std::path::PathBuf;

use crdbook_analysis::lint::{self, Finding, Level};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::text::first_few;
use crdbook_project::load;
use crdbook_project::samples::SampleReader;
use foldhash::HashSet;

use super::findings::{Format, Report};
use super::options::BesideSources;
use super::{Context, Exit, summary};
use crate::report::findings::Warnings;

use inputs::Lot;
use tally::Tally;

/// Check manifests, and the YAML in Markdown, as the API server would
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook validate config/samples docs -f config/crd
  helm template my-chart | crdbook validate - -f cluster:

In Markdown, missing fields, `...` and <placeholders> are allowed. After a block's language,
`crdbook-skip` leaves it out, and `crdbook-strict` demands a whole manifest.")]
pub struct Arguments {
    /// A YAML, JSON or Markdown file, a folder of them, or - for standard input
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
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let selection = context.selection(&arguments.sources)?;
    let selection = arguments.beside_sources.apply_to(selection)?;
    let lots = if arguments.paths.is_empty() {
        inputs::of_configs(&selection, context)?
    } else {
        vec![inputs::named(&arguments.paths, &selection, context)?]
    };
    let loaded = load::of_all_projects(&selection.projects)?;
    console.diagnostics(&loaded.warnings);
    let catalog = loaded.for_manifests();

    let mut tally = Tally::default();
    for Lot { config, inputs } in &lots {
        // A page may include what lies in the named folders, also outside the repository.
        let mut reader = SampleReader::new(config);
        reader.work_tree.public.open(&arguments.paths);
        tally = tally.plus(Tally::of(inputs, &catalog, reader)?);
    }

    let config = selection.top();
    if arguments.allow_unchecked || config.validate.allow_unchecked {
        only_warn_of_unchecked(&mut tally.findings);
    }
    let mut emptiness = emptiness(&tally, &catalog);
    if arguments.allow_empty || config.validate.allow_empty {
        emptiness.clear();
    }

    let extent = tally.extent();
    console.diagnostics(&tally.passed_over.warnings());
    let report = Report {
        findings: &in_order(tally.findings),
        coverage: None,
        warnings: Warnings::All,
    };
    report.print(arguments.format)?;
    console.diagnostics(&emptiness);

    if let Some(pins) = summary::pins(&selection.projects) {
        console.say(&pins);
    }
    let errors = report.errors() + emptiness.len();
    console.summary(&format!("Checked {extent}: found {}", report.tally(errors)));
    Ok(Exit::failed_if(errors > 0))
}

fn only_warn_of_unchecked(findings: &mut [Finding]) {
    for finding in findings {
        if finding.rule == lint::UNCHECKED_EXAMPLE.id {
            finding.level = Level::Warning;
        }
    }
}

/// Sorts the findings. A file that several pages include has each of its own only once.
fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));

    let mut seen = HashSet::default();
    findings.retain(|finding| {
        seen.insert((
            finding.file.clone(),
            finding.position(),
            finding.message.clone(),
        ))
    });
    findings
}

/// A check that has looked at nothing has not passed.
fn emptiness(tally: &Tally, catalog: &Catalog) -> Vec<Diagnostic> {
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

    let has_errors = tally
        .findings
        .iter()
        .any(|finding| finding.level == Level::Error);
    if tally.checked == 0 && errors.is_empty() && !has_errors {
        let groups: Vec<&str> = catalog.groups().map(|group| group.name).collect();
        let error = Diagnostic::error(format!("found no manifest of {}", first_few(&groups, 3)))
            .hint("a manifest needs a `kind` of the CRDs that -f or the config names");
        errors.push(error.hint(HINT));
    }
    errors
}
