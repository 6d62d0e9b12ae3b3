//! Loads the project's CRDs as they were at a git revision.

use super::channels::{self, ChannelSource};
use super::{Loader, tags};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Catalog;
use crate::source::Source;
use crate::source::git::Repository;
use crate::yaml::{self, Node};

/// What the config named at some time.
#[derive(Default)]
struct Named {
    sources: Vec<Source>,
    channels: Vec<ChannelSource>,
}

/// `sources` and `channels` are today's. Each counts only if the config named none at that time.
pub fn load(
    loader: &Loader,
    revision: &str,
    sources: &[Source],
    channels: &[ChannelSource],
    config: &Config,
) -> Result<Catalog> {
    let repository = Repository::around(&config.folder);
    let root = repository.root()?;
    repository.check_revision(revision)?;

    let earlier = Named::at(revision, &repository, config)?;
    let sources = or_else_todays(&earlier.sources, sources);
    let channels = or_else_todays(&earlier.channels, channels);

    let main_config = channels::config_for_main(sources, channels, config);
    let main = tags::load_revision(loader, revision, sources, &main_config, &root)?;

    let mut catalogs = Vec::new();
    for part in channels::parts(channels, config) {
        let catalog = tags::load_channel_at(loader, revision, &part, &root)
            .map_err(|failure| channels::naming_channel(failure, part.name))?;
        catalogs.push((part.name, catalog));
    }
    Ok(main.with_channels(catalogs))
}

fn or_else_todays<'a, T>(earlier: &'a [T], todays: &'a [T]) -> &'a [T] {
    if earlier.is_empty() { todays } else { earlier }
}

impl Named {
    /// A change that moves or removes a folder of CRDs changes the config too.
    fn at(revision: &str, repository: &Repository, config: &Config) -> Result<Self, Diagnostic> {
        let name = config
            .file
            .as_ref()
            .and_then(|file| file.file_name()?.to_str());
        let text = name.and_then(|name| repository.text_at(revision, name));

        let mut named = Self::default();
        for document in yaml::readable_documents(text.as_deref().unwrap_or_default()) {
            for text in document.root.get("sources").into_iter().flat_map(texts_in) {
                named.sources.push(Source::parse(text, &config.folder)?);
            }
            for entry in document
                .root
                .get("channels")
                .into_iter()
                .flat_map(Node::entries)
            {
                for text in texts_in(&entry.value) {
                    let channel = ChannelSource::parse(&entry.key, text, &config.folder)?;
                    named.channels.push(channel);
                }
            }
        }
        Ok(named)
    }
}

fn texts_in<'a>(one_or_many: &'a Node<'a>) -> impl Iterator<Item = &'a str> {
    one_or_many
        .as_list_or_self()
        .iter()
        .filter_map(Node::as_str)
}
