//! `crdbook strip`.

use crdbook_analysis::rewrite::strip::{Keep, Stripped};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Size;
use crdbook_core::util::text::{count, thousands};
use crdbook_project::config::Go;
use rayon::prelude::*;

use super::console::Console;
use super::options::Sources;
use super::rewriting::{Originals, Output, Rewritten};
use super::{Context, Exit};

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
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let mut project = arguments.sources.project(context)?;
    // The Go types have no say in what is stripped.
    project.config.go = Go::default();

    let rewrite = |originals: &Originals| strip(originals, arguments.keep());
    let stripped = arguments.output.write(&project, console, rewrite)?;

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
    Ok(Exit::failed_if(too_large.iter().any(Diagnostic::is_error)))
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

impl Rewritten for Stripped {
    const COMMAND: &str = "strip";

    fn documents(&self) -> &[String] {
        &self.documents
    }
}

fn strip(originals: &Originals, keep: Keep) -> Result<Stripped> {
    let results = originals.files.par_iter().map(|file| {
        Stripped::of(&file.text, keep, &file.copies)
            .map_err(|error| error.in_file(file.name.clone()))
    });

    let mut stripped = Stripped::default();
    for file in results.collect::<Result<Vec<_>, _>>()? {
        stripped.append(file);
    }
    Ok(stripped)
}

fn report_each(stripped: &Stripped, console: &Console) {
    for savings in stripped
        .savings
        .iter()
        .filter(|savings| savings.removed > 0)
    {
        let sizes = sizes(savings.size_before, savings.size_after);
        let removed = format!(
            "{} of {}",
            thousands(savings.removed),
            count(savings.total, "description")
        );
        console.say(&format!("{}: {sizes}, {removed} removed", savings.name));
    }
}

fn too_large_to_apply(stripped: &Stripped) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for savings in &stripped.savings {
        if savings.size_after > Size::APPLY_LIMIT {
            let error = Diagnostic::error(format!(
                "{} is still too large for client-side apply",
                savings.name
            ));
            errors.push(error.hint("install it with `kubectl apply --server-side`"));
        }
    }
    errors
}

fn report_total(stripped: &Stripped, console: &Console) {
    let all_savings = &stripped.savings;
    let before = all_savings.iter().map(|savings| savings.size_before).sum();
    let after = all_savings.iter().map(|savings| savings.size_after).sum();
    let changed = thousands(
        all_savings
            .iter()
            .filter(|savings| savings.removed > 0)
            .count(),
    );

    let all = count(all_savings.len(), "CRD");
    console.summary(&format!(
        "Stripped {changed} of {all} ({})",
        sizes(before, after)
    ));
}

fn sizes(before: usize, after: usize) -> String {
    format!("{} -> {} bytes", thousands(before), thousands(after))
}
