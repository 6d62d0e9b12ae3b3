//! Loads the project's CRDs as they were at a git revision.

use std::collections::BTreeSet;
use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;
use crdbook_core::yaml::{self, Data, Node};

use super::releases::folders;
use super::revision::{GitHome, RevisionReader, suggesting_former_paths};
use super::{Loader, batch, channels};
use crate::config::Config;
use crate::project::{ChannelSource, Project};
use crate::source::Source;
use crate::source::git::{Repository, Tag};

/// A commit of the repository around the config, and what the config said of a project there.
pub struct Earlier {
    home: GitHome,
    commit: Tag,
    /// This is false for one of many projects that has been added since.
    pub has_project: bool,
    sources: Vec<Source>,
    channels: Vec<ChannelSource>,
    pub pinned: Option<String>,
}

/// `today` holds the kinds as they are now. Today's sources and channels count only if the config
/// named none at that time.
pub fn load(
    project: &Project,
    loader: &Loader,
    earlier: &Earlier,
    today: &Catalog,
) -> Result<Catalog> {
    let config = &project.config;
    let Earlier { home, commit, .. } = earlier;

    let sources = or_else_todays(&earlier.sources, &project.sources);
    let channels = or_else_todays(&earlier.channels, &project.channels);

    let main_config = channels::config_for_main(sources, channels, config);
    let load_main = |sources| load_revision(loader, commit, sources, &main_config, home);
    // Nobody can mend a stale copy in an old commit. The one that is still there today counts.
    let with_todays_first = [files_of(today), sources.to_vec()].concat();
    let main =
        load_main(sources).or_else(|failure| load_main(&with_todays_first).or(Err(failure)))?;

    let mut catalogs = Vec::new();
    for group in channels::source_groups(channels, config) {
        if !group.sources.iter().all(|source| home.has(source)) {
            continue;
        }
        let catalog = RevisionReader::of_channel(loader, &group, home)
            .read_channel(commit)
            .map_err(|failure| channels::naming_channel(failure, group.name))?;
        catalogs.push((group.name, catalog));
    }
    Ok(main.with_channels(catalogs))
}

/// Loads what the root pages showed of `releases.folders` at a revision: the pinned release, or the newest.
///
/// Returns `None` if the repository did not have that release.
pub fn release_in_folders(
    project: &Project,
    earlier: &Earlier,
) -> Result<Option<(String, Catalog)>> {
    let config = &project.config;
    let Some(pattern) = &config.releases.folders else {
        return Ok(None);
    };
    let root = Repository::around(&config.folder).root()?;
    let releases = folders::at_commit(pattern, &config.folder, &root, &earlier.commit)?;

    let pinned = earlier.pinned.as_deref();
    let loader = Loader::default();
    for (name, source) in releases.into_iter().rev() {
        if pinned.is_none_or(|pinned| pinned == name) {
            match loader.load_published(&source, config) {
                Err(failure) if pinned.is_none() && batch::found_nothing(&failure) => {}
                result => return Ok(Some((name, result?.catalog))),
            }
        }
    }
    Ok(None)
}

fn load_revision(
    loader: &Loader,
    revision: &Tag,
    sources: &[Source],
    config: &Config,
    home: &GitHome,
) -> Result<Catalog> {
    if !sources.iter().all(|source| home.has(source)) {
        let error =
            Diagnostic::error("a source is not in this repository, so git does not know its past");
        return Err(error.hint("name the old source and the new one").into());
    }

    let reader = RevisionReader::new(loader, sources, config, home)?;
    let loaded = reader.read(revision).map_err(|Failure(mut errors)| {
        if let Some(last) = errors.pop_if(|error| error.file.is_none()) {
            errors.push(suggesting_former_paths(last));
        }
        Failure(errors)
    })?;
    Ok(loaded.catalog)
}

/// Takes out the channels whose past git does not know, and warns of each.
pub fn keep_channels_in_git(project: &mut Project) -> Result<Vec<Diagnostic>, Diagnostic> {
    let channels = &mut project.channels;
    let home = GitHome::around(&project.config)?;
    let outside = channels.iter().filter(|channel| !home.has(&channel.source));
    let names = BTreeSet::from_iter(outside.map(|channel| channel.name.clone()));
    channels.retain(|channel| !names.contains(&channel.name));

    let warnings = names.iter().map(|name| {
        let message =
            format!("the {name} channel is not compared, since it is not in this repository");
        Diagnostic::warning(message)
            .hint("name its old source and its new one in a run of their own")
    });
    Ok(warnings.collect())
}

/// Lists the files on disk from which the kinds come.
fn files_of(catalog: &Catalog) -> Vec<Source> {
    let files = catalog
        .kinds()
        .iter()
        .map(|kind| Path::new(&*kind.origin.file));
    let files = BTreeSet::from_iter(files.filter(|file| file.is_file()));
    files
        .into_iter()
        .map(|file| Source::Path(file.to_owned()))
        .collect()
}

fn or_else_todays<'a, T>(earlier: &'a [T], todays: &'a [T]) -> &'a [T] {
    if earlier.is_empty() { todays } else { earlier }
}

impl Earlier {
    /// A change that moves or removes a folder of CRDs changes the config too.
    pub fn at(revision: &str, config: &Config) -> Result<Self, Diagnostic> {
        // Outside a repository, this says so, and not that the revision is unknown.
        let home = GitHome::around(config)?;
        let repository = Repository::around(&config.folder);
        let commit = Tag {
            name: revision.trim_start_matches("refs/tags/").to_owned(),
            id: repository.commit_of(revision)?,
        };
        let name = config
            .file
            .as_ref()
            .and_then(|file| file.file_name()?.to_str());
        let text = name.and_then(|name| repository.text_at(&commit.id, name));

        let mut earlier = Self {
            home,
            commit,
            has_project: false,
            sources: Vec::new(),
            channels: Vec::new(),
            pinned: None,
        };
        for document in yaml::readable_documents(text.as_deref().unwrap_or_default()) {
            let settings = match &config.name {
                Some(name) => document.root.at(&["projects", name]),
                None => Some(&document.root),
            };
            if let Some(settings) = settings {
                earlier.has_project = true;
                earlier.add(settings, &config.folder)?;
            }
        }
        Ok(earlier)
    }

    /// Whether git knows the past of all the sources that the project has today.
    pub fn knows_sources_of(&self, project: &Project) -> bool {
        project.has_named_sources && project.sources.iter().all(|source| self.home.has(source))
    }

    fn add(&mut self, settings: &Node<'_>, folder: &Path) -> Result<(), Diagnostic> {
        for text in settings.get("sources").into_iter().flat_map(texts_in) {
            self.sources.push(Source::parse(text, folder)?);
        }
        for entry in settings.entries_at(&["channels"]) {
            for text in texts_in(&entry.value) {
                self.channels
                    .push(ChannelSource::parse(&entry.key, text, folder)?);
            }
        }
        // A name such as 1.30 is a number to YAML.
        self.pinned = settings.get("pinned").and_then(|node| match &node.data {
            Data::Text(text) | Data::Literal(_, text) if !node.is_null() => Some(text.to_string()),
            _ => None,
        });
        Ok(())
    }
}

fn texts_in<'a>(one_or_many: &'a Node<'a>) -> impl Iterator<Item = &'a str> {
    one_or_many
        .as_list_or_self()
        .iter()
        .filter_map(Node::as_str)
}
