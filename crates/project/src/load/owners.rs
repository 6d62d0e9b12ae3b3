//! Tells which of many projects documents a kind.

use crdbook_core::model::{Catalog, KindKey};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::HashMap;

use crate::config::Config;

/// It has the name of a project for each kind.
#[derive(Default)]
pub struct Owners(HashMap<Fingerprint, String>);

impl Owners {
    /// A kind that an earlier project has stays with that one.
    pub(super) fn add(&mut self, config: &Config, catalog: &Catalog) {
        let Some(name) = &config.name else {
            return;
        };
        for kind in catalog.sets().flat_map(Catalog::kinds) {
            let owner = self.0.entry(Fingerprint::of(&kind.key()));
            owner.or_insert_with(|| name.clone());
        }
    }

    /// Returns `None` where the config has no `projects`.
    pub fn of(&self, kind: KindKey<'_>) -> Option<&str> {
        self.0.get(&Fingerprint::of(&kind)).map(String::as_str)
    }
}
