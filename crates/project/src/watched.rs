//! Lists the files that a project is read from, and looks at their present state.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_core::util::fingerprint::Fingerprint;

use crate::config::{self, Config, OpenField};
use crate::load::releases::folders;
use crate::project::Project;
use crate::source::git::Repository;
use crate::source::{self, Source, folder, go_files, kustomize, real_path};

/// The files and folders to watch. They need not exist yet.
#[derive(Default, PartialEq)]
pub struct Inputs(Vec<WatchedPath>);

#[derive(PartialEq)]
struct WatchedPath {
    path: PathBuf,
    counts: Counts,
}

/// Which of the files in a folder matter.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    AllFiles,
    Manifests,
    /// The Go files count, also those of the module around the folder.
    GoFiles,
    /// Only what comes and goes in the folder itself counts.
    Entries,
}

/// The inputs at one moment.
pub struct Scan {
    /// This changes whenever a file that counts does.
    pub files: Fingerprint,
    /// The folders in which such a change can happen.
    pub folders: BTreeSet<PathBuf>,
}

impl Inputs {
    pub fn of(hub: Option<&Config>, projects: &[&Project]) -> Self {
        let mut inputs = Self::default();
        for project in projects {
            inputs.add_sources_of(project);
            inputs.add_release_folders(&project.config);
        }
        for config in projects.iter().map(|project| &project.config).chain(hub) {
            inputs.add_beside_sources(config);
            inputs.add_files_of_site(config);
        }
        inputs
    }

    /// Lists just what [`crate::load::current`] reads.
    pub fn of_current_kinds(project: &Project) -> Self {
        let config = &project.config;
        let mut inputs = Self::default();
        inputs.add_sources_of(project);
        inputs.add_beside_sources(config);

        // The other releases may be thousands.
        if let Some(pattern) = &config.releases.folders {
            let mut releases = folders::named_by(pattern, &config.folder).unwrap_or_default();
            releases.retain(|(name, _)| config.pinned.as_ref().is_none_or(|pin| pin == name));
            if let Some((_, newest)) = releases.pop() {
                inputs.add_source(&Source::Path(newest));
            }
        }
        inputs
    }

    pub fn of_files(files: &BTreeSet<PathBuf>) -> Self {
        let mut inputs = Self::default();
        inputs.add(files, Counts::AllFiles);
        inputs
    }

    /// Gives the `files` of a scan, without the work of finding its folders.
    pub fn stamp(&self) -> Fingerprint {
        let stamps = self
            .0
            .iter()
            .map(|input| input.stamp_of(&input.list().files));
        Fingerprint::of(&Vec::from_iter(stamps))
    }

    pub fn scan(&self) -> Scan {
        let mut stamps = Vec::new();
        let mut folders = Vec::new();
        for input in &self.0 {
            folders.extend(nearest_folder_above(&input.path));

            let listing = input.list();
            folders.extend(listing.folders);
            folders.extend(
                listing
                    .files
                    .iter()
                    .filter_map(|file| folder_of_link_target(file)),
            );
            stamps.push(input.stamp_of(&listing.files));
        }

        Scan {
            files: Fingerprint::of(&stamps),
            folders: real_path::of_all(folders).collect(),
        }
    }

    fn add_sources_of(&mut self, project: &Project) {
        let config = &project.config;
        let kubernetes = Source::of_kubernetes(config).ok().flatten();
        for source in project.sources_in_use().chain(&kubernetes) {
            self.add_source(source);
        }

        if config.releases.tags.is_some() {
            self.add(
                &Repository::around(&config.folder).tag_stores(),
                Counts::AllFiles,
            );
        }
    }

    fn add_release_folders(&mut self, config: &Config) {
        if let Some(pattern) = &config.releases.folders {
            let releases = folders::matches_of(pattern, &config.folder).unwrap_or_default();
            for path in releases {
                self.add_source(&Source::Path(path));
            }
            self.add(
                [&folders::folder_above(pattern, &config.folder)],
                Counts::Entries,
            );
        }
    }

