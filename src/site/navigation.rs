//! What every page has around its content: the site's settings, the sidebar and the release picker.

use std::sync::Arc;

use tera::{Context, Value};

use super::{Edition, Site, theme};
use crate::config::Config;
use crate::history::{self, History};
use crate::model::{Catalog, Kind, Version};
use crate::render::theme::{Theme, context, record};
use crate::view::urls;

/// No page may grow with the catalog. Past this many kinds, the sidebar shows only the reader's group.
const MOST_KINDS_IN_FULL: usize = 80;
/// Of that group, it shows this many kinds around the reader's.
const MOST_NEIGHBOURS: usize = 40;

/// Where the reader is.
#[derive(Clone, Copy, Default)]
pub struct Spot<'a> {
    pub group: Option<&'a str>,
    pub version: Option<(&'a Kind, &'a Version)>,
}

pub fn settings(config: &Config, theme: &Theme, history: &History) -> Value {
    let url = |name: &str| {
        theme
            .assets
            .get(name)
            .map(|asset| urls::encode(&asset.url).into_owned())
    };
    let assets: std::collections::BTreeMap<_, _> = theme
        .assets
        .keys()
        .map(|name| (name.clone(), url(name)))
        .collect();
    record! {
        title: config.title(),
        base_url: config.site.base_url.as_deref(),
        accent: config.site.accent.as_deref(),
        logo: config.site.logo.as_deref().and_then(|file| url(&theme::logo_name(file))),
        css: (0..config.site.css.len()).filter_map(|index| url(&theme::style_name(index))).collect::<Vec<_>>(),
        assets: assets,
        changes_url: (!history.entries.is_empty()).then_some(urls::CHANGES),
        coverage_url: config.site.coverage.then_some(urls::COVERAGE),
    }
}

impl Site {
    /// The variables that every HTML page has.
    pub(super) fn frame(
        &self,
        path: &str,
        title: &str,
        edition: &Edition,
        spot: Spot<'_>,
    ) -> Context {
        let root = urls::root_from(path);
        let guides = self.guides.pages.iter().map(|guide| {
            record! { title: guide.title.as_str(), url: urls::encode(&guide.path), current: guide.path == path }
        });
        let newest = self.release_count().checked_sub(1);
        let has_unreleased_changes = self.history.entries.len() > self.release_count();
        let current_name = if has_unreleased_changes {
            history::UNRELEASED
        } else {
            "Latest"
        };
        let release = edition.release.map(|index| {
            let newest_edition = &self.editions[usize::from(has_unreleased_changes)];
            record! {
                name: self.history.entries[index].release.name.as_str(),
                is_old: Some(index) != newest,
                newest: newest.map(|index| self.history.entries[index].release.name.as_str()),
                newest_url: counterpart(newest_edition, spot),
            }
        });
        let releases = self.editions.iter().filter(|_| self.editions.len() > 1).map(|other| {
            let name = other.release.map_or(current_name, |index| &self.history.entries[index].release.name);
            record! { name: name, url: counterpart(other, spot), current: other.prefix == edition.prefix, lacks_kind: spot.version.is_some_and(|(kind, _)| other.shown.get(kind.key()).is_none()) }
        });
        context! {
            site: self.settings,
            page: record! { path: urls::encode(path), title: title },
            home: urls::root_from(path.strip_prefix(&edition.prefix).unwrap_or(path)),
            root,
            guides: guides.collect::<Vec<_>>(),
            sidebar: sidebar(&edition.shown, spot),
            release,
            releases: releases.collect::<Vec<_>>(),
        }
    }
}

/// The page of `edition` that is nearest to where the reader is, from the root.
fn counterpart(edition: &Edition, spot: Spot<'_>) -> String {
    let page = spot.version.and_then(|(kind, version)| {
        let kind = edition.shown.get(kind.key())?;
        Some(urls::page(
            kind,
            kind.version(&version.name)
                .unwrap_or(kind.default_version()),
        ))
    });
    let group = || {
        spot.group
            .filter(|group| !edition.shown.group(group).is_empty())
            .map(urls::group)
    };
    urls::encode(&edition.prefix).into_owned()
        + page.or_else(group).as_deref().unwrap_or(urls::HOME)
}

fn sidebar(catalog: &Catalog, spot: Spot<'_>) -> Value {
    let is_current = |kind: &Kind| {
        spot.version
            .is_some_and(|(current, _)| current.key() == kind.key())
    };
    let group = |all: &[Arc<Kind>], shown: &[Arc<Kind>]| {
        let link = |kind: &Arc<Kind>| record! { name: kind.name.as_str(), url: urls::page(kind, kind.default_version()), current: is_current(kind) };
        record! {
            name: all[0].group.as_str(),
            url: urls::group(&all[0].group),
            current: spot.group == Some(&all[0].group) && spot.version.is_none(),
            kinds: shown.iter().map(link).collect::<Vec<_>>(),
            more: all.len() - shown.len(),
        }
    };
    let is_complete = catalog.kinds().len() <= MOST_KINDS_IN_FULL;
    let groups: Vec<Value> = match spot.group.map(|name| catalog.group(name)) {
        _ if is_complete => catalog.groups().map(|kinds| group(kinds, kinds)).collect(),
        Some(kinds) => {
            let middle = kinds.iter().position(|kind| is_current(kind)).unwrap_or(0);
            let end = (middle + MOST_NEIGHBOURS / 2)
                .max(MOST_NEIGHBOURS)
                .min(kinds.len());
            vec![group(
                kinds,
                &kinds[end.saturating_sub(MOST_NEIGHBOURS)..end],
            )]
        }
        // Only the few pages that are about no group get this list.
        None => catalog.groups().map(|kinds| group(kinds, &[])).collect(),
    };
    record! { groups: groups, is_complete: is_complete }
}
