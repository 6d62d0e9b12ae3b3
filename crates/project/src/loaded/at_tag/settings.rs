//! Works out the config under which the guides of a tag are read.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Release;

use super::files;
use crate::config::nav::Nav;
use crate::config::{self, Config, SiteSettings};
use crate::source::git::Commit;

/// Returns today's config, with the paths of pages and samples leading into a copy of the tag.
pub fn config_for(
    release: &Release,
    all: &[Release],
    commit: &Commit,
    today: &Config,
) -> Result<Config, Diagnostic> {
    let mut config = today.clone();
    match own_config(commit, today) {
        Some(own) => take_places_of(own, &mut config),
        None => set_versions_in_parameters(&mut config.site, release, all),
    }

    adapt_site(&mut config.site, release, all);
    point_into_copy(&mut config, commit, today)?;

    forget_what_is_missing(&mut config);
    config.site.read_mkdocs_config();
    config
        .site
        .of_mkdocs
        .exclusions
        .extend(today.site.of_mkdocs.exclusions.clone());
    Ok(config)
}

fn adapt_site(site: &mut SiteSettings, release: &Release, all: &[Release]) {
    let in_line = all
        .iter()
        .filter(|other| other.is_in_minor_line_of(release));
    site.moved_from.paths_of_release = in_line
        .flat_map(|other| site.moved_from.paths_of(other))
        .collect();
    site.branch = Some(release.name.clone());
    site.shows_drafts = false;
    // These are for the whole site, which has today's.
    site.static_folder = None;
    site.redirects.files.clear();
    site.also_publish.clear();
}

/// Copies what the config names out of the commit, and has its paths lead there.
fn point_into_copy(config: &mut Config, commit: &Commit, today: &Config) -> Result<(), Diagnostic> {
    let in_repository = |path: &Path| commit.path_of(path, &today.folder);
    let places = Vec::from_iter(
        places_in(config)
            .into_iter()
            .filter_map(|path| in_repository(path)),
    );
    let root = files::copy_of(commit, &places)?;

    // What lies outside the repository is at no tag. No file has the empty path.
    let in_copy =
        |path: &Path| in_repository(path).map_or(PathBuf::new(), |inside| root.join(inside));
    for path in places_in(config) {
        *path = in_copy(path);
    }
    let markdown = &mut config.markdown;
    for path in markdown
        .output
        .iter_mut()
        .chain(markdown.files.iter_mut().map(|file| &mut file.output))
    {
        *path = in_copy(path);
    }
    config.folder = in_copy(&today.folder.join("."));
    config.file = Some(config.beside(config::FILE_NAME));
    Ok(())
}

/// Returns the config that the tag has in the place of today's, if that names pages.
fn own_config(commit: &Commit, today: &Config) -> Option<Config> {
    let file = today.file.as_ref()?;
    let path = commit.path_of(file, &today.folder)?;
    let blob = commit
        .files()
        .ok()?
        .into_iter()
        .find(|blob| blob.path == path)?;
    let bytes = commit.read(&[&blob]).ok()?.pop()?;

    let mut top = config::of_bytes(&bytes, file).ok()?;
    let mut projects = std::mem::take(&mut top.projects).into_iter().chain([top]);
    projects.find(|own| own.name == today.name && own.site.pages.is_some())
}

/// What today's config leaves out stays out, since a tag cannot be mended.
fn take_places_of(own: Config, config: &mut Config) {
    config.examples = own.examples;
    let site = &mut config.site;
    site.exclude_pages.splice(..0, own.site.exclude_pages);
    site.params.extend(own.site.params);
    site.pages = own.site.pages;
    site.mounts = own.site.mounts;
    site.nav = own.site.nav;
    site.include_paths = own.site.include_paths;
    site.data = own.site.data;
    site.usage = own.site.usage;
}

/// A parameter that names a release most likely stands in the commands that install it.
fn set_versions_in_parameters(site: &mut SiteSettings, release: &Release, all: &[Release]) {
    let number_of = |own: &Release| own.version.as_ref().map(ToString::to_string);
    for value in site.params.values_mut() {
        if all.iter().any(|other| other.name == *value) {
            value.clone_from(&release.name);
        } else if let Some(number) = number_of(release)
            && all
                .iter()
                .any(|other| number_of(other).as_ref() == Some(value))
        {
            *value = number;
        }
    }
}

fn places_in(config: &mut Config) -> Vec<&mut PathBuf> {
    let site = &mut config.site;
    let mut places = Vec::from_iter(&mut config.examples);
    places.extend(&mut site.usage);
    places.extend(&mut site.pages);
    places.extend(site.mounts.values_mut());
    places.extend(&mut site.include_paths);
    places.extend(&mut site.of_mkdocs.include_paths);
    places.extend(&mut site.data);
    if let Some(Nav::File(file)) = &mut site.nav {
        places.push(file);
    }
    places
}

/// A folder of today's need not have been there yet.
fn forget_what_is_missing(config: &mut Config) {
    let site = &mut config.site;
    config.examples.retain(|path| path.exists());
    site.usage.retain(|path| path.exists());
    site.mounts.retain(|_, path| path.exists());
    site.pages.take_if(|path| !path.is_dir());
    site.data.take_if(|path| !path.is_dir());
    site.nav
        .take_if(|nav| matches!(nav, Nav::File(file) if !file.is_file()));
}
