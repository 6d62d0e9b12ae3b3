use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::options::Sources;
use super::review::review;
use super::{Context, Outcome, console};
use crate::config::{Flavor, KubernetesTypes};
use crate::diagnostic::{Diagnostic, Result};
use crate::load::Loader;
use crate::output::{self, Folder};
use crate::project::{Content, Project};
use crate::record::Producer;
use crate::render::markdown::Markdown;
use crate::site::theme;
use crate::text::{byte_size, count};
use crate::view::urls;

/// GitHub stops rendering a file at about this size, and cuts a README short much sooner.
const LARGEST_SHOWN: usize = 2_000_000;
const LARGEST_README: usize = 500 << 10;
const MOST_DIFFS: usize = 5;

/// Write the reference as Markdown, to keep in the repository
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook markdown config/crd -o docs/api.md
  crdbook markdown config/crd -o docs/api.md --check
  crdbook markdown config/crd --split -o website/docs/api --flavor portable")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// The file to write, - for standard output, or with --split a folder [default: api.md, or api]
    #[arg(short, long, value_name = "FILE|DIR|-")]
    output: Option<PathBuf>,
    /// Write a file for each kind, and an index
    #[arg(long)]
    split: bool,
    /// Write nothing, and exit with 1 if the output is stale
    #[arg(long)]
    check: bool,
    /// Which Markdown engines to write for [default: github]
    #[arg(long)]
    flavor: Option<Flavor>,
    /// What to do with embedded types such as Affinity and Container [default: link]
    #[arg(long, value_name = "HOW")]
    kubernetes_types: Option<KubernetesTypes>,
    /// The first heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let mut project = context.project(&arguments.sources.sources)?;
    let output = apply(arguments, &mut project);
    let is_split = project.config.markdown.split;
    if output == Path::new("-") && (is_split || arguments.check) {
        return Err(
            Diagnostic::error("--split and --check need a path, not standard output")
                .hint("name one with --output")
                .into(),
        );
    }
    let content = project.load(&Loader::default())?;
    context.console.diagnostics(&review(&content));
    let files = render(&project, &content)?;
    if !is_split
        && output != Path::new("-")
        && let Some(warning) = output::guard::check_markdown(&output, &files[0].1, &project)?
        && !arguments.check
    {
        context.console.warn(warning);
    }
    for (name, text) in &files {
        warn_of_size(
            &if is_split {
                output.join(name)
            } else {
                output.clone()
            },
            text.len(),
            is_split,
            context,
        );
    }
    if arguments.check {
        let reports = if is_split {
            output::check::folder(&output, Producer::Markdown, &files)?
        } else {
            Vec::from_iter(output::check::file(&output, &files[0].1)?)
        };
        return report_staleness(&output, &reports, context);
    }
    let result = if is_split {
        let folder = Folder::open(&output, Producer::Markdown, &[])?;
        files
            .par_iter()
            .try_for_each(|(path, text)| folder.offer(path, text.as_bytes()))?;
        super::build::describe(&folder.commit()?)
    } else if output == Path::new("-") {
        console::print(&files[0].1)?;
        return Ok(Outcome::Done);
    } else if output::write_file(&output, files[0].1.as_bytes())? {
        format!("wrote {}", byte_size(files[0].1.len()))
    } else {
        "found it up to date".to_owned()
    };
    context.console.summary(&format!(
        "Built {} ({}): {result}",
        output.display(),
        console::extent(&content)
    ));
    Ok(Outcome::Done)
}

/// Puts the flags over the config, and returns the output's path.
fn apply(arguments: &Arguments, project: &mut Project) -> PathBuf {
    let config = &mut project.config;
    config.title = arguments.title.clone().or(config.title.take());
    let settings = &mut config.markdown;
    settings.flavor = arguments.flavor.unwrap_or(settings.flavor);
    settings.kubernetes_types = arguments
        .kubernetes_types
        .unwrap_or(settings.kubernetes_types);
    // A config's `docs/api.md` becomes `docs/api` under --split, and the other way round for `-o FILE.md`.
    let names_file = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "md") || path == Path::new("-")
    };
    settings.split =
        arguments.split || settings.split && !arguments.output.as_ref().is_some_and(names_file);
    let is_split = settings.split;
    let stated = settings
        .output
        .clone()
        .unwrap_or_else(|| config.beside("api.md"));
    let output = arguments
        .output
        .clone()
        .unwrap_or(if is_split && names_file(&stated) {
            stated.with_extension("")
        } else {
            stated
        });
    let is_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    if is_folder && !is_split {
        output.join("api.md")
    } else {
        output
    }
}

/// Each file's path below the output, and its text. Without `--split` there is one.
fn render(project: &Project, content: &Content) -> Result<Vec<(String, String)>, Diagnostic> {
    let (config, catalog) = (&project.config, &content.shown);
    let theme = theme::templates(&config.site)?;
    // The process is about to end, which frees this cache faster than dropping it would.
    let markdown = std::mem::ManuallyDrop::new(Markdown::new(config.markdown.clone()));
    let extras = |kind: &_, version: &_| content.extras(kind, version);
    if !config.markdown.split {
        return Ok(vec![(
            String::new(),
            markdown.single(&theme, config.title(), catalog, &extras)?,
        )]);
    }
    let index = (
        config
            .markdown
            .index
            .clone()
            .unwrap_or("README.md".to_owned()),
        markdown.split_index(&theme, config.title(), catalog)?,
    );
    let kinds = catalog.kinds().par_iter().map(|kind| {
        Ok((
            urls::split_file(kind),
            markdown.split_file(&theme, kind, &extras)?,
        ))
    });
    rayon::iter::once(Ok(index)).chain(kinds).collect()
}

fn warn_of_size(path: &Path, size: usize, is_split: bool, context: &Context) {
    let is_readme = path
        .file_stem()
        .is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    if size
        > if is_readme {
            LARGEST_README
        } else {
            LARGEST_SHOWN
        }
        && path != Path::new("-")
    {
        let hint = if is_split {
            "leave out kinds with `excludeKinds`, or fields with `hide`"
        } else {
            "use --split to write a file for each kind"
        };
        context.console.warn(
            Diagnostic::warning(format!(
                "{} is {}, too large for GitHub to show",
                path.display(),
                byte_size(size)
            ))
            .hint(hint),
        );
    }
}

fn report_staleness(output: &Path, reports: &[String], context: &Context) -> Result<Outcome> {
    if reports.is_empty() {
        context
            .console
            .say(&format!("{} is up to date", output.display()));
        return Ok(Outcome::Done);
    }
    let rest = (reports.len() > MOST_DIFFS).then(|| {
        format!(
            "... and {}\n",
            count(reports.len() - MOST_DIFFS, "more file")
        )
    });
    console::print_report(
        &reports
            .iter()
            .take(MOST_DIFFS)
            .cloned()
            .chain(rest)
            .collect::<String>(),
    )?;
    context.console.warn(
        Diagnostic::error(format!("{} is not up to date", output.display()))
            .hint("run the same command without --check"),
    );
    Ok(Outcome::CheckFailed)
}
