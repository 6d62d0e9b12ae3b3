//! Keeps the pages of a kind that a save took out of a file which is still there.
//!
//! That may be a slip, such as an emptied file, so the reader gets a message and not "Page not
//! found". It may also be meant, so the rest of the preview goes on.

use std::path::Path;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Kind;
use crdbook_project::source::is_rendered;

use crate::site::Site;
use crate::view::urls;

#[derive(Clone)]
pub struct Vanished {
    kind: Arc<Kind>,
    /// The last site that had the kind.
    pub site: Arc<Site>,
}

impl Vanished {
    /// Returns what the paths of the kind's pages start with.
    pub fn folder(&self) -> String {
        format!("{}{}", self.site.root(), urls::kind_folder(&self.kind))
    }

    pub fn warning(&self) -> Diagnostic {
        Diagnostic::warning(format!(
            "{} is no longer defined, so its pages show it as it last was",
            self.kind.name
        ))
        .in_file(self.kind.origin.file.clone())
        .hint("if it was renamed or removed on purpose, all is well: `crdbook build` leaves it out")
    }

    fn is_missing_from(&self, site: &Site) -> bool {
        has_file(&self.kind) && lacks(site, &self.kind)
    }
}

pub fn has_lost_files(old: &Site, new: &Site) -> bool {
    let mut kinds = old.project().content.shown.kinds().iter();
    old.project().reading_settings == new.project().reading_settings
        && kinds.any(|kind| lacks(new, kind) && !has_file(kind))
}

/// Lists the kinds that `new` lacks, whether they vanished earlier or `old` still had them.
pub fn after_rebuild(earlier: &[Vanished], old: &Arc<Site>, new: &Site) -> Vec<Vanished> {
    // Other sources or exclusions are a choice, and no slip.
    if old.project().reading_settings != new.project().reading_settings {
        return Vec::new();
    }
    let shown_last = old
        .project()
        .content
        .shown
        .kinds()
        .iter()
        .map(|kind| Vanished {
            kind: Arc::clone(kind),
            site: Arc::clone(old),
        });
    earlier
        .iter()
        .filter(|vanished| vanished.site.root() == new.root())
        .cloned()
        .chain(shown_last)
        .filter(|vanished| vanished.is_missing_from(new))
        .collect()
}

fn has_file(kind: &Kind) -> bool {
    let file = &*kind.origin.file;
    Path::new(file).is_file() || is_rendered(file)
}

fn lacks(site: &Site, kind: &Kind) -> bool {
    let mut sets = site.project().content.everything.sets();
    sets.all(|set| set.get(kind.key()).is_none())
}
