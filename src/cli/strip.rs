//! `crdbook strip`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::console::Console;
use super::options::Sources;
use super::{Context, Outcome, console};
use crate::diagnostic::{Diagnostic, Result};
use crate::load::{self, FileText};
use crate::model::{Catalog, Kind, Size};
use crate::project::Project;
use crate::strip::{Keep, Stripped};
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
    let project = arguments.sources.project(context)?;
    let output = &arguments.output;
    let is_printed = output == Path::new("-");

    let StrippedSources { stripped, warnings } = if is_printed || arguments.overwrite {
        strip_sources(&project, arguments.keep(), None)?
    } else {
        strip_without_harm(&project, arguments.keep(), output)?
    };
    console.diagnostics(&warnings);

    if is_printed {
        console::print(&stripped.bundle())?;
    } else {
        output::write_file(output, stripped.bundle().as_bytes())?;
    }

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
    if let Some(result) = without_own_output(project, keep, output) {
        return Ok(result);
    }

    let result = strip_sources(project, keep, None)?;
    output::guard::check_stripped(output, &result.stripped, keep, project)?;
    Ok(result)
}

/// Leaves out an earlier output that lies in a source folder, if that is what `output` is.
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

fn strip_file(text: &FileText, keep: Keep, catalog: &Catalog) -> Result<Stripped, Diagnostic> {
    let copies: Vec<_> = text
        .reading
        .kinds
        .iter()
        .filter(|kind| !is_chosen(kind, catalog))
        .map(|kind| kind.origin.position)
        .collect();
    Stripped::of(&text.text, keep, &copies).map_err(|error| error.in_file(text.name.clone()))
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
