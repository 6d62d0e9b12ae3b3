//! Lists what `validate` is to look at.

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::Config;
use crdbook_project::guides;
use crdbook_project::project::Selection;
use crdbook_project::source::{Input, Source, folder};
use foldhash::HashSet;

use crate::cli::Context;
use crate::cli::console::is_standard_stream;

/// Some inputs, and the settings under which they are read.
pub struct Lot<'a> {
    pub config: &'a Config,
    pub inputs: Vec<Input>,
}

/// Lists the samples and guides of each project, and those of their hub unless some are left out.
pub fn of_configs<'a>(selection: &'a Selection, context: &Context) -> Result<Vec<Lot<'a>>> {
    let hub = selection
        .hub
        .iter()
        .filter(|_| context.project_names.is_empty());
    let mut lots = Vec::new();
    for config in hub.chain(selection.projects.iter().map(|project| &project.config)) {
        let places = config.places_with_manifests();
        if !places.is_empty() {
            let left_out = HashSet::from_iter(guides::left_out(config)?);
            let mut inputs = files_at(&places, config, context)?;
            inputs.retain(|input| !left_out.contains(&*input.name));
            lots.push(Lot { config, inputs });
        }
    }

    if lots.is_empty() {
        let error = Diagnostic::error("there is nothing to validate");
        let hint = "name a file or a folder, or set `examples` or `site.pages` in the config";
        return Err(error.hint(hint).into());
    }
    Ok(lots)
}

/// Lists what the paths on the command line lead to.
pub fn named<'a>(
    paths: &[PathBuf],
    selection: &'a Selection,
    context: &Context,
) -> Result<Lot<'a>> {
    let config = selection.common_settings();
    let (streams, places): (Vec<PathBuf>, Vec<PathBuf>) = paths
        .iter()
        .cloned()
        .partition(|path| is_standard_stream(path));

    let mut inputs = Vec::new();
    if !streams.is_empty() {
        inputs.extend(standard_input(selection)?);
    }
    inputs.extend(files_at(&places, config, context)?);
    Ok(Lot { config, inputs })
}

/// Lists each file once, even if several of the paths lead to it.
fn files_at(paths: &[PathBuf], config: &Config, context: &Context) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        let listing = folder::documents_at(path, config)?;
        context.console.diagnostics(&listing.warnings);
        let files = listing.files.into_iter();
        inputs.extend(files.map(|file| folder::input_for(file, !path.is_dir())));
    }

    let mut seen = HashSet::default();
    inputs.retain(|input| seen.insert(input.name.clone()));
    Ok(inputs)
}

fn standard_input(selection: &Selection) -> Result<Vec<Input>, Diagnostic> {
    let mut sources = selection
        .projects
        .iter()
        .flat_map(|project| &project.sources);
    if sources.any(|source| matches!(source, Source::Stdin)) {
        let error = Diagnostic::error("standard input cannot hold both the manifests and the CRDs");
        return Err(error.hint("name a file or a folder for one of them"));
    }
    Ok(Source::Stdin.open(selection.top(), &|_| false)?.inputs)
}
