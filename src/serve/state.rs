//! What the preview shows at one moment.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::visible;
use serde_json::{Value, json};

use super::vanished::{self, Vanished};
use crate::site::Site;
use crate::view::urls;

/// Every open page asks for the warnings several times a second.
const MOST_WARNINGS: usize = 100;

/// What one build of the preview gives.
#[derive(Clone, Default)]
pub struct Sites {
    /// The last sites that could be built, by the folders that they fill. One fills the root.
    pub by_root: BTreeMap<String, Arc<Site>>,
    /// Why a project of many gives no site, by its folder.
    pub errors_by_root: BTreeMap<String, Vec<Diagnostic>>,
    pub warnings: Vec<Diagnostic>,
}

/// What a reader of a site of many projects can ask the preview to load.
pub enum Demand {
    /// All pages of the project with this name.
    Project(String),
    /// The root pages of every project, from which the search and the schemas are made.
    Overview,
}

#[derive(Clone)]
pub struct State {
    pub sites: Arc<Sites>,
    /// This differs after each save, even across restarts, so a page can tell that it is stale.
    pub build: String,
    /// Why the files on disk do not give a site. It is empty while they do.
    pub errors: Vec<Diagnostic>,
    pub vanished: Vec<Vanished>,
}

impl Sites {
    pub fn of_one(site: Site, warnings: Vec<Diagnostic>) -> Self {
        Self {
            by_root: BTreeMap::from([(String::new(), Arc::new(site))]),
            errors_by_root: BTreeMap::new(),
            warnings,
        }
    }

    /// Returns the one project, or the hub of many.
    pub fn top(&self) -> &Site {
        &self.by_root[""]
    }

    /// Lists each of its sites with the one that fills the same folder in `other`.
    pub fn beside<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Arc<Site>, &'a Arc<Site>)> {
        let all = self.by_root.iter();
        all.filter_map(|(root, site)| Some((site, other.by_root.get(root)?)))
    }
}

impl State {
    pub fn of(sites: Sites) -> Self {
        let build = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos()
            .to_string();
        Self {
            sites: Arc::new(sites),
            build,
            errors: Vec::new(),
            vanished: Vec::new(),
        }
    }

    /// Returns the state after a rebuild that worked.
    pub fn followed_by(&self, sites: Sites) -> Self {
        let pairs = self.sites.beside(&sites);
        let vanished =
            pairs.flat_map(|(old, new)| vanished::after_rebuild(&self.vanished, old, new));
        Self {
            vanished: vanished.collect(),
            ..Self::of(sites)
        }
    }

    /// Returns the site that has the file at `path`. For a vanished kind, that is an earlier one.
    pub fn site_for(&self, path: &str) -> &Site {
        let in_folder = format!("{path}/");
        let mut vanished = self.vanished.iter();
        match vanished.find(|vanished| in_folder.starts_with(&vanished.folder())) {
            Some(vanished) => &vanished.site,
            None => self
                .sites
                .by_root
                .get(&first_folder(path))
                .map_or(self.sites.top(), AsRef::as_ref),
        }
    }

    /// Says what must be loaded before the file at `path` can be served.
    pub fn unmet_demand(&self, path: &str) -> Option<Demand> {
        let Sites {
            by_root,
            errors_by_root,
            ..
        } = &*self.sites;
        let members = self.sites.top().members().iter();
        let mut untried = members.filter(|member| !errors_by_root.contains_key(&member.url("")));

        if urls::is_made_of_all_projects(path) {
            return untried
                .any(|member| member.parts.is_none())
                .then_some(Demand::Overview);
        }
        let root = first_folder(path);
        let member =
            untried.find(|member| member.url("") == root && !by_root.contains_key(&root))?;
        Some(Demand::Project(member.name.clone()))
    }

    /// Names the project of `path`, if it has no pages since it could not be loaded.
    pub fn failed_project_at<'p>(&self, path: &'p str) -> Option<&'p str> {
        let root = first_folder(path);
        let has_failed = self.sites.errors_by_root.contains_key(&root)
            && !self.sites.by_root.contains_key(&root);
        path.split('/').next().filter(|_| has_failed)
    }

    /// Says why the project of `path` has no pages at all, if that is so.
    pub fn errors_in_place_of(&self, path: &str) -> Option<&[Diagnostic]> {
        if self.unmet_demand(path).is_some() && !self.errors.is_empty() {
            return Some(&self.errors);
        }
        let name = self.failed_project_at(path)?;
        Some(&self.sites.errors_by_root[&urls::project(name)])
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.vanished.iter().map(Vanished::warning).collect()
    }

    /// Returns what open pages poll for. `error` covers every page, or those in `only_in`.
    pub fn to_json(&self) -> Value {
        let Sites {
            by_root,
            errors_by_root,
            warnings,
        } = &*self.sites;
        let mut json = json!({
            "build": self.build,
            "error": overlay_text(&self.errors),
            "warnings": Vec::from_iter(warnings.iter().take(MOST_WARNINGS).map(text_of)),
            "warning_count": warnings.len(),
        });

        let mut local_errors = self.warnings();
        let mut folders = Vec::from_iter(self.vanished.iter().map(Vanished::folder));
        // A project without pages shows its errors in their place.
        for (root, errors) in errors_by_root
            .iter()
            .filter(|(root, _)| by_root.contains_key(*root))
        {
            local_errors.extend_from_slice(errors);
            folders.push(root.clone());
        }
        if self.errors.is_empty() && !folders.is_empty() {
            json["error"] = overlay_text(&local_errors).into();
            json["only_in"] = folders.into();
        }
        json
    }
}

/// Returns `keda/` for `keda` and for `keda/index.html`.
fn first_folder(path: &str) -> String {
    urls::project(path.split('/').next().unwrap_or_default())
}

pub fn overlay_text(diagnostics: &[Diagnostic]) -> Option<String> {
    let messages: Vec<String> = diagnostics.iter().map(text_of).collect();
    (!messages.is_empty()).then(|| messages.join("\n\n"))
}

fn text_of(diagnostic: &Diagnostic) -> String {
    visible(&diagnostic.to_string()).into_owned()
}
