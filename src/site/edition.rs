//! One full set of pages: that of the current sources, or that of a release.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use crdbook_core::model::{Catalog, Kind, Release, Version};
use crdbook_project::config::Config;

use super::parts::Parts;
use super::search::Script;
use crate::guides::{Guide, Guides, Redirect};
use crate::view::mentions::KindAddresses;
use crate::view::types::TypeIndex;
use crate::view::urls;

pub struct Edition {
    /// What its paths start with.
    pub prefix: String,
    /// The name of its release. The current sources have none.
    pub release: Option<String>,
    /// Whether its release is newer than the pinned one.
    pub is_ahead_of_pin: bool,
    /// Whether the root pages show this very release, so that its own only lead there.
    pub leads_to_root: bool,
    /// Its guides and samples. Today's may be wrong for a release, so that has only those of its tag, or none.
    pub parts: Option<Arc<Parts>>,
    pub shown: Catalog,
    /// The catalog with every kind and field, of which `shown` is a part.
    pub complete: Catalog,
    pub types: TypeIndex,
    pub kind_addresses: KindAddresses,
    /// The names that kinds of several groups have.
    pub shared_names: BTreeSet<String>,
    /// They are kept only if they are asked for one at a time.
    pub search_scripts: OnceLock<Vec<Script>>,
}

/// What the page of one version of a kind is about.
#[derive(Clone)]
pub struct Subject {
    pub edition: Arc<Edition>,
    pub kind: Arc<Kind>,
    /// Which of the kind's versions it is.
    pub place_of_version: usize,
}

/// The JSON Schema of a version in one set. It takes the hidden fields, which are still valid.
pub struct SchemaFile<'a> {
    /// The main set has no name.
    pub channel: Option<&'a str>,
    /// The path starts at the edition's root.
    pub path: String,
    pub kind: &'a Kind,
    pub version: &'a Version,
}

impl Edition {
    pub fn current(parts: &Arc<Parts>) -> Self {
        let content = &parts.project.content;
        Self {
            parts: Some(Arc::clone(parts)),
            ..Self::new(None, content.shown.clone(), &content.everything)
        }
    }

    pub fn of_release(release: &Release, config: &Config) -> Self {
        let complete = &release.catalog;
        Self::new(Some(release), config.shown(complete), complete)
    }

    fn new(release: Option<&Release>, shown: Catalog, complete: &Catalog) -> Self {
        Self {
            prefix: release.map(urls::release).unwrap_or_default(),
            release: release.map(|release| release.name.clone()),
            is_ahead_of_pin: false,
            leads_to_root: false,
            parts: None,
            complete: complete.clone(),
            types: TypeIndex::of(&shown),
            kind_addresses: KindAddresses::of(&shown),
            shared_names: shared_names(&shown),
            shown,
            search_scripts: OnceLock::new(),
        }
    }

    pub fn guides(&self) -> Option<&Guides> {
        self.parts.as_ref().map(|parts| &parts.guides)
    }

    /// Lists the paths from the site's root that lead into it.
    pub fn redirects(&self) -> impl Iterator<Item = (&String, &Redirect)> {
        self.guides()
            .into_iter()
            .flat_map(|guides| &guides.redirects)
    }

    pub fn is_current(&self) -> bool {
        self.release.is_none()
    }

    /// Turns an address that starts at this edition's root into one that starts at the site's.
    pub fn url(&self, inside: &str) -> String {
        format!("{}{inside}", urls::encode(&self.prefix))
    }

    pub fn search_folder(&self) -> String {
        format!("{}{}", self.prefix, urls::SEARCH)
    }
}

fn shared_names(catalog: &Catalog) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    let names = catalog.kinds().iter().map(|kind| &kind.name);
    names.filter(|name| !seen.insert(*name)).cloned().collect()
}

impl Subject {
    pub fn version(&self) -> &Version {
        &self.kind.versions[self.place_of_version]
    }

    /// Lists the guides of its edition that use its kind.
    pub fn guides_using(&self) -> &[Arc<Guide>] {
        self.edition
            .guides()
            .map_or(&[], |guides| guides.using(&self.kind))
    }

    pub fn notes(&self) -> Option<&Guide> {
        self.edition.guides()?.notes(&self.kind)
    }

    /// Lists its JSON Schemas: one for each set that has the version, with the main set first.
    pub fn schemas(&self) -> Vec<SchemaFile<'_>> {
        let main = &self.edition.complete;
        let channels = main.channels().iter();
        let named = channels.map(|channel| (Some(channel.name.as_str()), &channel.catalog));

        let sets = std::iter::once((None, main)).chain(named);
        let files = sets.filter_map(|(channel, set)| {
            let kind = set.get(self.kind.key())?;
            let version = kind.version(&self.version().name)?;
            let path = match channel {
                Some(name) => urls::channel_schema(name, kind, version),
                None => urls::schema(kind, version),
            };
            Some(SchemaFile {
                channel,
                path,
                kind,
                version,
            })
        });
        files.collect()
    }
}
