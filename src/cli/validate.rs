//! `crdbook validate`.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::findings::{Format, Report};
use super::options::{Channels, GoFolders};
use super::{Context, Outcome};
use crate::diagnostic::{Diagnostic, Result};
use crate::lint::{self, Finding};
use crate::load::{self, Loader};
use crate::model::{Catalog, Completeness};
use crate::project::Project;
use crate::render::lint_report::Warnings;
use crate::source::{Input, Source, folder};
use crate::text::{count, first_few, thousands};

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
    go: GoFolders,
    #[command(flatten)]
    channels: Channels,
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
}

/// What came of one input, or of several.
#[derive(Default)]
struct Tally {
    findings: Vec<Finding>,
    warnings: Vec<Diagnostic>,
    checked: usize,
    foreign: usize,
    files: usize,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let console = &context.console;
    let project = arguments.go.apply_to(context.project(&arguments.sources)?);
    let project = arguments.channels.apply_to(project)?;
    let inputs = if arguments.paths.is_empty() {
        inputs_of_config(&project, context)?
    } else {
        inputs_at(&arguments.paths, &project, context)?
    };
    let loaded = project.load_sets(&Loader::default())?;
    console.diagnostics(&loaded.warnings);

    let patches = load::samples::patches_among(&inputs);
    let tallies: Vec<Tally> = inputs
        .par_iter()
        .map(|input| check(input, &patches, &loaded.catalog))
        .collect::<Result<_, _>>()?;
    let mut total = tallies.into_iter().fold(Tally::default(), Tally::plus);
    total
        .findings
        .sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));

    console.diagnostics(&total.warnings);
    let report = Report {
        findings: &total.findings,
        coverage: None,
        warnings: Warnings::All,
    };
    report.print(arguments.format)?;
    if total.checked == 0 && total.findings.is_empty() {
        console.diagnostics(&[nothing_to_check(&loaded.catalog)]);
    }
    console.summary(&format!(
        "Checked {}: found {}",
        total.extent(),
        report.tally()
    ));
    Ok(Outcome::failed_if(report.errors() > 0))
}

fn inputs_of_config(project: &Project, context: &Context) -> Result<Vec<Input>> {
    let configured = project.config.places_with_manifests();
    if configured.is_empty() {
        let error = Diagnostic::error("there is nothing to validate");
        let hint = "name a file or a folder, or set `examples` or `site.pages` in the config";
        return Err(error.hint(hint).into());
    }

    let left_out = HashSet::from_iter(load::pages::left_out(&project.config)?);
    let mut inputs = inputs_at(&configured, project, context)?;
    inputs.retain(|input| !left_out.contains(&*input.name));
    Ok(inputs)
}

/// Lists each file once, even if several of the paths lead to it.
fn inputs_at(paths: &[PathBuf], project: &Project, context: &Context) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    if paths.iter().any(|path| is_standard_input(path)) {
        inputs.extend(standard_input(project)?);
    }
    for path in paths.iter().filter(|path| !is_standard_input(path)) {
        let listing = folder::documents_at(path, &project.config)?;
        context.console.diagnostics(&listing.warnings);
        let files = listing.files.into_iter();
        inputs.extend(files.map(|file| folder::input_for(file, !path.is_dir())));
    }

    let mut seen = HashSet::default();
    inputs.retain(|input| seen.insert(input.name.clone()));
    Ok(inputs)
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn standard_input(project: &Project) -> Result<Vec<Input>, Diagnostic> {
    if project
        .sources
        .iter()
        .any(|source| matches!(source, Source::Stdin))
    {
        let error = Diagnostic::error("standard input cannot hold both the manifests and the CRDs");
        return Err(error.hint("name a file or a folder for one of them"));
    }
    Ok(Source::Stdin.open(&project.config, &|_| false)?.inputs)
}

fn check(input: &Input, patches: &HashSet<String>, catalog: &Catalog) -> Result<Tally, Diagnostic> {
    let completeness = if patches.contains(&*input.name) {
        Completeness::Excerpt
    } else {
        Completeness::Whole
    };
    let samples = load::samples::of_input(input, completeness)?;

    let mut tally = Tally {
        findings: lint::findings_in_samples(catalog, &samples),
        ..Tally::default()
    };
    for sample in &samples.readable {
        if lint::is_foreign(catalog, sample) {
            tally.foreign += 1;
        } else {
            tally.checked += 1;
        }
    }
    for sample in &samples.unreadable {
        let is_template = sample.is_template() && sample.completeness == Completeness::Whole;
        if is_template && sample.concerns(catalog) {
            tally.warnings.push(sample.to_warning());
        }
    }
    tally.files = usize::from(tally.checked > 0);
    Ok(tally)
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.warnings.extend(other.warnings);
        self.checked += other.checked;
        self.foreign += other.foreign;
        self.files += other.files;
        self
    }

    fn extent(&self) -> String {
        let mut work = format!(
            "{} in {}",
            count(self.checked, "manifest"),
            count(self.files, "file")
        );
        if self.foreign > 0 {
            work += &format!(", and skipped {} of other groups", thousands(self.foreign));
        }
        work
    }
}

fn nothing_to_check(catalog: &Catalog) -> Diagnostic {
    let groups: Vec<&str> = catalog.groups().map(|group| group.name).collect();
    let message = format!("found no manifest of {}", first_few(&groups, 3));
    Diagnostic::warning(message)
        .hint("a manifest needs a `kind` of the CRDs that -f or the config names")
}
