//! Says which releases have which pages, so that the page for a wrong address can offer one.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdbook_analysis::history::History;
use serde_json::json;

use super::shards::Script;
use crate::site::edition::Edition;

/// Writes `releases`, which lists each as `[name, folder]` from the oldest on, and `pages`, which gives
/// for each `GROUP/Kind/VERSION` the numbers of the releases that have that page.
pub fn script(history: &History, editions: &[Arc<Edition>]) -> Script {
    let released = history.entries.iter().filter(|entry| entry.is_released);

    let mut releases = Vec::new();
    let mut pages = BTreeMap::<String, Vec<usize>>::new();
    for (number, entry) in released.enumerate() {
        let name = &entry.release.name;
        releases.push((name, &entry.release.folder));

        let edition = editions
            .iter()
            .find(|edition| edition.release.as_ref() == Some(name));
        for kind in edition.into_iter().flat_map(|one| one.shown.kinds()) {
            for version in &kind.versions {
                let page = format!("{}/{}/{}", kind.group, kind.name, version.name);
                pages.entry(page).or_default().push(number);
            }
        }
    }

    let content = json!({ "releases": releases, "pages": pages });
    Script::new("releases", &content.to_string())
}
