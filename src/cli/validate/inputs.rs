//! Lists what `validate` is to look at.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::Config;
use crdbook_project::deployed::{Plan, Unit};
use crdbook_project::guides;
use crdbook_project::project::{Project, Selection};
use crdbook_project::source::real_path;
use foldhash::HashSet;

use crate::cli::Context;
use crate::cli::console::is_standard_stream;

/// Some files, overlays and charts, and the settings under which they are read.
pub struct Lot<'a> {
    pub config: &'a Config,
    pub units: Vec<Unit>,
    /// The paths that have led to them.
    paths: Vec<PathBuf>,
}

/// What a run looks at.
pub struct Searched {
    /// The real paths that were named or that the config gives. They cover all below them.
    paths: HashSet<PathBuf>,
    /// The names of the files, overlays and charts, and the real paths of those on this machine.
    units: HashSet<PathBuf>,
}

impl Searched {
    pub fn of(lots: &[Lot<'_>]) -> Self {
        let units = lots.iter().flat_map(|lot| &lot.units);
        let names = units.map(|unit| PathBuf::from(unit.name()));
        Self {
            paths: real_path::of_all(lots.iter().flat_map(|lot| &lot.paths)).collect(),
            units: names
                .map(|name| real_path::of(&name).unwrap_or(name))
                .collect(),
        }
    }

    /// `name` is a real path, or the name of what is no file.
    pub fn covers(&self, name: &Path) -> bool {
        self.units.contains(name) || name.ancestors().any(|own| self.paths.contains(own))
    }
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
            let mut plan = Plan::new(config);
            for place in &places {
                plan.add_path(place)?;
            }
            let left_out = HashSet::from_iter(guides::left_out(config)?);
            plan.leave_out(|input| left_out.contains(&*input.name));

            context.console.diagnostics(&plan.warnings);
            lots.push(Lot {
                config,
                units: plan.into_units()?,
                paths: places,
            });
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
    if paths.iter().any(|path| is_standard_stream(path))
        && selection.projects.iter().any(Project::reads_standard_input)
    {
        let error = Diagnostic::error("standard input cannot hold both the manifests and the CRDs");
        return Err(error.hint("name a file or a folder for one of them").into());
    }

    let config = selection.common_settings();
    let mut plan = Plan::new(config);
    for path in paths {
        plan.add_typed(path)?;
    }
    context.console.diagnostics(&plan.warnings);
    Ok(Lot {
        config,
        units: plan.into_units()?,
        paths: paths.to_vec(),
    })
}
