//! The objects that `--manifests` names, and what an upgrade does to them.

use std::path::{Path, PathBuf};

use crdbook_analysis::affected::Upgrade;
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::text::{count, thousands};
use crdbook_project::config::Config;
use crdbook_project::deployed::{Effects, Objects, PassedOver, Plan, Reader};
use crdbook_project::source::folder;
use rayon::prelude::*;

use super::sides::Comparison;
use crate::cli::Context;

pub struct Manifests(Vec<Objects>);

impl Manifests {
    pub fn read(paths: &[PathBuf], config: &Config, context: &Context) -> Result<Self> {
        let mut plan = Plan::new(config);
        for path in paths {
            plan.add_typed(path)?;
        }
        // What a README shows is not deployed.
        plan.leave_out(|input| !input.named && folder::is_prose(Path::new(&*input.name)));
        context.console.diagnostics(&plan.warnings);

        let reader = Reader::new(config, paths);
        let units = plan.into_units()?;
        let objects = units.par_iter().map(|unit| reader.read(unit));
        let manifests = Self(objects.collect::<Result<_, _>>()?);

        let holds_nothing = |own: &Objects| {
            let samples = &own.samples;
            samples.readable.is_empty()
                && samples.unreadable.is_empty()
                && samples.unrendered.is_empty()
        };
        if manifests.0.iter().all(holds_nothing) {
            let error = Diagnostic::error("--manifests leads to no manifest");
            return Err(error
                .hint("name the folder that holds what you deploy")
                .into());
        }
        Ok(manifests)
    }

    pub fn under<'a>(&'a self, comparison: &'a Comparison) -> Effects<'a> {
        let upgrade = Upgrade::new(&comparison.old, &comparison.new, &comparison.changes);
        Effects::on(&self.0, &upgrade)
    }

    /// Warns of all that could not be read, and counts what of it may hold the catalog's kinds.
    pub fn report_unread(&self, catalog: &Catalog, context: &Context) -> usize {
        let mut passed_over = PassedOver::default();
        let mut unread = Vec::new();
        for Objects { samples, .. } in &self.0 {
            passed_over.append(PassedOver::among(samples, catalog));
            let all = samples.unreadable.iter().chain(&samples.unrendered);
            let own = all.filter(|sample| {
                sample.concerns_any_set_of(catalog) && !sample.is_template_of_chart()
            });
            unread.extend(own.map(|sample| {
                let warning = sample.error.clone().into_warning();
                warning.hint("its objects were not checked, so --fail-on cannot pass")
            }));
        }

        context.console.diagnostics(&passed_over.warnings());
        context.console.diagnostics(&unread);
        unread.len()
    }

    pub fn extent(&self, checked: usize) -> String {
        let all: usize = self.0.iter().map(|own| own.samples.readable.len()).sum();
        let mut words = format!("Checked {}", count(checked, "manifest"));
        if all > checked {
            words += &format!(
                ", and skipped {} of other kinds or versions",
                thousands(all - checked)
            );
        }
        words
    }
}
