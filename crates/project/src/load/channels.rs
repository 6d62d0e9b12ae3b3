//! Loads the channels, each from sources of its own, beside the main set.

use crdbook_core::diagnostic::{Failure, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::grouping::group_by;

use super::{LoadedSources, Loader, open_fields};
use crate::config::{Config, FilesOfSet};
use crate::project::{ChannelSource, Project};
use crate::source::Source;

/// The sources of one channel that can be read with the same settings.
pub(super) struct SourceGroup<'a> {
    pub name: &'a str,
    pub sources: Vec<Source>,
    pub config: Config,
}

/// Loads the main set, with the channels in its catalog.
pub fn all_sets(project: &Project, loader: &Loader) -> Result<LoadedSources> {
    let config = &project.config;
    let main_config = config_for_main(&project.sources, &project.channels, config);
    let mut main = loader.load(&project.sources, &main_config)?;

    let mut catalogs: Vec<(&str, Catalog)> = Vec::new();
    for group in source_groups(&project.channels, config) {
        let loaded = loader
            .load(&group.sources, &group.config)
            .map_err(|failure| naming_channel(failure, group.name))?;

        for warning in loaded.warnings {
            // Each load reads the Go types, and would repeat what is wrong with them.
            if !main.warnings.contains(&warning) {
                main.warnings.push(warning);
            }
        }
        main.texts.extend(loaded.texts);
        main.files_seen += loaded.files_seen;
        main.files_used += loaded.files_used;
        catalogs.push((group.name, loaded.catalog));
    }

    main.catalog = main.catalog.with_channels(catalogs);
    main.warnings
        .extend(open_fields::idle_entries(&main.catalog, config));
    Ok(main)
}

/// Keeps the files of the channels out of a main source that holds them too.
pub fn config_for_main(sources: &[Source], channels: &[ChannelSource], config: &Config) -> Config {
    let mut config = config.clone();
    for channel in channels {
        let patterns = sources
            .iter()
            .filter_map(|main| channel.pattern_inside(main));
        config.files_of_set.channel_paths.extend(patterns);
    }
    config
}

pub(super) fn source_groups<'a>(
    channels: &'a [ChannelSource],
    config: &Config,
) -> Vec<SourceGroup<'a>> {
    let alike = group_by(channels, |channel| (&channel.name, &channel.file_pattern));
    let groups = alike.into_iter().map(|same| SourceGroup {
        name: &same[0].name,
        sources: same.iter().map(|channel| channel.source.clone()).collect(),
        config: Config {
            files_of_set: FilesOfSet {
                name_pattern: same[0].file_pattern.clone(),
                channel_paths: Vec::new(),
            },
            ..config.clone()
        },
    });
    groups.collect()
}

pub(super) fn naming_channel(Failure(mut diagnostics): Failure, name: &str) -> Failure {
    for diagnostic in &mut diagnostics {
        diagnostic.message = format!("in the {name} channel: {}", diagnostic.message);
    }
    Failure(diagnostics)
}
