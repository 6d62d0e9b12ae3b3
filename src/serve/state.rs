//! What the preview shows at one moment.

use std::sync::Arc;
use std::time::SystemTime;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::visible;
use serde_json::{Value, json};

use super::vanished::{self, Vanished};
use crate::site::Site;

/// Every open page asks for the warnings several times a second.
const MOST_WARNINGS: usize = 100;

#[derive(Clone)]
pub struct State {
    /// The last site that could be built.
    pub site: Arc<Site>,
    /// This differs for each site, even across restarts, so a page can tell that it is stale.
    pub build: String,
    /// Why the files on disk do not give a site. It is empty while they do.
    pub errors: Vec<Diagnostic>,
    pub vanished: Vec<Vanished>,
    /// The warnings of the last site, as the browser shows them.
    warning_texts: Arc<[String]>,
    warning_count: usize,
}

impl State {
    pub fn of(site: Site, warnings: &[Diagnostic]) -> Self {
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
            warning_texts: warnings.iter().take(MOST_WARNINGS).map(text_of).collect(),
            warning_count: warnings.len(),
        }
    }

    /// Returns the state after a rebuild that worked.
    pub fn followed_by(&self, site: Site, warnings: &[Diagnostic]) -> Self {
        let vanished = vanished::after_rebuild(&self.vanished, &self.site, &site);
        Self {
            vanished,
            ..Self::of(site, warnings)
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
        let mut json = json!({
            "build": self.build,
            "error": overlay_text(&self.errors),
            "warnings": *self.warning_texts,
            "warning_count": self.warning_count,
        });
        if self.errors.is_empty() && !self.vanished.is_empty() {
            json["error"] = overlay_text(&self.warnings()).into();
            json["only_in"] = self.vanished.iter().map(Vanished::folder).collect();
        }
        json
    }
}

fn overlay_text(diagnostics: &[Diagnostic]) -> Option<String> {
    let messages: Vec<String> = diagnostics.iter().map(text_of).collect();
    (!messages.is_empty()).then(|| messages.join("\n\n"))
}

fn text_of(diagnostic: &Diagnostic) -> String {
    visible(&diagnostic.to_string()).into_owned()
}