    fn add_beside_sources(&mut self, config: &Config) {
        self.add(&config.go.sources, Counts::GoFiles);
        self.add(&config.helm.values, Counts::AllFiles);
        self.add(
            config.open_fields.iter().flat_map(OpenField::files),
            Counts::AllFiles,
        );
    }

    fn add_files_of_site(&mut self, config: &Config) {
        self.add(&config.examples, Counts::Manifests);
        self.add(&config.site.usage, Counts::AllFiles);
        self.add(config.site.theme_folder(), Counts::AllFiles);
        self.add(config.site.page_roots(), Counts::AllFiles);
        self.add(config.site.nav_file(), Counts::AllFiles);
        self.add(config.site.images(), Counts::AllFiles);
        self.add(&config.site.css, Counts::AllFiles);
        self.add(&config.site.mermaid, Counts::AllFiles);
        self.add(&config.site.data, Counts::AllFiles);
        self.add(&config.site.static_folder, Counts::AllFiles);
        self.add(&config.site.redirects.files, Counts::AllFiles);
        let config_file = config.file.clone().unwrap_or(config::FILE_NAME.into());
        self.add([&config_file], Counts::AllFiles);
    }

    fn add_source(&mut self, source: &Source) {
        match source {
            Source::Path(chart) if source::is_chart(chart) => self.add([chart], Counts::AllFiles),
            Source::Path(path) => self.add([path], Counts::Manifests),
            Source::Kustomize(path) => {
                let parts = kustomize::OverlayParts::of(path);
                self.add(
                    parts.folders.iter().chain(&parts.files).chain([path]),
                    Counts::AllFiles,
                );
            }
            _ => {}
        }
    }

    fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>, counts: Counts) {
        self.0.extend(paths.into_iter().map(|path| WatchedPath {
            path: path.clone(),
            counts,
        }));
    }
}

impl WatchedPath {
    fn stamp_of(&self, files: &[PathBuf]) -> Fingerprint {
        let stamps = Vec::from_iter(files.iter().map(|file| folder::stamp(file)));
        let names = (self.counts == Counts::Entries).then_some(files);
        Fingerprint::of(&(stamps, names))
    }

    fn list(&self) -> folder::Listing {
        if !self.path.is_dir() {
            return folder::Listing {
                files: vec![self.path.clone()],
                ..folder::Listing::default()
            };
        }

        if self.counts == Counts::Entries {
            let entries = self.path.read_dir().into_iter().flatten().flatten();
            return folder::Listing {
                files: Vec::from_iter(BTreeSet::from_iter(entries.map(|entry| entry.path()))),
                folders: vec![self.path.clone()],
                warnings: Vec::new(),
            };
        }
        if self.counts == Counts::GoFiles {
            return go_files::listing_of(std::slice::from_ref(&self.path));
        }

        let mut listing = folder::list(&self.path);
        if self.counts == Counts::Manifests {
            listing
                .files
                .retain(|file| folder::has_manifest_extension(file));
        }
        listing
    }
}

/// This folder shows it when the path is created, replaced or removed.
fn nearest_folder_above(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    absolute
        .ancestors()
        .skip(1)
        .find(|folder| folder.is_dir())
        .map(Path::to_owned)
}

fn folder_of_link_target(file: &Path) -> Option<PathBuf> {
    if !file.is_symlink() {
        return None;
    }
    Some(real_path::of(file).ok()?.parent()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn watched_paths(config: Config) -> Vec<PathBuf> {
        let project = Project::new(config, &[]).unwrap();
        let Inputs(inputs) = Inputs::of_current_kinds(&project);
        inputs.into_iter().map(|input| input.path).collect()
    }

    #[test]
    fn the_current_folder_counts_only_if_no_release_takes_its_place() {
        let mut with_releases = Config::default();
        with_releases.releases.folders = Some("nowhere/*".to_owned());

        assert_eq!(watched_paths(Config::default()), [Path::new(".")]);
        assert_eq!(watched_paths(with_releases), [] as [PathBuf; 0]);
    }
}
