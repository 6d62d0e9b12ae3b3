use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::options::Sources;
use super::{Context, Outcome, console};
use crate::diagnostic::{Diagnostic, Result};
use crate::load::{self, Text};
use crate::model::{Catalog, Kind, Size};
use crate::project::Project;
use crate::strip::{self, Keep, Stripped};
use crate::text::{count, thousands};
use crate::{output, source};

/// Remove descriptions from CRDs, to make them small enough to deploy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook strip config/crd --fit -o dist/crds.yaml
  crdbook strip config/crd --keep-depth 2 | kubectl apply -f -")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE|-", default_value = "-")]
    output: PathBuf,
    /// Keep descriptions down to this level: 0 is the kind's own, 1 adds spec and status, 2 their fields
    #[arg(long, value_name = "N")]
    keep_depth: Option<usize>,
    /// Remove only as many as client-side `kubectl apply` requires, deepest first
    #[arg(long, conflicts_with = "keep_depth")]
    fit: bool,
    /// Allow the output to replace an input or any other file
    #[arg(long)]
    overwrite: bool,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let project = context.project(&arguments.sources.sources)?;
    let keep = if arguments.fit {
        Keep::WhatFits
    } else {
        arguments.keep_depth.map_or(Keep::Nothing, Keep::Depth)
    };
    let output = &arguments.output;
    let is_guarded = output != Path::new("-") && !arguments.overwrite;

    let result = match is_guarded
        .then(|| without_own_output(&project, keep, output))
        .flatten()
    {
        Some(result) => result,
        None => {
            let result = strip_sources(&project, keep, None)?;
            if is_guarded {
                output::guard::check_stripped(output, &result.stripped, keep, &project)?;
            }
            result
        }
    };
    context.console.diagnostics(&result.warnings);

    let bundle = result.stripped.bundle();
    if output == Path::new("-") {
        console::print(&bundle)?;
    } else {
        output::write_file(output, bundle.as_bytes())?;
    }
    let fits = report(&result.stripped, arguments.fit, context);
    Ok(Outcome::failed_if(arguments.fit && !fits))
}

struct StrippedSources {
    stripped: Stripped,
    warnings: Vec<Diagnostic>,
}

/// An earlier output inside a source folder is no input. Returns `None` if `output` is anything else.
fn without_own_output(project: &Project, keep: Keep, output: &Path) -> Option<StrippedSources> {
    if !output.is_file() || !project.finds_in_folders(output) {
        return None;
    }
    let earlier = source::read_text(output).ok()?;
    let result = strip_sources(project, keep, Some(output)).ok()?;
    result
        .stripped
        .makes_redundant(&earlier, keep)
        .then_some(result)
}

fn strip_sources(project: &Project, keep: Keep, skipped: Option<&Path>) -> Result<StrippedSources> {
    let (loaded, mut texts) = load::load_with_texts(&project.sources, &project.config, skipped)?;
    let catalog = &loaded.catalog;
    if let Some(kind) = catalog
        .kinds()
        .iter()
        .find(|kind| kind.origin.from_template)
    {
        let error = Diagnostic::error("this is a Helm template, which strip cannot rewrite")
            .in_file(kind.origin.file.clone());
        return Err(error
            .hint("point crdbook at the chart, the folder with Chart.yaml")
            .into());
    }

    texts.retain(|text| {
        text.named
            || text
                .reading
                .kinds
                .iter()
                .any(|kind| is_chosen(kind, catalog))
    });
    let files: Vec<Stripped> = texts
        .par_iter()
        .map(|text| strip_file(text, keep, catalog))
        .collect::<Result<_, _>>()?;
    let mut stripped = Stripped::default();
    for file in files {
        stripped.append(file);
    }
    Ok(StrippedSources {
        stripped,
        warnings: loaded.warnings,
    })
}

/// Whether this is the copy that counts, of a definition that may have been found twice.
fn is_chosen(kind: &Arc<Kind>, catalog: &Catalog) -> bool {
    catalog
        .get(kind.key())
        .is_some_and(|chosen| std::ptr::eq(chosen, &**kind))
}

fn strip_file(text: &Text, keep: Keep, catalog: &Catalog) -> Result<Stripped, Diagnostic> {
    let copies: Vec<_> = text
        .reading
        .kinds
        .iter()
        .filter(|kind| !is_chosen(kind, catalog))
        .map(|kind| kind.origin.position)
        .collect();
    let mut stripped = Stripped::default();
    strip::strip(
        &text.text,
        keep,
        &|position| !copies.contains(&position),
        &mut stripped,
    )
    .map_err(|error| error.in_file(text.name.clone()))?;
    Ok(stripped)
}

/// Returns whether client-side apply will take them all.
fn report(stripped: &Stripped, must_fit: bool, context: &Context) -> bool {
    let outcomes = || stripped.outcomes.iter();
    let sizes = |before, after| format!("{} -> {} bytes", thousands(before), thousands(after));
    for outcome in outcomes().filter(|outcome| outcome.removed > 0) {
        let removed = format!(
            "{} of {}",
            thousands(outcome.removed),
            count(outcome.total, "description")
        );
        context.console.say(&format!(
            "{}: {}, {removed} removed",
            outcome.name,
            sizes(outcome.before, outcome.after)
        ));
    }
    let too_large = outcomes()
        .filter(|outcome| outcome.after > Size::APPLY_LIMIT)
        .map(|outcome| {
            let problem = Diagnostic::error(format!(
                "{} is still too large for client-side apply",
                outcome.name
            ))
            .hint("install it with `kubectl apply --server-side`");
            if must_fit {
                problem
            } else {
                problem.into_warning()
            }
        });
    let too_large: Vec<_> = too_large.collect();
    context.console.diagnostics(&too_large);
    let total = sizes(
        outcomes().map(|outcome| outcome.before).sum(),
        outcomes().map(|outcome| outcome.after).sum(),
    );
    let changed = outcomes().filter(|outcome| outcome.removed > 0).count();
    context.console.summary(&format!(
        "Stripped {} of {} ({total})",
        thousands(changed),
        count(outcomes().count(), "CRD")
    ));
    too_large.is_empty()
}
