//! `crdbook diff`.

mod manifests;
mod sides;

use std::path::PathBuf;

use crdbook_analysis::affected::{Affected, Effect};
use crdbook_analysis::diff::{Change, Class, Impact};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::text::{count, first_few};
use crdbook_project::load::bisect::{self, Span};
use crdbook_project::project::{Project, Selection};

use super::options::{ChartValues, SourceFlags};
use super::{Context, Exit, console};
use crate::report;
use crate::report::affected::{Gaps, ObjectChapter};
use crate::report::diff::{Chapter, Detail};

use manifests::Manifests;
use sides::Comparison;

/// Report what changed between two sets of CRDs, and what it breaks
#[derive(clap::Args)]
#[command(
    override_usage = "crdbook diff [OPTIONS] <OLD> <NEW>\n       crdbook diff [OPTIONS] --since <REF>\n       crdbook diff [OPTIONS] --to <RELEASE>"
)]
#[command(mut_arg("values", |values| values.requires("manifests")))]
#[command(after_help = "Examples:
  crdbook diff --since origin/main
  crdbook diff --project keda --to v2.20.2 --manifests clusters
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
    /// List just the objects here that the upgrade does something to; repeat it for more.
    /// It takes what `validate` does
    #[arg(long, value_name = "PATH", conflicts_with_all = ["kind", "witness"])]
    manifests: Vec<PathBuf>,
    #[command(flatten)]
    chart_values: ChartValues,
    /// Let --fail-on pass even if no manifest is of the compared kinds
    #[arg(long, requires = "manifests")]
    allow_empty: bool,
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
    Deprecated,
    LostDescriptions,
}

impl Gate {
    fn stops(self, change: &Change) -> bool {
        match self {
            Self::Breaking => change.impact == Impact::Breaking,
            Self::Risky => change.impact <= Impact::Risky,
            Self::Deprecated => change.class == Class::Deprecated,
            Self::LostDescriptions => change.class == Class::DescriptionLost,
        }
    }

    fn stops_object(self, affected: &Affected<'_>) -> bool {
        match self {
            Self::Breaking => affected.impact == Impact::Breaking,
            Self::Risky => affected.impact <= Impact::Risky,
            Self::Deprecated => affected.effect == Effect::Deprecated,
            Self::LostDescriptions => false,
        }
    }
}

/// The two sides of one project, and what lies between them.
struct Compared<'a> {
    project: &'a Project,
    comparison: Comparison,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let mut selection = selection_for(arguments, context)?;
    let settings = arguments
        .chart_values
        .apply_to(selection.common_settings())?;
    let mut all = compare(arguments, &mut selection, context)?;
    for compared in &mut all {
        compared
            .comparison
            .changes
            .sort_by_key(|change| change.impact);
    }

    if arguments.manifests.is_empty() {
        report_changes(&all, arguments, context)
    } else {
        let manifests = Manifests::read(&arguments.manifests, &settings, context)?;
        report_objects(&all, &manifests, arguments, context)
    }
}

