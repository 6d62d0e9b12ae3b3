//! Leads from the anchors of an old API reference to the kinds and fields of the site.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use clap::ValueEnum;
use crdbook_core::model::Catalog;
use crdbook_project::config::{Config, OldTool};
use crdbook_project::guides::OldReference;
use crdbook_project::loaded::LoadedProject;

use crate::reference::{AnchorTarget, anchor_targets};

/// The places in the site for each anchor, which is in lower case.
type Table = BTreeMap<String, Vec<AnchorTarget>>;

/// Each table takes a plan of the whole reference, so it waits until it is needed.
pub struct ReferenceAnchors<'a> {
    pub source: &'a OldReference,
    catalog: &'a Catalog,
    config: &'a Config,
    of_its_tool: OnceLock<Table>,
    addresses: OnceLock<Arc<BTreeMap<String, String>>>,
    of_any_tool: OnceLock<Table>,
}

impl<'a> ReferenceAnchors<'a> {
    pub fn of_all(project: &'a LoadedProject) -> Vec<Self> {
        let all = project.guides.old_references.iter().map(|source| Self {
            source,
            catalog: &project.content.shown,
            config: &project.config,
            of_its_tool: OnceLock::new(),
            addresses: OnceLock::new(),
            of_any_tool: OnceLock::new(),
        });
        all.collect()
    }

    /// Returns an address in the site for each anchor that the file had.
    pub fn table(&self) -> Arc<BTreeMap<String, String>> {
        let first_places = || {
            let all = self.of_its_tool().iter();
            Arc::new(
                all.map(|(anchor, places)| (anchor.clone(), places[0].address.clone()))
                    .collect(),
            )
        };
        Arc::clone(self.addresses.get_or_init(first_places))
    }

    /// Of several kinds that have a type, this picks the one that the linking page is about.
    pub fn address_of(&self, anchor: &str, page_name: &str, page_text: &str) -> Option<&str> {
        let anchor = anchor.to_lowercase();
        // A link may be older than the file's last change of tool.
        let of_any_tool = || {
            self.of_any_tool
                .get_or_init(|| self.of_tools(OldTool::value_variants()))
        };
        let places = self
            .of_its_tool()
            .get(&anchor)
            .or_else(|| of_any_tool().get(&anchor))?;

        let page_name = page_name.to_lowercase().replace(['-', '_'], "");
        let best = places.iter().min_by_key(|place| {
            let is_in_name = page_name.contains(&place.kind.to_lowercase());
            Reverse((
                is_in_name.then_some(place.kind.len()),
                page_text.matches(&place.kind).count(),
            ))
        });
        best.map(|place| place.address.as_str())
    }

    fn of_its_tool(&self) -> &Table {
        self.of_its_tool
            .get_or_init(|| self.of_tools(self.source.tool.as_slice()))
    }

    fn of_tools(&self, tools: &[OldTool]) -> Table {
        let own_kinds = self.catalog.select(&self.source.kinds, &[]);
        anchor_targets(&own_kinds, &self.config.markdown, tools)
    }
}
