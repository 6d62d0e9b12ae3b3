//! `crdbook diff`.

use std::path::Path;

use crdbook_analysis::diff::{self, Change, Class, Impact};
use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::{Catalog, FieldPath, lookup};
use crdbook_core::util::text::count;
use crdbook_project::config::Config;
use crdbook_project::load::{self, Loader};
use crdbook_project::project::Project;
use crdbook_project::source::Source;
use crdbook_project::source::git::Repository;
use serde_json::json;

use super::kind_options::ApiVersion;
use super::options::SourceFlags;
use super::{Context, Exit, console};
use crate::report;

/// Report what changed between two sets of CRDs, and what it breaks
#[derive(clap::Args)]
#[command(
    override_usage = "crdbook diff [OPTIONS] <OLD> <NEW>\n       crdbook diff [OPTIONS] --since <REF>"
)]
#[command(after_help = "Examples:
  crdbook diff --since origin/main
  crdbook diff git:v1.2.0:config/crd config/crd --fail-on breaking,lost-descriptions
  crdbook diff v1beta1 v1 --kind BackupPlan -f config/crd")]
pub struct Arguments {
    /// The earlier source, as for `build`; with --kind, an API version
    #[arg(required_unless_present = "since")]
    old: Option<String>,
    /// The later source; with --kind, an API version
    #[arg(required_unless_present = "since")]
    new: Option<String>,
    /// Compare the config's sources with what they were at this git tag, branch or commit
    #[arg(long, value_name = "REF", conflicts_with_all = ["old", "new", "kind"])]
    since: Option<String>,
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Exit with 1 on these changes; `risky` includes `breaking`
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',')]
    fail_on: Vec<Gate>,
    /// In the text report, show a manifest that each breaking change refuses
    #[arg(long)]
    witness: bool,
    /// Compare two API versions of this kind
    #[arg(long)]
    kind: Option<String>,
    /// With --kind, where the CRDs are; repeat it for more
    #[arg(
        short = 'f',
        long = "filename",
        value_name = "SOURCE",
        requires = "kind"
    )]
    sources: Vec<String>,
    #[command(flatten)]
    source_flags: SourceFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Gate {
    Breaking,
    Risky,
    LostDescriptions,
}

impl Gate {
    fn stops(self, change: &Change) -> bool {
        match self {
            Self::Breaking => change.impact == Impact::Breaking,
            Self::Risky => change.impact <= Impact::Risky,
            Self::LostDescriptions => change.class == Class::DescriptionLost,
        }
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let mut project = arguments
        .source_flags
        .apply_to(context.project(&arguments.sources)?);
    project.config.use_definitions_only();
    // The CRD is the truth, so Go matters here only for the kinds that have none.
    if project.config.go.kinds.is_empty() {
        project.config.go.sources.clear();
    }

    let mut changes = match (&arguments.since, &arguments.old, &arguments.new) {
        (Some(revision), ..) => since(revision, &mut project, context)?,
        (None, Some(old), Some(new)) => match &arguments.kind {
            Some(kind) => between_versions(kind, old, new, &project, context)?,
            None => between_sources(old, new, &project, context)?,
        },
        _ => unreachable!("clap demands both sides, or --since"),
    };
    changes.sort_by_key(|change| change.impact);
    let idle_entries = accept(&mut changes, &project.config);
    // The entries are about releases, so they need not match between API versions.
    if arguments.kind.is_none() {
        context.console.diagnostics(&idle_entries);
    }

    match arguments.format {
        Format::Text => console::print_report(&report::diff::text(&changes, arguments.witness))?,
        Format::Markdown => console::print(&report::diff::markdown(&changes))?,
        Format::Json => console::print_json(&json!({"changes": changes}))?,
    }

    let gates = &arguments.fail_on;
    let stopped = changes
        .iter()
        .filter(|change| change.accepted.is_none())
        .filter(|change| gates.iter().any(|gate| gate.stops(change)))
        .count();
    if stopped > 0 {
        context.console.report(Diagnostic::error(format!(
            "--fail-on matches {}",
            count(stopped, "change")
        )));
    }
    Ok(Exit::failed_if(stopped > 0))
}

/// Marks the changes that the config accepts, and warns of each entry that names none.
fn accept(changes: &mut [Change], config: &Config) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for acceptance in &config.diff.accept {
        if !acceptance.apply(changes) {
            let warning = Diagnostic::warning("this entry of `diff.accept` matches no change")
                .at(acceptance.position)
                .hint("remove it once the change is released");
            warnings.push(config.place(warning));
        }
    }
    warnings
}

fn since(revision: &str, project: &mut Project, context: &Context) -> Result<Vec<Change>> {
    let left_out = load::past::keep_channels_in_git(project)?;
    context.console.diagnostics(&left_out);

    let loader = Loader::default();
    let new = load::all_sets(project, &loader)?;
    let old = load::past::load(project, &loader, revision, &new.catalog)?;
    context.console.diagnostics(&new.warnings);

    let config = &project.config;
    compare(&config.select(&old), &config.select(&new.catalog))
}

/// A comparison of nothing would pass every gate.
fn compare(old: &Catalog, new: &Catalog) -> Result<Vec<Change>> {
    if old
        .sets()
        .chain(new.sets())
        .all(|set| set.kinds().is_empty())
    {
        let error = Diagnostic::error("`kinds` and `excludeKinds` leave no kind to compare");
        return Err(error.into());
    }
    Ok(diff::all_sets(old, new))
}

fn between_sources(
    old: &str,
    new: &str,
    project: &Project,
    context: &Context,
) -> Result<Vec<Change>> {
    if old == "-" && new == "-" {
        return Err(Diagnostic::error("only one side can be standard input").into());
    }

    let loader = Loader::default();
    let old = load_side(old, &loader, project, context);
    let new = load_side(new, &loader, project, context);

    match (old, new) {
        (Ok(old), Ok(new)) => compare(&old, &new),
        (Err(Failure(old)), Err(Failure(new))) => Err(Failure([old, new].concat())),
        (Err(failure), Ok(_)) | (Ok(_), Err(failure)) => Err(failure),
    }
}

fn load_side(
    typed: &str,
    loader: &Loader,
    project: &Project,
    context: &Context,
) -> Result<Catalog> {
    if !Path::new(typed).exists() && is_git_tag(typed) {
        let error = Diagnostic::error(format!("{typed} is a git tag, not a file"));
        return Err(error
            .hint(format!("write git:{typed}, or git:{typed}:PATH"))
            .into());
    }

    let source = Source::parse(typed, Path::new(""))?;
    let loaded = loader.load(&[source], &project.config)?;
    context.console.diagnostics(&loaded.warnings);
    Ok(project.config.select(&loaded.catalog))
}

fn is_git_tag(name: &str) -> bool {
    let tags = Repository::around(Path::new(""))
        .tags(name)
        .unwrap_or_default();
    tags.iter().any(|tag| tag == name)
}

fn between_versions(
    typed_kind: &str,
    old: &str,
    new: &str,
    project: &Project,
    context: &Context,
) -> Result<Vec<Change>> {
    let loaded = Loader::default().load(&project.sources, &project.config)?;
    context.console.diagnostics(&loaded.warnings);

    let old = ApiVersion::parse(old);
    let new = ApiVersion::parse(new);
    let kind =
        lookup::kind(&loaded.catalog, &FieldPath::split(typed_kind), new.group)?.only_kind()?;

    let old = lookup::version(kind, Some(old.version))?;
    let new = lookup::version(kind, Some(new.version))?;
    Ok(diff::api_versions(kind, old, new))
}
