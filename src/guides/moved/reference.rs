//! Leads from the anchors of an old API reference to the kinds and fields of the site.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use clap::ValueEnum;
use crdbook_core::model::Catalog;
use crdbook_project::config::{Config, OldTool};
use crdbook_project::guides::OldReference;

use crate::reference::anchor_targets;

/// The address in the site for each anchor, which is in lower case.
type Table = BTreeMap<String, String>;

/// Each table takes a plan of the whole reference, so it waits until it is needed.
pub struct ReferenceAnchors<'a> {
    pub source: &'a OldReference,
    catalog: &'a Catalog,
    config: &'a Config,
    of_its_tool: OnceLock<Arc<Table>>,
    of_any_tool: OnceLock<Table>,
}

impl<'a> ReferenceAnchors<'a> {
    pub fn new(source: &'a OldReference, catalog: &'a Catalog, config: &'a Config) -> Self {
        Self {
            source,
            catalog,
            config,
            of_its_tool: OnceLock::new(),
            of_any_tool: OnceLock::new(),
        }
    }

    /// Lists the anchors that the file had.
    pub fn table(&self) -> &Arc<Table> {
        let make = || Arc::new(self.of_tools(self.source.tool.as_slice()));
        self.of_its_tool.get_or_init(make)
    }

    /// A link may be older than the file's last change of tool.
    pub fn address_of(&self, anchor: &str) -> Option<&str> {
        let anchor = anchor.to_lowercase();
        let of_any_tool = || {
            self.of_any_tool
                .get_or_init(|| self.of_tools(OldTool::value_variants()))
        };
        self.table()
            .get(&anchor)
            .or_else(|| of_any_tool().get(&anchor))
            .map(String::as_str)
    }

    fn of_tools(&self, tools: &[OldTool]) -> Table {
        let own_kinds = self.catalog.select(&self.source.kinds, &[]);
        anchor_targets(&own_kinds, &self.config.markdown, tools)
    }
}
