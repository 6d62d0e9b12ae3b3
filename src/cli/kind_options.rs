//! The arguments with which `explain` and `example` find their kind.

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::lookup::{self, KindAndPath};
use crdbook_core::model::{Catalog, Kind, Version};
use crdbook_project::load;

use super::options::BesideSources;
use super::{Context, summary};

#[derive(clap::Args)]
pub struct KindOptions {
    /// Where the CRDs are, as for `build`; repeat it for more
    #[arg(short = 'f', long = "filename", value_name = "SOURCE")]
    sources: Vec<String>,
    /// Use this version, not the highest served one
    #[arg(long, value_name = "GROUP/VERSION")]
    api_version: Option<String>,
    #[command(flatten)]
    beside_sources: BesideSources,
}

pub struct Sets {
    /// The main set and its channels, as the API server would get each.
    pub real: Catalog,
    /// All that any of them has, as pages show it.
    pub shown: Catalog,
}

impl KindOptions {
    /// Loads enough to find the kind with which `names` start.
    pub fn load(&self, names: &[String], context: &Context) -> Result<Sets> {
        let selection = context.selection(&self.sources)?;
        let selection = self.beside_sources.apply_to(selection)?;
        let kind = names.first().map_or("", String::as_str);

        let loaded = match &selection.projects[..] {
            [only]
                if selection.hub.is_none()
                    && only.channels.is_empty()
                    && !only.shows_a_release() =>
            {
                load::load_for_one_kind(kind, only, |catalog| self.find(catalog, names).is_ok())?
            }
            projects => load::of_all_projects(projects)?,
        };
        context.console.diagnostics(&loaded.warnings);
        if let Some(pins) = summary::pins(&selection.projects) {
            context.console.say(&pins);
        }

        let config = selection.common_settings();
        Ok(Sets {
            shown: config.with_all_fields(&loaded.catalog.with_channels_shown()),
            real: loaded.catalog,
        })
    }

    pub fn find<'c, 'n>(
        &self,
        catalog: &'c Catalog,
        names: &'n [String],
    ) -> Result<KindAndPath<'c, 'n>, Diagnostic> {
        let group = self.api_version().and_then(|typed| typed.group);
        lookup::kind(catalog, names, group)
    }

    pub fn version_of<'k>(&self, kind: &'k Kind) -> Result<&'k Version, Diagnostic> {
        lookup::version(kind, self.api_version().map(|typed| typed.version))
    }

    fn api_version(&self) -> Option<ApiVersion<'_>> {
        self.api_version.as_deref().map(ApiVersion::parse)
    }
}

/// `GROUP/VERSION` as someone typed it, perhaps without the group.
pub struct ApiVersion<'a> {
    pub group: Option<&'a str>,
    pub version: &'a str,
}

impl<'a> ApiVersion<'a> {
    pub fn parse(text: &'a str) -> Self {
        match text.split_once('/') {
            Some((group, version)) => Self {
                group: Some(group),
                version,
            },
            None => Self {
                group: None,
                version: text,
            },
        }
    }
}