fn report_changes(all: &[Compared<'_>], arguments: &Arguments, context: &Context) -> Result<Exit> {
    let chapters = Vec::from_iter(all.iter().map(|compared| chapter_of(compared, arguments)));
    let detail = Detail {
        shows_witnesses: arguments.witness,
        ..Detail::default()
    };
    match arguments.format {
        Format::Text => console::print_report(&report::diff::text(&chapters, detail))?,
        Format::Markdown => console::print(&report::diff::markdown(&chapters))?,
        Format::Json => console::print_json(&report::diff::json(&chapters))?,
    }

    let stopped = chapters
        .iter()
        .flat_map(|chapter| chapter.changes)
        .filter(|change| change.accepted.is_none())
        .filter(|change| arguments.fail_on.iter().any(|gate| gate.stops(change)))
        .count();
    Ok(exit_after(stopped, "change", context))
}

fn report_objects(
    all: &[Compared<'_>],
    manifests: &Manifests,
    arguments: &Arguments,
    context: &Context,
) -> Result<Exit> {
    let old_sides = Catalog::joined(all.iter().map(|compared| &compared.comparison.old));
    let mut gaps = Gaps {
        unread_inputs: manifests.report_unread(&old_sides, context),
        ..Gaps::default()
    };

    let mut chapters = Vec::new();
    for compared in all {
        let mut effects = manifests.under(&compared.comparison);
        name_releases(&mut effects.affected, compared, context);
        chapters.push(ObjectChapter {
            chapter: chapter_of(compared, arguments),
            checked: effects.checked,
            affected: effects.affected,
        });
        gaps.unserved_objects += effects.unserved;
        gaps.unknown_values += effects.stand_ins;
    }
    match arguments.format {
        Format::Text => console::print_report(&report::affected::text(&chapters, &gaps))?,
        Format::Markdown => console::print(&report::affected::markdown(&chapters, &gaps))?,
        Format::Json => console::print_json(&report::affected::json(&chapters, &gaps))?,
    }

    let stopped = chapters
        .iter()
        .flat_map(|chapter| &chapter.affected)
        .filter(|affected| !affected.is_accepted())
        .filter(|affected| {
            arguments
                .fail_on
                .iter()
                .any(|gate| gate.stops_object(affected))
        })
        .count();

    let checked = chapters.iter().map(|chapter| chapter.checked).sum();
    context.console.summary(&manifests.extent(checked));
    if arguments.fail_on.is_empty() {
        return Ok(Exit::Done);
    }

    // A gate passes only what it has looked at.
    let has_changes = chapters.iter().any(|own| !own.chapter.changes.is_empty());
    if checked == 0 && has_changes && !arguments.allow_empty {
        let error =
            Diagnostic::error("no manifest is of a kind and version that the old CRDs serve");
        context
            .console
            .report(error.hint("if that is to be expected, add --allow-empty"));
        return Ok(Exit::CheckFailed);
    }
    Ok(exit_after(stopped + gaps.unread_inputs, "finding", context))
}

/// Says for each effect which release brought it, if both sides are releases.
fn name_releases(affected: &mut [Affected<'_>], compared: &Compared<'_>, context: &Context) {
    let comparison = &compared.comparison;
    let (Some(old), Some(new)) = (&comparison.old_release, &comparison.new_release) else {
        return;
    };
    let span = Span {
        old,
        new,
        old_catalog: &comparison.old,
    };

    // Any other failure means that the project has no releases of these names.
    if let Err(failure) = bisect::name_releases(affected, &span, compared.project)
        && let Some(error) = failure.into_first_error().filter(Diagnostic::may_pass)
    {
        let warning = error.into_warning();
        context
            .console
            .report(warning.hint("so the report cannot say which release brought a change"));
    }
}

fn exit_after(stopped: usize, noun: &str, context: &Context) -> Exit {
    if stopped > 0 {
        let message = format!("--fail-on matches {}", count(stopped, noun));
        let hint = "to let a known change pass, list it under `diff.accept` in the config";
        context
            .console
            .report(Diagnostic::error(message).hint(hint));
    }
    Exit::failed_if(stopped > 0)
}

fn compare<'a>(
    arguments: &Arguments,
    selection: &'a mut Selection,
    context: &Context,
) -> Result<Vec<Compared<'a>>> {
    if let Some(revision) = &arguments.since {
        return since(revision, &mut selection.projects, context);
    }

    if let Some(to) = &arguments.to {
        let project = &*selection.only("--to")?;
        let comparison = sides::between_releases(arguments.from.as_deref(), to, project, context)
            .map_err(|failure| project.blamed_for(failure))?;
        return Ok(vec![accepted(comparison, project, context)]);
    }

    let (Some(old), Some(new)) = (&arguments.old, &arguments.new) else {
        unreachable!("clap demands both sides, --since or --to");
    };
    let Some(kind) = &arguments.kind else {
        let project = &*selection.only("a comparison of two sources")?;
        let comparison = sides::between_sources(old, new, project, context)?;
        return Ok(vec![accepted(comparison, project, context)]);
    };

    // The entries are about releases, so they need not match between API versions.
    let mut changes = sides::between_versions(kind, old, new, &selection.projects, context)?;
    selection.common_settings().diff.mark_accepted(&mut changes);
    Ok(vec![Compared {
        project: &selection.projects[0],
        comparison: Comparison {
            changes,
            ..Comparison::default()
        },
    }])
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
        config.use_for_comparing();
    }
    Ok(selection)
}

fn since<'a>(
    revision: &str,
    projects: &'a mut [Project],
    context: &Context,
) -> Result<Vec<Compared<'a>>> {
    const MOST_NAMED: usize = 5;

    let total = projects.len();
    let mut all = Vec::new();
    let mut left_out = Vec::new();
    for project in projects {
        match sides::since(revision, project, context)
            .map_err(|failure| project.blamed_for(failure))?
        {
            Some(comparison) => all.push(accepted(comparison, project, context)),
            None => left_out.push(project.config.name.as_deref().unwrap_or("the project")),
        }
    }
    if left_out.is_empty() {
        return Ok(all);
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
    Ok(all)
}

fn chapter_of<'a>(compared: &'a Compared<'_>, arguments: &Arguments) -> Chapter<'a> {
    let comparison = &compared.comparison;
    // Only --since compares several projects at once.
    let name = compared.project.config.name.as_deref();
    Chapter {
        project: name.filter(|_| arguments.since.is_some()),
        old_release: comparison.old_release.as_deref(),
        new_release: comparison.new_release.as_deref(),
        changes: &comparison.changes,
    }
}

/// Marks the changes that the config accepts, and warns of each entry that names none.
fn accepted<'a>(
    mut comparison: Comparison,
    project: &'a Project,
    context: &Context,
) -> Compared<'a> {
    let config = &project.config;
    for acceptance in config.diff.mark_accepted(&mut comparison.changes) {
        let warning = Diagnostic::warning("this entry of `diff.accept` matches no change")
            .at(acceptance.position)
            .hint("once the change is released, remove the entry, or keep it so that the site shows its reason");
        context.console.report(config.place(warning));
    }
    Compared {
        project,
        comparison,
    }
}
