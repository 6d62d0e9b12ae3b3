//! `crdbook fill`.

use crdbook_analysis::rewrite::fill::{self, FilledDefinition};
use crdbook_analysis::rewrite::strip::{self, Keep};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Size;
use crdbook_core::util::text::{count, thousands};

use super::options::{Kubernetes, SourceFlags, Sources};
use super::rewriting::{Output, Rewrite};
use super::{Context, Exit};

/// Add the descriptions that CRDs lack, from their Go types or from Kubernetes' own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook fill config/crd --go . -o dist/crds.yaml
  crdbook fill config/crd --kubernetes 1.34 -o dist/crds.yaml
  crdbook fill config/crd --go . | crdbook strip - --fit | kubectl apply -f -")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    source_flags: SourceFlags,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let selection = arguments.sources.selection(context)?;
    let selection = arguments.source_flags.apply_to(selection)?;
    let mut project = arguments.kubernetes.apply_to(selection).into_only("fill")?;
    if project.config.go.sources.is_empty() && project.config.kubernetes.is_none() {
        let error = Diagnostic::error("fill needs the Go types, or Kubernetes' OpenAPI document");
        return Err(error
            .hint("name their folder with --go, or under `go.sources` in crdbook.yaml")
            .hint("for the words of Kubernetes' own types, add --kubernetes VERSION")
            .into());
    }
    // A kind without a CRD has nothing to fill.
    project.config.go.kinds.clear();
    project.config.open_fields.clear();

    let rewrite = Rewrite {
        command: "fill",
        of_file: &|file, catalog| fill::file(&file.text, catalog, &file.copies),
    };
    let filled = arguments.output.write(&project, console, &rewrite)?;
    let all = &filled.summaries;
    let changed = Vec::from_iter(all.iter().filter(|definition| definition.added > 0));

    for definition in &changed {
        console.say(&line_for(definition));
    }
    console.diagnostics(&too_large_to_apply(&filled.bundle())?);

    let added = changed.iter().map(|definition| definition.added).sum();
    console.summary(&format!(
        "Filled {} of {} with {}",
        thousands(changed.len()),
        count(all.len(), "CRD"),
        count(added, "description")
    ));
    Ok(Exit::Done)
}

fn line_for(definition: &FilledDefinition) -> String {
    let added = count(definition.added, "description");
    let mut line = format!("{}: {added} added", definition.name);
    if definition.undescribed > 0 {
        let undescribed = count(definition.undescribed, "field");
        line += &format!(", {undescribed} left without one");
    }
    line
}

fn too_large_to_apply(bundle: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for definition in strip::file(bundle, Keep::Depth(usize::MAX), &[])?.summaries {
        if definition.size_before > Size::APPLY_LIMIT {
            let warning = Diagnostic::warning(format!(
                "{} is too large for client-side apply",
                definition.name
            ));
            warnings.push(warning.hint(
                "pipe the output into `crdbook strip - --fit`, or apply with `--server-side`",
            ));
        }
    }
    Ok(warnings)
}
