//! `crdbook diff`.

mod sides;

use crdbook_analysis::diff::{Change, Class, Impact};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::text::{count, first_few};
use crdbook_project::config::Config;
use crdbook_project::project::{Project, Selection};

use super::options::SourceFlags;
use super::{Context, Exit, console};
use crate::report;
use crate::report::diff::Chapter;

use sides::Comparison;

/// Report what changed between two sets of CRDs, and what it breaks
#[derive(clap::Args)]
#[command(
    override_usage = "crdbook diff [OPTIONS] <OLD> <NEW>\n       crdbook diff [OPTIONS] --since <REF>\n       crdbook diff [OPTIONS] --to <RELEASE>"
)]
#[command(after_help = "Examples:
  crdbook diff --since origin/main
  crdbook diff --project keda --to v2.20.2
  crdbook diff git:v1.2.0:config/crd config/crd --fail-on breaking,lost-descriptions
  crdbook diff v1beta1 v1 --kind BackupPlan -f config/crd")]
pub struct Arguments {
    /// The earlier source, as for `build`; with --kind, an API version
    #[arg(required_unless_present_any = ["since", "to"])]
    old: Option<String>,
    /// The later source; with --kind, an API version
    #[arg(required_unless_present_any = ["since", "to"])]
    new: Option<String>,
    /// Compare the config's sources with what they were at this git tag, branch or commit
    #[arg(long, value_name = "REF", conflicts_with_all = ["old", "new", "kind"])]
    since: Option<String>,
    /// Compare the pinned release with this one
    #[arg(long, value_name = "RELEASE", conflicts_with_all = ["old", "new", "kind", "since"])]
    to: Option<String>,
    /// With --to, start at this release in place of the pinned one
    #[arg(long, value_name = "RELEASE", requires = "to", conflicts_with_all = ["old", "new", "since"])]
    from: Option<String>,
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
    let mut chapters = find_changes(arguments, context)?;
    for chapter in &mut chapters {
        chapter.changes.sort_by_key(|change| change.impact);
    }

    match arguments.format {
        Format::Text => console::print_report(&report::diff::text(&chapters, arguments.witness))?,
        Format::Markdown => console::print(&report::diff::markdown(&chapters))?,
        Format::Json => console::print_json(&report::diff::json(&chapters))?,
    }

    let gates = &arguments.fail_on;
    let stopped = chapters
        .iter()
        .flat_map(|chapter| &chapter.changes)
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

fn find_changes(arguments: &Arguments, context: &Context) -> Result<Vec<Chapter>> {
    let mut selection = selection_for(arguments, context)?;
    match &arguments.since {
        Some(revision) => since(revision, &mut selection.projects, context),
        None => Ok(vec![Chapter {
            changes: between_named_sides(arguments, selection, context)?,
            ..Chapter::default()
        }]),
    }
}

fn between_named_sides(
    arguments: &Arguments,
    selection: Selection,
    context: &Context,
) -> Result<Vec<Change>> {
    if let Some(to) = &arguments.to {
        let project = selection.into_only("--to")?;
        let changes = sides::between_releases(arguments.from.as_deref(), to, &project, context)
            .map_err(|failure| project.blamed_for(failure))?;
        return Ok(accepted(changes, &project.config, context));
    }

    let (Some(old), Some(new)) = (&arguments.old, &arguments.new) else {
        unreachable!("clap demands both sides, --since or --to");
    };
    let Some(kind) = &arguments.kind else {
        let project = selection.into_only("a comparison of two sources")?;
        let changes = sides::between_sources(old, new, &project, context)?;
        return Ok(accepted(changes, &project.config, context));
    };

    // The entries are about releases, so they need not match between API versions.
    let mut changes = sides::between_versions(kind, old, new, &selection.projects, context)?;
    for acceptance in &selection.common_settings().diff.accept {
        acceptance.apply(&mut changes);
    }
    Ok(changes)
}

fn selection_for(arguments: &Arguments, context: &Context) -> Result<Selection> {
    let names_both_sources = arguments.old.is_some() && arguments.kind.is_none();
    let selection = if names_both_sources && context.project_names.is_empty() {
        Selection::of_top_level(context.config()?, &[])?
    } else if arguments.to.is_some() {
        context.selection_for_site(&[])?
    } else {
        context.selection(&arguments.sources)?
    };

    let mut selection = arguments.source_flags.apply_to(selection)?;
    for config in selection.configs_mut() {
        config.use_definitions_only();
        // The CRD is the truth, so Go matters here only for the kinds that have none.
        if config.go.kinds.is_empty() {
            config.go.sources.clear();
        }
    }
    Ok(selection)
}

fn since(revision: &str, projects: &mut [Project], context: &Context) -> Result<Vec<Chapter>> {
    const MOST_NAMED: usize = 5;

    let total = projects.len();
    let mut chapters = Vec::new();
    let mut left_out = Vec::new();
    for project in projects {
        match sides::since(revision, project, context)
            .map_err(|failure| project.blamed_for(failure))?
        {
            Some(comparison) => chapters.push(chapter_of(comparison, &project.config, context)),
            None => left_out.push(project.config.name.as_deref().unwrap_or("the project")),
        }
    }
    if left_out.is_empty() {
        return Ok(chapters);
    }

    let warning = Diagnostic::warning(format!(
        "cannot compare {} with {revision}",
        first_few(&left_out, MOST_NAMED)
    ))
    .hint(
        "that needs `sources` or `releases.folders` in this repository, or a release that is `pinned` both then and now",
    );
    // A comparison of nothing would pass every gate.
    if left_out.len() == total {
        return Err(warning.into_error().into());
    }
    context.console.report(warning);
    Ok(chapters)
}

fn chapter_of(comparison: Comparison, config: &Config, context: &Context) -> Chapter {
    Chapter {
        project: config.name.clone(),
        new_release: config
            .pinned
            .clone()
            .filter(|_| comparison.old_release.is_some()),
        old_release: comparison.old_release,
        changes: accepted(comparison.changes, config, context),
    }
}

/// Marks the changes that the config accepts, and warns of each entry that names none.
fn accepted(mut changes: Vec<Change>, config: &Config, context: &Context) -> Vec<Change> {
    for acceptance in &config.diff.accept {
        if !acceptance.apply(&mut changes) {
            let warning = Diagnostic::warning("this entry of `diff.accept` matches no change")
                .at(acceptance.position)
                .hint("remove it once the change is released");
            context.console.report(config.place(warning));
        }
    }
    changes
}
