//! `crdbook strip`.

use crdbook_analysis::rewrite::strip::{self, Keep, Savings};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Size;
use crdbook_core::util::text::{count, thousands};
use crdbook_project::config::Go;

use super::options::Sources;
use super::rewriting::{Output, Rewrite};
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
    let mut project = arguments.sources.selection(context)?.into_only("strip")?;
    // The Go types have no say in what is stripped.
    project.config.go = Go::default();
    project.config.use_definitions_only();

    let rewrite = Rewrite {
        command: "strip",
        of_file: &|file, _| strip::file(&file.text, arguments.keep(), &file.copies),
    };
    let all = arguments
        .output
        .write(&project, console, &rewrite)?
        .summaries;
    let changed = Vec::from_iter(all.iter().filter(|savings| savings.removed > 0));

    for savings in &changed {
        console.say(&line_for(savings));
    }
    let mut too_large = too_large_to_apply(&all);
    if !arguments.fit {
        too_large = too_large
            .into_iter()
            .map(Diagnostic::into_warning)
            .collect();
    }
    console.diagnostics(&too_large);
    console.summary(&total(changed.len(), &all));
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

fn line_for(savings: &Savings) -> String {
    let sizes = sizes(savings.size_before, savings.size_after);
    let removed = thousands(savings.removed);
    let total = count(savings.total, "description");
    format!("{}: {sizes}, {removed} of {total} removed", savings.name)
}

fn too_large_to_apply(all: &[Savings]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for savings in all {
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

fn total(changed: usize, all: &[Savings]) -> String {
    let before = all.iter().map(|savings| savings.size_before).sum();
    let after = all.iter().map(|savings| savings.size_after).sum();
    let crds = count(all.len(), "CRD");
    format!(
        "Stripped {} of {crds} ({})",
        thousands(changed),
        sizes(before, after)
    )
}

fn sizes(before: usize, after: usize) -> String {
    format!("{} -> {} bytes", thousands(before), thousands(after))
}
