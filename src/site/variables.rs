//! The variable `site`, which every template of a site has.

use std::collections::BTreeMap;

use crdbook_core::util::text::count;
use crdbook_project::config::Config;
use crdbook_project::loaded::Upgrade;
use serde::Serialize;

use super::parts::Parts;
use crate::theme::{self, ExtraAsset, Theme};
use crate::view::repository::RepositoryLinks;
use crate::view::urls;

/// All addresses but `base_url` start at the site's root.
#[derive(Hash, Serialize)]
pub struct SiteVariables {
    title: String,
    description: Option<String>,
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
    /// The page that says how to use the schemas. The projects of a site share that of their hub.
    schemas_url: String,
    /// The names of the channels.
    channels: Vec<String>,
    /// The name of the release that the readers run.
    pinned: Option<String>,
    /// Beside that, the name of the newest release, if the config says where the others are.
    newest: Option<String>,
    is_newest_unread: bool,
    upgrade: Option<UpgradeVariables>,
    /// Only a site of many projects has this.
    hub: Option<HubVariables>,
}

#[derive(Hash, Serialize)]
pub struct UpgradeVariables {
    /// The name of the newest release that could be read.
    to: String,
    url: &'static str,
    breaking: usize,
    /// Words such as "3 breaking changes".
    summary: String,
}

#[derive(Hash, Serialize)]
struct HubVariables {
    title: String,
    /// The way to its root, which is empty on its own pages.
    root: &'static str,
    /// The name of the project. The hub's own pages have none.
    project: Option<String>,
    /// The tag or the version that the project's source states.
    version: Option<String>,
}

#[derive(Hash, Serialize)]
struct RepositoryVariables {
    url: String,
    /// Words such as "GitHub".
    label: &'static str,
}

impl SiteVariables {
    /// Returns those of a project that is a whole site.
    pub fn new(parts: &Parts, theme: &Theme, has_history: bool) -> Self {
        Self {
            changes_url: has_history.then_some(urls::CHANGES),
            ..Self::with_assets_at("", parts, theme)
        }
    }

    pub fn of_hub(parts: &Parts, theme: &Theme) -> Self {
        let hub = HubVariables {
            title: parts.project.config.title().to_owned(),
            root: "",
            project: None,
            version: None,
        };
        Self {
            hub: Some(hub),
            coverage_url: None,
            ..Self::with_assets_at("", parts, theme)
        }
    }

    pub fn of_member(parts: &Parts, theme: &Theme, has_history: bool, of_hub: &Self) -> Self {
        let hub = HubVariables {
            title: of_hub.title.clone(),
            root: urls::HUB,
            project: parts.project.config.name.clone(),
            version: parts.shown_release().map(str::to_owned),
        };
        Self {
            hub: Some(hub),
            changes_url: has_history.then_some(urls::CHANGES),
            ..Self::with_assets_at(urls::HUB, parts, theme)
        }
    }

    /// `way` leads from the site's root to that of the whole site, which holds `assets/`.
    fn with_assets_at(way: &str, parts: &Parts, theme: &Theme) -> Self {
        let project = &parts.project;
        let settings = &project.config.site;
        let repository = project.repository.as_ref().map(RepositoryLinks::new);
        let channels = project.content.everything.channels().iter();
        let assets: BTreeMap<String, String> = theme
            .assets
            .iter()
            .map(|(name, asset)| (name.clone(), format!("{way}{}", urls::encode(&asset.url))))
            .collect();

        let url_of = |asset: ExtraAsset<'_>| assets.get(&asset.name).cloned();
        let images = theme::images(settings);

        Self {
            title: project.config.title().to_owned(),
            description: project.config.description.clone(),
            base_url: base_url_of(&project.config),
            accent: settings.accent.clone(),
            logo: images.logo.and_then(url_of),
            logo_dark: images.logo_dark.and_then(url_of),
            favicon: images.favicon.and_then(url_of),
            repository: repository.map(|repository| RepositoryVariables {
                url: repository.url.to_owned(),
                label: repository.label(),
            }),
            css: theme::style_sheets(settings).filter_map(url_of).collect(),
            changes_url: None,
            coverage_url: settings.coverage.then_some(urls::COVERAGE),
            schemas_url: format!("{way}{}", urls::SCHEMAS_PAGE),
            channels: channels.map(|channel| channel.name.clone()).collect(),
            pinned: project.config.pinned.clone(),
            newest: project.newest.clone(),
            is_newest_unread: project.is_newest_unread,
            upgrade: project.upgrade.as_ref().map(UpgradeVariables::new),
            hub: None,
            assets,
        }
    }
}

impl UpgradeVariables {
    pub fn new(upgrade: &Upgrade) -> Self {
        let breaking = upgrade.breaking_changes();
        let summary = match breaking {
            0 if upgrade.changes.is_empty() => "no changes to the API".to_owned(),
            0 => "no breaking changes".to_owned(),
            _ => count(breaking, "breaking change"),
        };
        Self {
            to: upgrade.to.clone(),
            url: urls::UPGRADE,
            breaking,
            summary,
        }
    }
}

/// Returns the folder that a project fills. It is empty, or ends with a slash.
pub fn root_of(config: &Config) -> String {
    config
        .name
        .as_deref()
        .map(urls::project)
        .unwrap_or_default()
}

fn base_url_of(config: &Config) -> Option<String> {
    let of_whole_site = config.site.base_url.as_ref()?;
    Some(format!("{of_whole_site}{}", root_of(config)))
}
