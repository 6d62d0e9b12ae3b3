//! Finds the kinds that two projects define differently.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdbook_analysis::diff;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Kind, KindKey};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::first_few;

use crate::config::Config;

const MOST_NAMED: usize = 3;

/// The kinds that one project documents.
pub struct ProjectKinds<'a> {
    pub config: &'a Config,
    pub catalog: Catalog,
}

struct Rivalry<'a> {
    first: &'a str,
    second: &'a str,
    kind: String,
}

/// Gives one warning for each pair of projects.
pub fn warnings(projects: &[ProjectKinds<'_>]) -> Vec<Diagnostic> {
    let mut first_copies = BTreeMap::<KindKey<'_>, (&ProjectKinds<'_>, &Arc<Kind>)>::new();
    let mut rivalries = Vec::new();
    for project in projects {
        for kind in project.catalog.kinds() {
            let (owner, first_copy) = *first_copies.entry(kind.key()).or_insert((project, kind));
            if !std::ptr::eq(owner, project) && differ(first_copy, kind) {
                rivalries.push(Rivalry {
                    first: owner.name(),
                    second: project.name(),
                    kind: format!("{} ({})", kind.name, kind.group),
                });
            }
        }
    }

    let by_pair = group_by(&rivalries, |rivalry| (rivalry.first, rivalry.second));
    by_pair.iter().map(|alike| warning(alike)).collect()
}

fn differ(first: &Arc<Kind>, second: &Arc<Kind>) -> bool {
    let alone = |kind| Catalog::new(vec![Arc::clone(kind)]);
    diff::count(&alone(first), &alone(second)) > 0
}

fn warning(rivalries: &[&Rivalry<'_>]) -> Diagnostic {
    let Rivalry { first, second, .. } = rivalries[0];
    let kinds = Vec::from_iter(rivalries.iter().map(|rivalry| rivalry.kind.as_str()));
    let kinds = first_few(&kinds, MOST_NAMED);
    Diagnostic::warning(format!(
        "the projects {first} and {second} define {kinds} differently"
    ))
    .hint(format!(
        "{first} comes first in the config, so it gives the schema, and manifests are judged by it"
    ))
}

impl ProjectKinds<'_> {
    fn name(&self) -> &str {
        self.config.name.as_deref().unwrap_or_default()
    }
}
