//! The arguments with which `explain`, `example` and `mcp` find their kinds.

use crdbook_core::diagnostic::Result;
use crdbook_core::model::lookup;
use crdbook_project::load;
use crdbook_project::project::Selection;

use super::apis::{self, Apis};
use super::options::BesideSources;
use super::{Context, summary};

#[derive(clap::Args)]
pub struct ApiSources {
    /// Where the CRDs are, as for `build`; repeat it for more
    #[arg(short = 'f', long = "filename", value_name = "SOURCE")]
    sources: Vec<String>,
    #[command(flatten)]
    beside_sources: BesideSources,
}

#[derive(clap::Args)]
pub struct KindOptions {
    /// Use this version, not the highest served one
    #[arg(long, value_name = "GROUP/VERSION")]
    api_version: Option<String>,
    #[command(flatten)]
    sources: ApiSources,
}

impl ApiSources {
    pub fn selection(&self, context: &Context) -> Result<Selection> {
        let selection = context.selection(&self.sources)?;
        self.beside_sources.apply_to(selection)
    }
}

impl KindOptions {
    pub fn api_version(&self) -> Option<&str> {
        self.api_version.as_deref()
    }

    /// Loads enough to find the kind with which `subject` starts. Without a subject, it loads all.
    pub fn load(&self, subject: Option<&str>, context: &Context) -> Result<Apis> {
        let selection = self.sources.selection(context)?;
        let names = subject.map(lookup::names_in).unwrap_or_default();

        let loaded = match (&selection.projects[..], names.first()) {
            ([only], Some(kind))
                if selection.hub.is_none()
                    && only.channels.is_empty()
                    && !only.shows_a_release() =>
            {
                load::load_for_one_kind(kind, only, |catalog| {
                    apis::kind_in(catalog, &names, self.api_version()).is_ok()
                })?
            }
            (projects, _) => load::of_all_projects(projects)?,
        };
        context.console.diagnostics(&loaded.warnings);
        if let Some(pins) = summary::pins(&selection.projects) {
            context.console.say(&pins);
        }

        let config = selection.common_settings();
        Ok(Apis {
            shown: config.with_all_fields(&loaded.catalog.with_channels_shown()),
            real: loaded.catalog,
            owners: loaded.owners,
        })
    }
}
