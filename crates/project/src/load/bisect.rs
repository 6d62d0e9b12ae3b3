//! Finds the release that brought each effect of an upgrade.
//!
//! It halves the releases in between, so that it reads only a few of them.

use crdbook_analysis::affected::Affected;
use crdbook_core::diagnostic::Result;
use crdbook_core::model::Catalog;
use rayon::prelude::*;

use crate::load::Loader;
use crate::load::releases::{ReleaseList, Wanted};
use crate::project::Project;

/// The two sides of an upgrade, by the names of their releases.
pub struct Span<'a> {
    pub old: &'a str,
    pub new: &'a str,
    pub old_catalog: &'a Catalog,
}

struct Search<'a> {
    old: &'a Catalog,
    list: &'a ReleaseList,
    project: &'a Project,
    loader: Loader,
}

/// Does nothing unless both sides are releases of the project, and the new one is the later.
pub fn name_releases(
    affected: &mut [Affected<'_>],
    span: &Span<'_>,
    project: &Project,
) -> Result<()> {
    let Span {
        old,
        new,
        old_catalog,
    } = *span;
    if affected.is_empty() || !project.has_history() {
        return Ok(());
    }
    let list = ReleaseList::of(project, Wanted::Between(old, new))?;

    let names = Vec::from_iter(list.names().skip_while(|name| *name != old).skip(1));
    let Some(last) = names.iter().position(|name| *name == new) else {
        return Ok(());
    };
    let search = Search {
        old: old_catalog,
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
    Ok(())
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
