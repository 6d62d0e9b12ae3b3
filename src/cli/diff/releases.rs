//! Finds the release that brought each effect of an upgrade.
//!
//! It halves the releases in between, so that it reads only a few of them.

use crdbook_analysis::affected::Affected;
use crdbook_core::diagnostic::{Diagnostic, Failure};
use crdbook_core::model::Catalog;
use crdbook_project::load::Loader;
use crdbook_project::load::releases::{ReleaseList, Wanted};
use crdbook_project::project::Project;
use rayon::prelude::*;

use super::sides::Comparison;
use crate::cli::Context;

struct Search<'a> {
    old: &'a Catalog,
    list: &'a ReleaseList,
    project: &'a Project,
    loader: Loader,
}

/// Does nothing unless both sides are releases of the project, and the new one is the later.
pub fn find_for(
    affected: &mut [Affected<'_>],
    comparison: &Comparison,
    project: &Project,
    context: &Context,
) {
    let (Some(old), Some(new)) = (&comparison.old_release, &comparison.new_release) else {
        return;
    };
    if affected.is_empty() || !project.has_history() {
        return;
    }
    let list = match ReleaseList::of(project, Wanted::Between(old, new)) {
        Ok(list) => list,
        Err(failure) => return warn_if_passing(failure, context),
    };

    let names = Vec::from_iter(list.names().skip_while(|name| name != old).skip(1));
    let Some(last) = names.iter().position(|name| name == new) else {
        return;
    };
    let search = Search {
        old: &comparison.old,
        list: &list,
        project,
        loader: Loader::default(),
    };

    // Two sources may only look like the project's releases, by their names.
    if let Some(newest) = search.read(new) {
        let all = affected.par_iter_mut();
        let confirmed = all.filter(|own| own.happens_between(search.old, &newest));
        search.among(&names[..last], new, confirmed.collect());
    }
}

/// Any other failure means that the project has no releases of these names.
fn warn_if_passing(failure: Failure, context: &Context) {
    if let Some(error) = failure.into_first_error().filter(Diagnostic::may_pass) {
        let warning = error.into_warning();
        context
            .console
            .report(warning.hint("so the report cannot say which release brought a change"));
    }
}

impl Search<'_> {
    /// Each effect has happened by the release `latest`, and perhaps by one of the `earlier` ones.
    fn among(&self, earlier: &[&str], latest: &str, effects: Vec<&mut Affected<'_>>) {
        let middle = earlier.len() / 2;
        let Some(name) = earlier.get(middle).filter(|_| !effects.is_empty()) else {
            for affected in effects {
                affected.release = Some(latest.to_owned());
            }
            return;
        };
        let (before, after) = (&earlier[..middle], &earlier[middle + 1..]);

        // The history skips a release that cannot be read, too.
        let Some(catalog) = self.read(name) else {
            return self.among(&[before, after].concat(), latest, effects);
        };
        let (by_then, later) = effects
            .into_par_iter()
            .partition(|own| own.happens_between(self.old, &catalog));
        self.among(before, name, by_then);
        self.among(after, latest, later);
    }

    fn read(&self, name: &str) -> Option<Catalog> {
        let release = self.list.read(name, self.project, &self.loader).ok()?;
        Some(release.sources.catalog)
    }
}
