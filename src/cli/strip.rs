//! `crdbook strip`.

use std::path::Path;

use rayon::prelude::*;

use super::console::Console;
use super::options::Sources;
use super::rewriting::{Originals, Output, output_among_sources};
use super::{Context, Outcome};
use crate::config::Go;
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Size;
use crate::output::guard;
use crate::project::Project;
use crate::strip::{Keep, Stripped};
use crate::text::{count, thousands};

/// Remove descriptions from CRDs, to make them small enough to deploy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook strip config/crd --fit -o dist/crds.yaml
  crdbook strip config/crd --keep-depth 2 | kubectl apply -f -")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    output: Output,
    /// Keep descriptions down to this level:
    /// 0 is the kind's own, 1 adds spec and status, 2 their fields
    #[arg(long, value_name = "N")]
    keep_depth: Option<usize>,
    /// Remove only as many as client-side `kubectl apply` requires, deepest first
    #[arg(long, conflicts_with = "keep_depth")]
    fit: bool,
    /// Allow the output to replace an input or any other file
    #[arg(long)]
    overwrite: bool,
}

struct StrippedSources {
    stripped: Stripped,
    warnings: Vec<Diagnostic>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let console = &context.console;
    let mut project = arguments.sources.project(context)?;
    // The Go types have no say in what is stripped.
    project.config.go = Go::default();

    let StrippedSources { stripped, warnings } = match arguments.output.file() {
        Some(file) if !arguments.overwrite => strip_without_harm(&project, arguments.keep(), file)?,
        _ => strip_sources(&project, arguments.keep(), None)?,
    };
    console.diagnostics(&warnings);
    arguments.output.write(&stripped.bundle())?;

    report_each(&stripped, console);
    let mut too_large = too_large_to_apply(&stripped);
    if !arguments.fit {
        too_large = too_large
            .into_iter()
            .map(Diagnostic::into_warning)
            .collect();
    }
    console.diagnostics(&too_large);
    report_total(&stripped, console);
    Ok(Outcome::failed_if(
        too_large.iter().any(Diagnostic::is_error),
    ))
}

impl Arguments {
    fn keep(&self) -> Keep {
        if self.fit {
            Keep::WhatFits
        } else {
            self.keep_depth.map_or(Keep::Nothing, Keep::Depth)
        }
    }
}

/// Strips the sources, but fails if writing them to `output` would lose anything.
fn strip_without_harm(project: &Project, keep: Keep, output: &Path) -> Result<StrippedSources> {
    // An earlier output inside a source folder is no input.
    if let Some(earlier) = output_among_sources(project, output)
        && let Ok(result) = strip_sources(project, keep, Some(output))
        && result.stripped.makes_redundant(&earlier, keep)
    {
        return Ok(result);
    }

    let result = strip_sources(project, keep, None)?;
    let rewritten = guard::Rewritten {
        command: "strip",
        text: &result.stripped.bundle(),
        is_earlier_output: &|old| result.stripped.could_have_given(old, keep),
    };
    guard::check_rewritten(output, &rewritten, project)?;
    Ok(result)
}

fn strip_sources(project: &Project, keep: Keep, skipped: Option<&Path>) -> Result<StrippedSources> {
    let Originals { loaded, files } = Originals::read(project, skipped, "strip")?;
    let results = files.par_iter().map(|file| {
        Stripped::of(&file.text, keep, &file.copies)
            .map_err(|error| error.in_file(file.name.clone()))
    });

    let mut stripped = Stripped::default();
    for file in results.collect::<Result<Vec<_>, _>>()? {
        stripped.append(file);
    }
    Ok(StrippedSources {
        stripped,
        warnings: loaded.warnings,
    })
}

fn report_each(stripped: &Stripped, console: &Console) {
    for outcome in stripped
        .outcomes
        .iter()
        .filter(|outcome| outcome.removed > 0)
    {
        let sizes = sizes(outcome.size_before, outcome.size_after);
        let removed = format!(
            "{} of {}",
            thousands(outcome.removed),
            count(outcome.total, "description")
        );
        console.say(&format!("{}: {sizes}, {removed} removed", outcome.name));
    }
}

fn too_large_to_apply(stripped: &Stripped) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for outcome in &stripped.outcomes {
        if outcome.size_after > Size::APPLY_LIMIT {
            let error = Diagnostic::error(format!(
                "{} is still too large for client-side apply",
                outcome.name
            ));
            errors.push(error.hint("install it with `kubectl apply --server-side`"));
        }
    }
    errors
}

fn report_total(stripped: &Stripped, console: &Console) {
    let outcomes = &stripped.outcomes;
    let before = outcomes.iter().map(|outcome| outcome.size_before).sum();
    let after = outcomes.iter().map(|outcome| outcome.size_after).sum();
    let changed = thousands(
        outcomes
            .iter()
            .filter(|outcome| outcome.removed > 0)
            .count(),
    );

    let all = count(outcomes.len(), "CRD");
    console.summary(&format!(
        "Stripped {changed} of {all} ({})",
        sizes(before, after)
    ));
}

fn sizes(before: usize, after: usize) -> String {
    format!("{} -> {} bytes", thousands(before), thousands(after))
}
