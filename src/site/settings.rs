//! The variable `site`, which every template of a site has.

use std::collections::BTreeMap;

use serde::Serialize;

use crdbook_analysis::history::History;
use crdbook_core::model::Catalog;
use crdbook_project::config::Config;

use super::repository::RepositoryLinks;
use crate::theme::{self, Theme};
use crate::view::urls;

/// All addresses but `base_url` start at the site's root.
#[derive(Serialize)]
pub struct SiteVariables {
    title: String,
    base_url: Option<String>,
    accent: Option<String>,
    logo: Option<String>,
    logo_dark: Option<String>,
    favicon: Option<String>,
    repository: Option<RepositoryVariables>,
    /// The addresses of the user's own style sheets.
    css: Vec<String>,
    /// The address of each asset, by its name.
    assets: BTreeMap<String, String>,
    changes_url: Option<&'static str>,
    coverage_url: Option<&'static str>,
    /// The names of the channels.
    channels: Vec<String>,
}

#[derive(Serialize)]
struct RepositoryVariables {
    url: String,
    /// Words such as "GitHub".
    label: &'static str,
}

impl SiteVariables {
    pub fn new(
        config: &Config,
        theme: &Theme,
        history: &History,
        catalog: &Catalog,
        repository: Option<&RepositoryLinks>,
    ) -> Self {
        let settings = &config.site;
        let assets: BTreeMap<String, String> = theme
            .assets
            .iter()
            .map(|(name, asset)| (name.clone(), urls::encode(&asset.url).into_owned()))
            .collect();

        let [logo, logo_dark, favicon] =
            theme::images(settings).map(|image| assets.get(&image?.name).cloned());

        Self {
            title: config.title().to_owned(),
            base_url: settings.base_url.clone(),
            accent: settings.accent.clone(),
            logo,
            logo_dark,
            favicon,
            repository: repository.map(|repository| RepositoryVariables {
                url: repository.url.clone(),
                label: repository.label(),
            }),
            css: theme::style_sheets(settings)
                .filter_map(|sheet| assets.get(&sheet.name).cloned())
                .collect(),
            changes_url: (!history.entries.is_empty()).then_some(urls::CHANGES),
            coverage_url: settings.coverage.then_some(urls::COVERAGE),
            channels: Vec::from_iter(
                catalog
                    .channels()
                    .iter()
                    .map(|channel| channel.name.clone()),
            ),
            assets,
        }
    }
}
