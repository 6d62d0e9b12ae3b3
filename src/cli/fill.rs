//! `crdbook fill`.

use crdbook_analysis::rewrite::fill::Filled;
use crdbook_analysis::rewrite::strip::{Keep, Stripped};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Size;
use crdbook_core::util::text::{count, thousands};
use rayon::prelude::*;

use super::console::Console;
use super::options::SourcesWithGo;
use super::rewriting::{Originals, Output, Rewritten};
use super::{Context, Exit};

/// Add the descriptions that CRDs lack, from the comments on their Go types
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook fill config/crd --go . -o dist/crds.yaml
  crdbook fill config/crd --go . | crdbook strip - --fit | kubectl apply -f -")]
pub struct Arguments {
    #[command(flatten)]
    sources: SourcesWithGo,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let mut project = arguments.sources.project(context)?;
    if project.config.go.sources.is_empty() {
        let error = Diagnostic::error("fill needs the Go types");
        return Err(error
            .hint("name their folder with --go, or under `go.sources` in crdbook.yaml")
            .into());
    }
    // A kind without a CRD has nothing to fill.
    project.config.go.kinds.clear();

    let filled = arguments.output.write(&project, console, fill)?;

    report_each(&filled, console);
    console.diagnostics(&too_large_to_apply(&filled.bundle())?);
    report_total(&filled, console);
    Ok(Exit::Done)
}

impl Rewritten for Filled {
    const COMMAND: &str = "fill";

    fn documents(&self) -> &[String] {
        &self.documents
    }
}

fn fill(originals: &Originals) -> Result<Filled> {
    let results = originals.files.par_iter().map(|file| {
        Filled::of(&file.text, &originals.loaded.catalog, &file.copies)
            .map_err(|error| error.in_file(file.name.clone()))
    });

    let mut filled = Filled::default();
    for file in results.collect::<Result<Vec<_>, _>>()? {
        filled.append(file);
    }
    Ok(filled)
}

fn report_each(filled: &Filled, console: &Console) {
    for definition in filled
        .definitions
        .iter()
        .filter(|definition| definition.added > 0)
    {
        let mut line = format!(
            "{}: {} added",
            definition.name,
            count(definition.added, "description")
        );
        if definition.undescribed > 0 {
            line += &format!(
                ", {} left without one",
                count(definition.undescribed, "field")
            );
        }
        console.say(&line);
    }
}

fn too_large_to_apply(bundle: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for definition in Stripped::of(bundle, Keep::Depth(usize::MAX), &[])?.savings {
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

fn report_total(filled: &Filled, console: &Console) {
    let definitions = &filled.definitions;
    let added = count(
        definitions.iter().map(|definition| definition.added).sum(),
        "description",
    );
    let changed = thousands(
        definitions
            .iter()
            .filter(|definition| definition.added > 0)
            .count(),
    );
    console.summary(&format!(
        "Filled {changed} of {} with {added}",
        count(definitions.len(), "CRD")
    ));
}
