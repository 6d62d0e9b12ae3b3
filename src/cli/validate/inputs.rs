//! Lists what `validate` is to look at.

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::guides;
use crdbook_project::project::Project;
use crdbook_project::source::{Input, Source, folder};
use foldhash::HashSet;

use crate::cli::Context;
use crate::cli::console::is_standard_stream;

pub fn of_config(project: &Project, context: &Context) -> Result<Vec<Input>> {
    let configured = project.config.places_with_manifests();
    if configured.is_empty() {
        let error = Diagnostic::error("there is nothing to validate");
        let hint = "name a file or a folder, or set `examples` or `site.pages` in the config";
        return Err(error.hint(hint).into());
    }

    let left_out = HashSet::from_iter(guides::left_out(&project.config)?);
    let mut inputs = at(&configured, project, context)?;
    inputs.retain(|input| !left_out.contains(&*input.name));
    Ok(inputs)
}

/// Lists each file once, even if several of the paths lead to it.
pub fn at(paths: &[PathBuf], project: &Project, context: &Context) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    if paths.iter().any(|path| is_standard_stream(path)) {
        inputs.extend(standard_input(project)?);
    }
    for path in paths.iter().filter(|path| !is_standard_stream(path)) {
        let listing = folder::documents_at(path, &project.config)?;
        context.console.diagnostics(&listing.warnings);
        let files = listing.files.into_iter();
        inputs.extend(files.map(|file| folder::input_for(file, !path.is_dir())));
    }

    let mut seen = HashSet::default();
    inputs.retain(|input| seen.insert(input.name.clone()));
    Ok(inputs)
}

fn standard_input(project: &Project) -> Result<Vec<Input>, Diagnostic> {
    if project
        .sources
        .iter()
        .any(|source| matches!(source, Source::Stdin))
    {
        let error = Diagnostic::error("standard input cannot hold both the manifests and the CRDs");
        return Err(error.hint("name a file or a folder for one of them"));
    }
    Ok(Source::Stdin.open(&project.config, &|_| false)?.inputs)
}
