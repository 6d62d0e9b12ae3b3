//! The variable `site`, which every template of a site has.

use std::collections::BTreeMap;

use crdbook_analysis::history::History;
use crdbook_project::loaded::LoadedProject;
use serde::Serialize;

use crate::theme::{self, ExtraAsset, Theme};
use crate::view::repository::RepositoryLinks;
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
        project: &LoadedProject,
        theme: &Theme,
        history: &History,
        base_url: Option<&str>,
    ) -> Self {
        let settings = &project.config.site;
        let repository = project.repository.as_ref().map(RepositoryLinks::new);
        let channels = project.content.everything.channels().iter();
        let assets: BTreeMap<String, String> = theme
            .assets
            .iter()
            .map(|(name, asset)| (name.clone(), urls::encode(&asset.url).into_owned()))
            .collect();

        let url_of = |asset: ExtraAsset<'_>| assets.get(&asset.name).cloned();
        let images = theme::images(settings);

        Self {
            title: project.config.title().to_owned(),
            base_url: base_url.map(str::to_owned),
            accent: settings.accent.clone(),
            logo: images.logo.and_then(url_of),
            logo_dark: images.logo_dark.and_then(url_of),
            favicon: images.favicon.and_then(url_of),
            repository: repository.map(|repository| RepositoryVariables {
                url: repository.url.to_owned(),
                label: repository.label(),
            }),
            css: theme::style_sheets(settings).filter_map(url_of).collect(),
            changes_url: (!history.entries.is_empty()).then_some(urls::CHANGES),
            coverage_url: settings.coverage.then_some(urls::COVERAGE),
            channels: channels.map(|channel| channel.name.clone()).collect(),
            assets,
        }
    }
}
