//! Loads the kinds as the new config will, to find those that only Go has.

use std::path::Path;

use crdbook_core::model::Catalog;
use crdbook_project::config::{Config, GoKind};
use crdbook_project::discover::Discovery;
use crdbook_project::discover::old_tool::Move;
use crdbook_project::load::Loader;
use crdbook_project::source::Source;

/// Loads what the new config will. The catalog is empty for a chart that needs values.
pub fn load(
    sources: &[String],
    go_folder: Option<&str>,
    go_kinds: &[GoKind],
    here: &Path,
) -> Catalog {
    let mut config = Config::default();
    config.go.sources = Vec::from_iter(go_folder.map(|folder| here.join(folder)));
    config.go.kinds = go_kinds.to_vec();

    let paths = sources.iter().map(|source| here.join(source));
    let sources: Vec<Source> = paths.map(Source::Path).collect();
    // Only this loader notes what each field is called in Go.
    let loaded = Loader::for_lint().for_survey().load(&sources, &config);
    loaded.map(|loaded| loaded.catalog).unwrap_or_default()
}

/// Returns those of the old reference's kinds without a CRD that the Go types can stand in for.
///
/// Such a kind often lies beside the folder of the others, which is then widened.
pub fn kinds_in_go(moved: &mut Move, found: &mut Discovery, here: &Path) -> Vec<String> {
    let mut in_go = Vec::new();
    for name in moved.kinds_without_crd.clone() {
        let own = found.go_folder.as_deref();
        let above = own.and_then(|folder| Some(folder.rsplit_once('/')?.0));
        let mut folders = own.into_iter().chain(above);

        match folders.find(|folder| has_struct(&name, folder, &found.sources, here)) {
            Some(folder) => {
                found.go_folder = Some(folder.to_owned());
                in_go.push(name);
            }
            None => moved.give_up_kind(&name),
        }
    }
    in_go
}

/// One kind that has no struct fails the whole load, so each gets a load of its own.
fn has_struct(name: &str, go_folder: &str, sources: &[String], here: &Path) -> bool {
    GoKind::try_from(name.to_owned()).is_ok_and(|kind| {
        let catalog = load(sources, Some(go_folder), std::slice::from_ref(&kind), here);
        catalog.get(kind.key()).is_some()
    })
}
