//! Tells which files a project is read from, so that no command writes over one.

use std::path::Path;

use super::Project;
use super::channel::channels_of;
use crate::config::{self, OpenField};
use crate::source::{Source, folder, real_path};

impl Project {
    /// Whether the file is one that a source, a chart's values or the samples could be read from.
    pub fn reads(&self, file: &Path) -> bool {
        let config = &self.config;
        let sample_paths = config.examples.iter().chain(&config.site.usage);
        let schemas = Vec::from_iter(
            config
                .open_fields
                .iter()
                .flat_map(OpenField::files)
                .cloned(),
        );
        let mut listings = sample_paths.flat_map(|path| folder::samples_at(path, config));

        real_path::is_among(file, &config.helm.values)
            || real_path::is_among(file, &schemas)
            || listings.any(|listing| real_path::is_among(file, &listing.files))
            || self
                .all_sources()
                .iter()
                .any(|source| source.could_read(file, config))
    }

    /// Whether all sources are plain folders, and the file is one that they yield.
    pub fn finds_in_folders(&self, file: &Path) -> bool {
        let yields_it = |source: &Source| source.could_read(file, &self.config);
        self.sources.iter().all(Source::is_plain_folder) && self.sources.iter().any(yields_it)
    }

    /// The folder's own config counts even where `--config` names another.
    pub fn is_config(&self, file: &Path) -> bool {
        let configs = Vec::from_iter(self.config.file.clone().into_iter().chain(config::find()));
        real_path::is_among(file, &configs) || file.ends_with(config::FILE_NAME)
    }

    /// The config's sources remain the project's, even while the command line names others.
    fn all_sources(&self) -> Vec<Source> {
        let config = &self.config;
        let listed_channels = channels_of(config).unwrap_or_default();
        let channels = self.channels.iter().chain(&listed_channels);

        let mut all = self.sources.clone();
        all.extend(
            config
                .sources
                .iter()
                .flat_map(|text| Source::parse(text, &config.folder)),
        );
        all.extend(Source::of_kubernetes(config).ok().flatten());
        all.extend(channels.map(|channel| channel.source.clone()));
        all
    }
}
