//! What the preview shows at one moment.

use std::sync::Arc;
use std::time::SystemTime;

use serde_json::{Value, json};

use super::vanished::{self, Vanished};
use crate::diagnostic::Diagnostic;
use crate::site::Site;
use crate::text::visible;

#[derive(Clone)]
pub struct State {
    /// The last site that could be built.
    pub site: Arc<Site>,
    /// This differs for each site, even across restarts, so a page can tell that it is stale.
    pub build: String,
    /// Why the files on disk do not give a site. It is empty while they do.
    pub errors: Vec<Diagnostic>,
    pub vanished: Vec<Vanished>,
}

impl State {
    pub fn of(site: Site) -> Self {
        let build = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos()
            .to_string();
        Self {
            site: Arc::new(site),
            build,
            errors: Vec::new(),
            vanished: Vec::new(),
        }
    }

    /// Returns the state after a rebuild that worked.
    pub fn followed_by(&self, site: Site) -> Self {
        let vanished = vanished::after_rebuild(&self.vanished, &self.site, &site);
        Self {
            vanished,
            ..Self::of(site)
        }
    }

    /// Returns the site that has the file at `path`. For a vanished kind, that is an earlier one.
    pub fn site_for(&self, path: &str) -> &Site {
        let in_folder = format!("{path}/");
        let vanished = self
            .vanished
            .iter()
            .find(|vanished| in_folder.starts_with(&vanished.folder()));
        vanished.map_or(&self.site, |vanished| &vanished.site)
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.vanished.iter().map(Vanished::warning).collect()
    }

    /// Returns what open pages poll for. `error` covers every page, or those in `only_in`.
    pub fn to_json(&self) -> Value {
        if self.errors.is_empty() && !self.vanished.is_empty() {
            let folders: Vec<String> = self.vanished.iter().map(Vanished::folder).collect();
            let error = overlay_text(&self.warnings());
            return json!({"build": self.build, "error": error, "only_in": folders});
        }
        json!({"build": self.build, "error": overlay_text(&self.errors)})
    }
}

fn overlay_text(diagnostics: &[Diagnostic]) -> Option<String> {
    let messages: Vec<String> = diagnostics.iter().map(Diagnostic::to_string).collect();
    (!messages.is_empty()).then(|| visible(&messages.join("\n\n")).into_owned())
}
