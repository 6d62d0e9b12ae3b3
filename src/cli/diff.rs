use std::path::Path;

use serde_json::json;

use super::{Context, Outcome, console};
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::diff::{self, Change, DESCRIPTION_LOST, Impact};
use crate::load::Loader;
use crate::model::FieldPath;
use crate::project::Project;
use crate::render::diff_report;
use crate::source::Source;
use crate::source::git::Repository;
use crate::text::count;

/// Report what changed between two sets of CRDs, and what it breaks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook diff git:v1.2.0:config/crd config/crd --fail-on breaking,lost-descriptions
  crdbook diff v1beta1 v1 --kind BackupPlan -f config/crd")]
pub struct Arguments {
    /// The earlier source, as for `build`; with --kind, an API version
    old: String,
    /// The later source; with --kind, an API version
    new: String,
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Exit with 1 on these changes; `risky` includes `breaking`
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',')]
    fail_on: Vec<Gate>,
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
            Self::LostDescriptions => change.change == DESCRIPTION_LOST,
        }
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let project = context.project(&arguments.sources)?;
    let mut changes = match &arguments.kind {
        Some(kind) => between_versions(kind, arguments, &project, context)?,
        None => between_sources(arguments, &project, context)?,
    };
    changes.sort_by_key(|change| change.impact);
    match arguments.format {
        Format::Text => console::print_report(&diff_report::text(&changes)),
        Format::Markdown => console::print(&diff_report::markdown(&changes)),
        Format::Json => console::print_json(&json!({"changes": changes})),
    }?;
    let stopped = changes
        .iter()
        .filter(|change| arguments.fail_on.iter().any(|gate| gate.stops(change)))
        .count();
    if stopped > 0 {
        context.console.warn(Diagnostic::error(format!(
            "--fail-on matches {}",
            count(stopped, "change")
        )));
    }
    Ok(Outcome::failed_if(stopped > 0))
}

fn between_sources(
    arguments: &Arguments,
    project: &Project,
    context: &Context,
) -> Result<Vec<Change>> {
    if arguments.old == "-" && arguments.new == "-" {
        return Err(Diagnostic::error("only one side can be standard input").into());
    }
    let loader = Loader::default();
    let [old, new] = [&arguments.old, &arguments.new].map(|text| {
        if !Path::new(text).exists()
            && Repository::around(Path::new(""))
                .tags(text)
                .is_ok_and(|tags| tags.contains(text))
        {
            return Err(
                Diagnostic::error(format!("{text} is a git tag, not a file"))
                    .hint(format!("write git:{text}, or git:{text}:PATH"))
                    .into(),
            );
        }
        let loaded = loader.load(&[Source::parse(text, Path::new(""))?], &project.config)?;
        context.console.diagnostics(&loaded.warnings);
        Ok(project.select(&loaded.catalog))
    });
    match (old, new) {
        (Ok(old), Ok(new)) => Ok(diff::catalogs(&old, &new)),
        (old, new) => Err(Failure(
            [old, new]
                .into_iter()
                .filter_map(Result::err)
                .flat_map(|Failure(errors)| errors)
                .collect(),
        )),
    }
}

fn between_versions(
    typed: &str,
    arguments: &Arguments,
    project: &Project,
    context: &Context,
) -> Result<Vec<Change>> {
    let loaded = Loader::default().load(&project.sources, &project.config)?;
    context.console.diagnostics(&loaded.warnings);
    let names = FieldPath::split(typed);
    let kind = loaded.catalog.resolve_kind(
        &names,
        arguments.new.split_once('/').map(|(group, _)| group),
    )?;
    let version = |text: &str| kind.choose_version(text.rsplit('/').next());
    Ok(diff::api_versions(
        kind,
        version(&arguments.old)?,
        version(&arguments.new)?,
    ))
}
